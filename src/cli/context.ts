// What `council ask --context` reads.
import { fstatSync, statSync } from "node:fs";
import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import { inert } from "../../adapters/terminal/render.ts";
import { readBytes } from "../config/files.ts";
import { combined, type Gathered } from "../engine/record/source.ts";
import { Refusal, UsageError } from "../lib/errors.ts";
import { givenFile } from "../service/convene/gather.ts";
import { CONTEXT_CHARACTERS } from "../service/limits.ts";
import type { FileInput } from "../sources/files.ts";
import { unreadText } from "../report/presentation/sources.ts";
import { isGateText, readGateText } from "./gate-context.ts";
import { remark } from "./output.ts";

const STANDARD_INPUT = "-";

interface Context {
  files: FileInput[];
  /** A gate's text files, which no reader converts. */
  verbatim: Gathered;
}

export async function readContext(given: string[], isGate: boolean): Promise<Context> {
  // A script's unset variable gives an empty path, which outside a gate means no file.
  if (isGate && given.includes(""))
    throw new UsageError("--context is empty, as from an unset variable. Give the gate a file.");
  const paths = [...new Set(given)].filter(Boolean);
  const files: FileInput[] = [];
  const texts: Gathered[] = [];
  for (const path of paths) {
    const isShared = paths.some((other) => other !== path && basename(other) === basename(path));
    const [name, bytes] =
      path === STANDARD_INPUT
        ? ["standard input", await readInput()]
        : [isShared ? path : basename(path), readBytes(path)];
    if (isGate && (await isGateText(name, bytes))) texts.push(await readGateText(name, bytes));
    else files.push(givenFile(name, bytes));
  }
  return { files, verbatim: combined(texts) };
}

/** Names each file that was not read. With nothing else to go on, no council is paid for. */
export function reportUnread(files: FileInput[], { sources, unread }: Gathered): void {
  const failed = unread.filter(({ name }) => files.some((file) => name.includes(file.name)));
  const lines = failed.map((it) => inert(`Not read: ${unreadText(it)}.`));
  const isLost = ({ name }: FileInput): boolean =>
    failed.some((it) => it.name === name && it.cause !== "empty") &&
    !sources.some((it) => it.name === name);
  const hasOthers = sources.some(({ kind }) => kind === "file");
  if (files.length === 0 || hasOthers || !files.every(isLost))
    return lines.forEach((line) => remark(line));

  const said = `${lines.join("\n")} No council was convened.`;
  if (failed.some(({ cause }) => cause === "too-large")) {
    const most = CONTEXT_CHARACTERS.toLocaleString("en");
    throw new Refusal(`${said} For all the context, the limit is ${most} characters. Give a part.`);
  }
  throw new UsageError(`${said} Save it as UTF-8 text, or as a PDF with text and no password.`);
}

function readInput(): Promise<Buffer> {
  if (process.stdin.isTTY) remark("Type or paste the context, then press Ctrl-D.");
  return buffer(process.stdin);
}

/** Standard input can also be given by a path, such as /dev/stdin. */
function isStandardInput(path: string): boolean {
  if (path === STANDARD_INPUT) return true;
  const [file, input] = [statSync(path), fstatSync(0)];
  return file.dev === input.dev && file.ino === input.ino;
}

/** Calls `report` if standard input has something that `paths` do not take, which may show only later. */
export function onUnreadInput(paths: string[], report: () => void): void {
  if (paths.filter(Boolean).some(isStandardInput)) return;
  const input = fstatSync(0);
  // Neither is read to see what it holds: that would take the lines of a shell loop around us.
  if (input.isFIFO() || (input.isFile() && input.size > 0)) report();
  // A parent program leaves a socket here even when it has nothing to send.
  else if (input.isSocket()) process.stdin.once("data", report).unref();
}
