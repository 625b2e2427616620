// A message's `text`: notifications show its start, and screen readers read it in place of the blocks.
import type { types } from "@slack/bolt";
import { BlockReader } from "./blocks.ts";
import { escapePlain, shownWords } from "./markup.ts";

/** An edit allows 4,000 characters. Slack does not say how it counts them, so these are bytes. */
const MAX_TEXT_BYTES = 3900;
const CUT = "… (The rest is too long for this text.)";
const GAP = "(Lines of the answer are left out of this text.)";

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
  const rows = readRows(blocks);
  if (rows[0]?.text !== escapePlain(title)) rows.unshift({ text: escapePlain(title) });
  const join = (): string =>
    rows
      .filter(({ text }, at) => text !== GAP || rows[at - 1]?.text !== GAP)
      .map(({ text }) => text)
      .join("\n");
  for (const row of rows.filter(({ mayDrop }) => mayDrop).toReversed()) {
    if (Buffer.byteLength(join()) <= MAX_TEXT_BYTES) break;
    row.text = GAP;
  }
  const text = join();
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(MAX_TEXT_BYTES));
  return read === text.length ? text : text.slice(0, read).replace(/&\w*$/, "") + CUT;
}

/** An answer stands between two dividers, and a dispute is a context block under its line. */
function readRows(blocks: types.KnownBlock[]): Row[] {
  const reader = new BlockReader();
  let inAnswer = false;
  return blocks.flatMap((block, index): Row[] => {
    if (block.type === "divider") {
      inAnswer = !inAnswer;
      return [{ text: inAnswer ? "Start of the answer." : "End of the answer." }];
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
