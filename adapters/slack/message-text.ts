// A message's `text`: notifications show its start, and screen readers read it in place of the blocks.
import type { types } from "@slack/bolt";
import { BlockReader } from "./blocks.ts";
import { escapePlain, shownWords } from "./markup.ts";
import { t } from "../../src/words/words.ts";

/** An edit allows 4,000 characters. Slack does not say how it counts them, so these are bytes. */
const LIMIT_BYTES = 4000;
/** Leaves room to say that the text was cut. */
const MAX_TEXT_BYTES = 3900;

interface Row {
  text: string;
  /** A line of an answer that nobody disputes. */
  mayDrop?: boolean;
}

export function fitsText(title: string): boolean {
  return Buffer.byteLength(escapePlain(title)) <= MAX_TEXT_BYTES;
}

/** Like the card, it gives up the end of the answer before a dispute or the dissent. */
export function messageText(title: string, blocks: types.KnownBlock[]): string {
  const gap = escapePlain(t("(Lines of the answer are left out of this text.)"));
  const rows = readRows(blocks);
  if (rows[0]?.text !== escapePlain(title)) rows.unshift({ text: escapePlain(title) });
  const join = (): string =>
    rows
      .filter(({ text }, at) => text !== gap || rows[at - 1]?.text !== gap)
      .map(({ text }) => text)
      .join("\n");
  for (const row of rows.filter(({ mayDrop }) => mayDrop).toReversed()) {
    if (Buffer.byteLength(join()) <= MAX_TEXT_BYTES) break;
    row.text = gap;
  }
  const text = join();
  if (Buffer.byteLength(text) <= MAX_TEXT_BYTES) return text;
  const cut = escapePlain(t("(The rest is too long for this text.)"));
  return firstBytes(`${firstBytes(text, MAX_TEXT_BYTES)}… ${cut}`, LIMIT_BYTES);
}

/** Cuts neither a character nor an entity in two. */
function firstBytes(text: string, count: number): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(count));
  return text.slice(0, read).replace(/&\w*$/, "");
}

/** An answer stands between two dividers, and a dispute is a context block under its line. */
function readRows(blocks: types.KnownBlock[]): Row[] {
  const reader = new BlockReader();
  let inAnswer = false;
  return blocks.flatMap((block, index): Row[] => {
    if (block.type === "divider") {
      inAnswer = !inAnswer;
      return [
        { text: escapePlain(inAnswer ? t("Start of the answer.") : t("End of the answer.")) },
      ];
    }
    const isDisputed = blocks[index + 1]?.type === "context";
    const lines = reader.read(block).split("\n");
    return lines.map((line, at) => ({
      text: escapePlain(shownWords(block.type === "rich_text" ? line : withoutBold(line))),
      mayDrop: inAnswer && block.type === "rich_text" && !(isDisputed && at === lines.length - 1),
    }));
  });
}

function withoutBold(line: string): string {
  return line.replace(/^\*(\S.*)\*$/, "$1");
}
