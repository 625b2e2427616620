import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { freePort } from "./server-process.ts";

/** What `npm start` runs. */
export const SOURCE = fileURLToPath(new URL("../../src/cli/main.ts", import.meta.url));
// Set by global-setup.ts. The benchmarks and the full fault run have none.
export const MAIN = process.env.COUNCIL_TEST_BUNDLE ?? SOURCE;

interface Launch {
  /** All that the process gets, so that no key of the person running the tests can reach it. */
  env?: Record<string, string>;
  /** Required, because the command reads the `.env` and `council.yaml` that it finds there. */
  cwd: string;
  /** The file that Node runs. By default, the suite's bundle of the source. */
  main?: string;
}

const running = new Set();
process.once("exit", () => running.forEach((child) => child.kill("SIGKILL")));

function launch(args: string[], { env, cwd, main = MAIN }: Launch) {
  const child = spawn(process.execPath, [main, ...args], { cwd, env: { ...env } });
  running.add(child);
  const exited: Promise<number | null> = once(child, "close").then(([code]) => {
    running.delete(child);
    return code;
  });
  return { child, exited };
}

/** Runs the real command to its end. */
export async function runCouncil(args: string[], options: Launch & { input?: string }) {
  const { child, exited } = launch(args, options);
  // A command may end without reading its input.
  child.stdin.on("error", () => {}).end(options.input);
  const [code, stdout, stderr] = await Promise.all([
    exited,
    text(child.stdout),
    text(child.stderr),
  ]);
  return { code, stdout, stderr };
}

/** Runs `council start` until it is ready. If it ends first, the error holds what it printed. */
export async function startBot({ env, cwd, main, args = [] }: Launch & { args?: string[] }) {
  const port = env?.PORT ?? String(await freePort());
  const { child, exited } = launch(["start", ...args], {
    cwd,
    main,
    env: { HOST: "127.0.0.1", PORT: port, ...env },
  });
  child.stdin.end();
  child.stdout.resume();

  const logs = [];
  const ready = Promise.withResolvers();
  createInterface(child.stderr).on("line", (line) => {
    logs.push(toEntry(line));
    if (logs.at(-1).msg === "ready") ready.resolve();
  });
  void exited.then((code) => {
    const printed = logs.map((entry) => JSON.stringify(entry)).join("\n");
    ready.reject(new Error(`The bot ended with code ${code} before it was ready:\n${printed}`));
  });
  await ready.promise;

  const end = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return exited;
  };
  return {
    pid: child.pid,
    url: `http://127.0.0.1:${port}`,
    /** Every line so far, parsed. One that is not JSON has the level "raw". */
    logs,
    exited,
    /** Asks it to shut down, and resolves to its exit code. */
    stop: () => end("SIGTERM"),
    /** Ends it as a crash would. */
    kill: () => end("SIGKILL"),
  };
}

function toEntry(line: string) {
  return line.startsWith('{"level"') ? JSON.parse(line) : { level: "raw", msg: line };
}
