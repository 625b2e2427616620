// A seat's Markdown as view lines. Its formatting is kept; its links and HTML stay plain text.
import type { MarkedToken, Token } from "marked";
import type { SeatAnswer } from "../../debate/answers.ts";
import type { MarkedLine } from "../../debate/standings.ts";
import type { Statement } from "../../debate/statements.ts";
import { type Source, sourceName } from "../../engine/record/source.ts";
import { allSources } from "../../engine/record/topic.ts";
import type { AnswerLine } from "../../engine/record/turn.ts";
import { SOURCE_MARK, sourcesMarkedIn } from "../../debate/evidence.ts";
import { inlineTokens } from "../../debate/lines.ts";
import { memo } from "../../lib/memo.ts";
import { restoreNames } from "../../text/aliases.ts";
import { clip, oneLine } from "../../text/text.ts";
import { present } from "../../view/sections.ts";
import type { Line, Section, Span } from "../../view/view.ts";
import type { Presentation } from "./presentation.ts";
import { safeLink } from "./sources.ts";
import { t } from "../../words/words.ts";

type Format = Omit<Span, "text">;

const SOURCE_NAME_CHARACTERS = 60;
const MARK_WITH_SPACE = new RegExp(` ?${SOURCE_MARK.source}`, "g");
const STYLES = { item: "bullet", quote: "quote", code: "code" } as const;

/** The first `count` lines of an answer, each with its disputes under it. A list is one section. */
export function answerSections(
  shown: Presentation,
  answer: SeatAnswer,
  count = Infinity,
): Section[] {
  const sections: Section[] = [];
  if (answer.plan)
    sections.push({ isAnswer: true, lines: [{ text: shown.wording.say(answer.plan) }] });
  let previous: AnswerLine | undefined;
  for (const line of answer.lines.slice(0, count)) {
    const lines = [viewLine(shown, answer, line), ...disputeNotes(shown, line)];
    const { kind, depth } = line.layout ?? {};
    const continuesList =
      previous && (depth || (kind === "item" && (previous.kind === "item" || previous.depth)));
    if (continuesList) sections.at(-1)?.lines.push(...lines);
    else sections.push({ isAnswer: true, lines });
    previous = line.layout;
  }
  return sections;
}

/** Who disputes a line and why, and what its author then said. */
export function disputeNotes({ verdict, wording }: Presentation, line: MarkedLine): Line[] {
  const { critics = [], notes = [] } = verdict.disputedLines.find((it) => it.line === line) ?? {};
  const author = wording.models([line.seat]);
  const reply = verdict.statements.findLast(
    ({ kind, about }) => kind === "stand" && about === line.id,
  );
  return present([
    ...critics.map((critic) => {
      const why = notes.find(({ seat }) => seat === critic);
      const who = wording.models([critic]);
      return why
        ? `⚠ ${t("{who} disputes this: “{reason}”", { who, reason: wording.say(withoutSourceMarks(why)) })}`
        : `⚠ ${t("{who} disputes this, and gave no reason.", { who })}`;
    }),
    line.conceded
      ? t("{who} has conceded it.", { who: author })
      : critics.length > 0 &&
        reply &&
        t("{who} stands by it: “{reason}”", {
          who: author,
          reason: wording.say(withoutSourceMarks(reply)),
        }),
  ]).map((text) => ({ text, style: "note" }));
}

/** A statement on one line, without Markdown's marks. */
export function plainWords(statement: Statement): string {
  const spans = statement.layout?.kind === "code" ? [statement] : spansIn(statement);
  return withoutSourceMarks({ text: oneLine(spans.map(({ text }) => text).join("")) });
}

function withoutSourceMarks({ text }: { text: string }): string {
  return text.replace(MARK_WITH_SPACE, "");
}

function viewLine(shown: Presentation, answer: SeatAnswer, line: MarkedLine): Line {
  const { kind = "paragraph", number, depth } = line.layout ?? {};
  const { aliases } = shown.record.charter;
  const format: Format = {
    ...(kind === "heading" && { bold: true }),
    ...(line.conceded && { struck: true }),
  };
  const written = kind === "code" ? [{ text: line.text }] : spansIn(line);
  // An outline's evidence names its line, where an answer has a mark in the text.
  const sources = line.evidence.flatMap((it) =>
    it.claim && it.match === "found" ? it.source : [],
  );
  const spans = [
    ...written.flatMap((it: Span) => {
      const span = { ...it, ...format, text: restoreNames(it.text, aliases) };
      return kind === "code" || span.code ? [span] : withCitations(shown, answer, span);
    }),
    ...citationSpans(shown, answer, sources),
  ];
  return {
    text: spans.map(({ text }) => text).join(""),
    spans,
    ...(kind !== "paragraph" && kind !== "heading" && { style: STYLES[kind] }),
    ...(number !== undefined && { number }),
    ...(depth && { depth }),
  };
}

const spansIn = memo(({ text }: Statement): Span[] => flatten(inlineTokens(text), {}));

function flatten(tokens: Token[], format: Format): Span[] {
  return (tokens as MarkedToken[]).flatMap((token): Span[] => {
    switch (token.type) {
      case "strong":
        return flatten(token.tokens, { ...format, bold: true });
      case "em":
        return flatten(token.tokens, { ...format, italic: true });
      case "codespan":
        return [{ ...format, code: true, text: token.text }];
      case "escape":
        return [{ ...format, text: token.text }];
      case "br":
        return [{ ...format, text: "\n" }];
      // Tildes stay as typed: models write "~40 jobs", and only a conceded line is struck through.
      default:
        return [{ ...format, text: token.raw }];
    }
  });
}

/** A mark such as `[S3]` becomes the source's name if the seat's quotation was found there, or else nothing. */
function withCitations(shown: Presentation, answer: SeatAnswer, span: Span): Span[] {
  return span.text
    .split(MARK_WITH_SPACE)
    .flatMap((text, index) =>
      index % 2 === 0
        ? [{ ...span, text }]
        : citationSpans(shown, answer, sourcesMarkedIn(`[${text}]`)),
    )
    .filter(({ text }) => text);
}

function citationSpans(
  { record, wording }: Presentation,
  answer: SeatAnswer,
  ids: string[],
): Span[] {
  const name = (source: Source): string =>
    clip(wording.sayWhole(sourceName(source)), SOURCE_NAME_CHARACTERS);
  return [...new Set(ids)].flatMap((id): Span[] => {
    const found = answer.evidence.filter(({ source, match }) => source === id && match === "found");
    const source = found.length > 0 && allSources(record).find((it) => it.id === id);
    if (!source) return [];
    const url = safeLink(source.link);
    const cite = { source: id, quotes: found.map(({ quote }) => quote) };
    return [{ text: " (" }, { text: name(source), cite, ...(url && { url }) }, { text: ")" }];
  });
}
