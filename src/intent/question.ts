import { before, either, end as endOfText, matches, sequence, skip } from "./grammar.ts";
import type { ParsedText } from "./clauses.ts";
import { gap, mention, please, thanks } from "./phrases.ts";
import type { Token } from "./tokens.ts";

const EMPHASIS = new Set(["*", "_"]);
const courtesy = either(please, thanks);

const filler = either(gap, sequence(please, before(either(gap, endOfText))));

/** The text from `from` on, without the courtesies around it. */
export function cutFrom({ text, tokens }: ParsedText, from: number): string {
  return cut(text, withoutSignOff(tokens, skip(filler, tokens, from)));
}

/** The tokens from `from` on, without a closing mention or "thanks". */
function withoutSignOff(tokens: Token[], from: number): Token[] {
  let length = tokens.length;
  for (let at = length - 1; at >= from; at--) {
    // Only a courtesy that stands apart: "should the sign say please" keeps its last word.
    const standsApart = at === from || matches(gap, tokens, at - 1);
    if (matches(mention, tokens, at) || (standsApart && matches(courtesy, tokens, at))) length = at;
    else if (!matches(gap, tokens, at) && !endsCourtesy(tokens, at)) break;
  }
  return tokens.slice(from, length);
}

function endsCourtesy(tokens: Token[], at: number): boolean {
  return courtesy(tokens, at - 1).includes(at + 1);
}

/** The original text that the tokens span, with the emphasis that belongs to it. */
export function cut(text: string, tokens: Token[]): string {
  const first = tokens.find(({ kind }) => kind !== "mention" && kind !== "pause");
  const last = tokens.findLast(
    ({ kind, value }) => kind !== "mention" && !/^[\n,;—–-]$/u.test(value),
  );
  if (!first || !last) return "";

  let start = first.start;
  let end = last.end;
  while (EMPHASIS.has(text.charAt(start - 1))) start--;
  while (EMPHASIS.has(text.charAt(end))) end++;

  // A mark with no partner inside the cut belongs to emphasis that began or ends outside it.
  const inner = text.slice(first.start, last.end);
  const opening = text.slice(start, first.start);
  const closing = text.slice(last.end, end);
  const keepsOpening = (inner + closing).includes(opening.charAt(0));
  const keepsClosing =
    (opening + inner).includes(closing.charAt(0)) ||
    !text.slice(0, start).includes(closing.charAt(0));
  return (keepsOpening ? opening : "") + inner + (keepsClosing ? closing : "");
}
