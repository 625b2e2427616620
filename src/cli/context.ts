// What `council ask --context` reads.
import { fstatSync, statSync } from "node:fs";
import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import { inert } from "../../adapters/terminal/render.ts";
import { readBytes } from "../config/files.ts";
import type { Gathered } from "../council/record/source.ts";
import { Refusal, UsageError } from "../lib/errors.ts";
import { givenFile } from "../service/convene/given-file.ts";
import { CONTEXT_CHARACTERS } from "../service/limits.ts";
import type { FileInput } from "../sources/files.ts";
import { unreadText } from "../views/presentation/sources.ts";
import { remark } from "./output.ts";

const STANDARD_INPUT = "-";

export async function contextFiles(given: string[]): Promise<FileInput[]> {
  // A script's unset variable gives an empty path, which means no file.
  const paths = [...new Set(given)].filter(Boolean);
  const files: FileInput[] = [];
  for (const path of paths) {
    const isShared = paths.some((other) => other !== path && basename(other) === basename(path));
    if (path === STANDARD_INPUT) files.push(givenFile("standard input", await readInput()));
    else files.push(givenFile(isShared ? path : basename(path), readBytes(path)));
  }
  if (!paths.some(isStandardInput)) warnOfUnreadInput();
  return files;
}

/** Names each file that was not read. With nothing else to go on, no council is paid for. */
export function reportUnread(files: FileInput[], { sources, unread }: Gathered): void {
  const failed = unread.filter(({ name }) => files.some((file) => name.includes(file.name)));
  const lines = failed.map((it) => inert(`Not read: ${unreadText(it)}.`));
  const isLost = ({ name }: FileInput): boolean =>
    failed.some((it) => it.name === name && it.cause !== "empty") &&
    !sources.some((it) => it.name === name);
  if (files.length === 0 || !files.every(isLost)) return lines.forEach((line) => remark(line));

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

/** Also under another name, such as /dev/stdin. */
function isStandardInput(path: string): boolean {
  if (path === STANDARD_INPUT) return true;
  const [file, input] = [statSync(path), fstatSync(0)];
  return file.dev === input.dev && file.ino === input.ino;
}

function warnOfUnreadInput(): void {
  const warn = (): void =>
    remark("Standard input is not read. To give it to the council, add: --context -");
  const input = fstatSync(0);
  // Neither is read to see what it holds: that would take the lines of a shell loop around us.
  if (input.isFIFO() || (input.isFile() && input.size > 0)) warn();
  // A parent program leaves a socket here even when it has nothing to send.
  else if (input.isSocket()) process.stdin.once("data", warn).unref();
}
