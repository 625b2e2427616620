// A process, not a thread: a thread's limits leave out buffers, and its crash can be the bot's.
import { fork } from "node:child_process";
import { once } from "node:events";
import { extname } from "node:path";
import PQueue from "p-queue";
import type { Gathered } from "../../engine/record/source.ts";
import { notRead } from "../not-read.ts";
import type { FileOrigin } from "./contents.ts";
import type { BinaryFormat } from "./format.ts";
import { MEMORY_BYTES, READERS_AT_ONCE, TIME_MS } from "./limits.ts";
import { phrase } from "../../words/words.ts";

export type ReadingJob = { origin: FileOrigin; characters: number } & (
  | { format: BinaryFormat; bytes: Uint8Array }
  | { format: "html" | "text"; text: string }
);

/** Beside this module, both in the source and in a build. */
const READER = new URL(`reader${extname(import.meta.url)}`, import.meta.url);

const queue = new PQueue({ concurrency: READERS_AT_ONCE });

export function readInProcess(
  job: ReadingJob,
  { timeMs = TIME_MS, memoryBytes = MEMORY_BYTES } = {},
): Promise<Gathered> {
  return queue.add(async () => {
    const child = fork(READER, [String(memoryBytes)], {
      // What parses a stranger's file has no use for the bot's keys.
      env: {},
      // Optimising the converter's WebAssembly takes more memory than any file does.
      execArgv: ["--liftoff-only"],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      timeout: timeMs,
      killSignal: "SIGKILL",
    });
    let result: Gathered | undefined;
    child.once("message", (message: Gathered) => (result = message));
    // A send fails only if the process has ended, and how it ended says more.
    child.send(job, () => {});
    await once(child, "close");
    if (result) return result;
    if (child.killed) return notRead(job.origin.name, "too-slow");
    if (child.signalCode) return notRead(job.origin.name, "too-large");
    return notRead(job.origin.name, "broken", phrase("its reader stopped unexpectedly"));
  });
}
