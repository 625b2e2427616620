// Seats' answers as other models read them: under letters, with their lines numbered.
import type { Debate } from "../debate.ts";
import { type SeatAnswer, seatAnswers } from "../answers.ts";
import type { MarkedLine } from "../standings.ts";
import {
  latestStatement,
  latestPosition,
  type Statement,
  numberStatements,
} from "../statements.ts";
import type { Evidence } from "../../engine/record/turn.ts";
import { statementLabel, OWN_LETTER } from "./labels.ts";
import { fence, type ReaderView } from "./parts.ts";

/** A seat's latest answer, unless every seat has given it up. */
export function answerStillBacked(debate: Debate, seat: string): SeatAnswer | undefined {
  const latest = seatAnswers(debate).findLast((it) => it.seat === seat);
  const isBacked = [...debate.openings.keys()].some(
    (other) => latestPosition(debate, other)?.answerStep === latest?.step,
  );
  return isBacked ? latest : undefined;
}

/** What other seats read of one seat's turns. */
export function shownStatements(debate: Debate, seat: string): Statement[] {
  const own = numberStatements(debate).filter((statement) => statement.seat === seat);
  const lines = answerStillBacked(debate, seat)?.lines ?? [];
  const rebuttals = lines.map(({ id }) =>
    own.findLast(({ kind, about }) => (kind === "stand" || kind === "concede") && about === id),
  );
  return [
    latestStatement(own, seat, "position"),
    ...lines,
    ...rebuttals,
    latestStatement(own, seat, "objection"),
  ].filter((statement) => statement !== undefined);
}

/** Each seat's shown statements under its letter. A critic is reminded of what it has disputed. */
export function answersText(reader: ReaderView, shown: Statement[], critic = ""): string {
  const { labels, anonymise } = reader;
  const notesOn = ({ id, marks }: MarkedLine): string[] => [
    ...(marks.get(critic)?.mark === "dispute" ? ["You disputed this."] : []),
    ...shown
      .filter(({ about }) => about === id)
      .map(
        ({ kind, text }) =>
          `Its author ${kind === "stand" ? "stands by it" : "concedes"}: ${anonymise(text)}`,
      ),
  ];
  const blocks = [...labels].map(([seat, letter]) => {
    const objections = shown
      .filter((it) => it.seat === seat && it.kind === "objection")
      .map(({ text }) => `Objects: ${anonymise(text)}`);
    const text = [...numberedAnswer(reader, seat, notesOn), ...objections].join("\n");
    return letter === OWN_LETTER ? fence("your-answer", text) : fence("answer", text, letter);
  });
  return blocks.join("\n");
}

/** The bottom line that a seat now holds, then its answer with `notesOn` each line. */
export function numberedAnswer(
  { debate, labels, anonymise }: ReaderView,
  seat: string,
  notesOn: (line: MarkedLine) => string[],
): string[] {
  const position = latestPosition(debate, seat);
  const answer = answerStillBacked(debate, seat);
  const backed = seatAnswers(debate).find(({ step }) => step === position?.answerStep);
  return [
    `Bottom line: ${anonymise(position?.bottomLine ?? "")}`,
    ...(position?.plan ? [`How: ${anonymise(position.plan)}`] : []),
    ...(backed && backed.seat !== seat
      ? [`It has left its own answer, and backs answer ${labels.get(backed.seat)}.`]
      : []),
    ...(answer?.lines ?? []).map((line) =>
      indented(
        [`[${statementLabel(labels, line)}] ${anonymise(lineText(line))}`, ...notesOn(line)].join(
          "\n",
        ),
      ),
    ),
    ...(answer?.evidence ?? []).flatMap((it) => unfoundNote(it, anonymise)),
  ];
}

/** Only an entry's first line starts at the margin, so that no text can pass for another entry. */
export function indented(entry: string): string {
  return entry.replace(/[\n\u2028\u2029]/g, "\n  ");
}

function lineText({ text, layout }: MarkedLine): string {
  if (layout?.kind === "code") return `\`\`\`\n${text}\n\`\`\``;
  if (layout?.kind === "quote") return `> ${text}`;
  if (layout?.kind !== "item") return text;
  return `${"  ".repeat(layout.depth ?? 0)}${layout.number === undefined ? "-" : `${layout.number}.`} ${text}`;
}

function unfoundNote(
  { source, quote, match }: Evidence,
  anonymise: (text: string) => string,
): string[] {
  return match === "not-found"
    ? [`Its quotation was not found in ${source}: ${anonymise(quote)}`]
    : [];
}
