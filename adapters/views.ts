// The steps of rendering a view that are the same on every platform.
import type { Line, Section, Span, View } from "../src/view/view.ts";

export const LINE_BREAK = /\r\n|[\n\r\v\f\u0085\u2028\u2029]/;
const FORMATS = ["bold", "italic", "code", "struck", "url"] as const;
/** The deepest indent that Slack allows. */
const MAX_DEPTH = 8;

/** Cuts a label to a platform's limit, without splitting a surrogate pair. */
export function truncate(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  return `${text.slice(0, maxChars - 1).replace(/\p{Surrogate}$/u, "")}…`;
}

/** Puts the title on top, unless the view begins with it. An empty view is shown as its title. */
export function withTitle(view: View): View {
  const [first] = view.sections;
  if (!first || (first.heading ?? first.lines[0]?.text) === view.title) return view;
  return { ...view, sections: [{ heading: view.title, lines: [] }, ...view.sections] };
}

/** Turns each mention into a plain name, unless `mayPing` accepts the person's id. An answer never pings. */
export function limitMentions(sections: Section[], mayPing: (id: string) => boolean): Section[] {
  const limit = (line: Line, { isAnswer }: Section): Line => {
    if (!line.mention || (!isAnswer && mayPing(line.mention.id))) return line;
    const name = `${line.mention.name}: `;
    const spans = line.spans && [{ text: name }, ...line.spans];
    return { ...line, text: name + line.text, spans, mention: undefined };
  };
  return sections.map((it) => ({ ...it, lines: it.lines.map((line) => limit(line, it)) }));
}

/** Groups neighbours that have the same key. */
export function runs<T, Key>(items: T[], keyFor: (item: T) => Key): [Key, T[]][] {
  const groups: [Key, T[]][] = [];
  for (const item of items) {
    const key = keyFor(item);
    const last = groups.at(-1);
    if (last && last[0] === key) last[1].push(item);
    else groups.push([key, [item]]);
  }
  return groups;
}

/** Joins neighbours of one format, so that no markup can be hidden from escaping by being split. */
export function joinSpans(spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const span of spans.filter(({ text }) => text !== "")) {
    const last = joined.at(-1);
    if (last && FORMATS.every((key) => last[key] === span[key])) last.text += span.text;
    else joined.push({ ...span });
  }
  return joined;
}

/** A line's spans, divided at its line breaks. */
export function spanRows({ text, url, spans = [{ text }] }: Line): Span[][] {
  const rows: Span[][] = [[]];
  for (const span of spans) {
    for (const [index, piece] of span.text.split(LINE_BREAK).entries()) {
      if (index > 0) rows.push([]);
      rows.at(-1)?.push({ ...span, text: piece, url: span.url ?? url });
    }
  }
  return rows.map(joinSpans);
}

/** Inside an answer, a section's heading is a bold line. */
export function answerLines({ heading, lines }: Section): Line[] {
  return heading ? [{ text: heading, spans: [{ text: heading, bold: true }] }, ...lines] : lines;
}

export function listDepth({ depth = 0 }: Line): number {
  return Math.min(depth, MAX_DEPTH);
}

/** What opens a list item, or nothing for any other line. */
export function listMarker({ style, number }: Line, bullet = "•"): string {
  if (number !== undefined) return `${number}. `;
  return style === "bullet" ? `${bullet} ` : "";
}

/** The second half goes on without the bullet. Null where the words are not what is long. */
export function halveLine(line: Line): Line[] | null {
  const { spans = [{ text: line.text }], style } = line;
  const [only] = spans;
  if (!only || (spans.length === 1 && only.text.length <= 2)) return null;
  const middle = Math.ceil(spans.length / 2);
  const [first, second] =
    spans.length > 1
      ? [spans.slice(0, middle), spans.slice(middle)]
      : halve(only.text).map((text) => [{ ...only, text }]);
  const withSpans = (part: Span[] = []): Line => ({
    ...line,
    text: part.map(({ text }) => text).join(""),
    spans: part,
  });
  return [
    withSpans(first),
    { ...withSpans(second), number: undefined, style: style === "bullet" ? undefined : style },
  ];
}

/** After a line break or a space, where there is one near the middle. */
export function halve(text: string): string[] {
  const middle = Math.floor(text.length / 2);
  const betweenCharacters = text.slice(0, middle).isWellFormed() ? middle : middle + 1;
  const cut =
    ["\n", " "].map((gap) => text.lastIndexOf(gap, middle) + 1).find((at) => at > middle / 2) ??
    betweenCharacters;
  return [text.slice(0, cut), text.slice(cut)];
}
