// Everything that a seat said, numbered so that it can be marked and cited.
import { memo } from "../lib/memo.ts";
import { type AnswerLine, type Critique, type Opening, stepKey } from "../engine/record/turn.ts";
import { type Position, positionsByRound, positionText } from "./positions.ts";
import type { Debate } from "./debate.ts";

export type StatementKind =
  | "line"
  | "position"
  | "assumption"
  | "risk"
  | "unknown"
  | "would change its mind"
  | "agree"
  | "dispute"
  | "unsure"
  | "stand"
  | "concede"
  | "remark"
  | "missed"
  | "objection"
  | "pre-mortem";

/** The JSON and the exports were released with "claim" for a line, and programs read it. */
export function publishedKind(kind: StatementKind): string {
  return kind === "line" ? "claim" : kind;
}

export interface Statement {
  /** Such as `skeptic.3`. A seat's statements are numbered from 1, its lines first. */
  id: string;
  seat: string;
  number: number;
  round: number;
  step: string;
  kind: StatementKind;
  text: string;
  /** The line that a note is on, or the seat that missed something. */
  about: string | null;
  /** Whether a line is a paragraph, a list item or code, and how it is nested. */
  layout?: AnswerLine;
}

/** A statement before it is numbered. One without text is dropped. */
type Draft = readonly [
  kind: StatementKind,
  text: string | null,
  about?: string | null,
  layout?: AnswerLine,
];

/** All that the seats said, in seat order. Later rounds only append, so an id never changes its meaning. */
export const numberStatements = memo((debate: Debate): Statement[] => {
  return [...debate.openings].flatMap(([seat, opening]) => {
    const [first, ...later] = positionsByRound(debate).map((round) => round.get(seat));
    const critiques = debate.critiques.map((round, index) =>
      critiqueDrafts(round.get(seat), later[index], stepKey(index + 2, seat)),
    );
    return [openingDrafts(opening, first ? positionText(first) : null), ...critiques]
      .flatMap((drafts, index) =>
        drafts.flatMap(([kind, text, about = null, layout]) =>
          text ? [{ round: index + 1, kind, text, about, layout }] : [],
        ),
      )
      .map(({ round, kind, text, about, layout }, index) => ({
        id: `${seat}.${index + 1}`,
        seat,
        number: index + 1,
        round,
        step: stepKey(round, seat),
        kind,
        text,
        about,
        ...(layout && { layout }),
      }));
  });
});

/** A position under the number by which it is cited. */
export type PositionStatement = Statement & Position;

export const positionStatements = memo((debate: Debate): PositionStatement[] =>
  numberStatements(debate).flatMap((statement) => {
    const position = positionsByRound(debate)[statement.round - 1]?.get(statement.seat);
    return statement.kind === "position" && position ? [{ ...statement, ...position }] : [];
  }),
);

export function latestPosition(debate: Debate, seat: string): PositionStatement | undefined {
  return latestStatement(positionStatements(debate), seat, "position");
}

export function latestStatement<T extends Statement>(
  statements: T[],
  seat: string,
  kind: StatementKind,
): T | undefined {
  return statements.findLast((statement) => statement.seat === seat && statement.kind === kind);
}

function openingDrafts(opening: Opening, position: string | null): Draft[] {
  const all = (kind: StatementKind, texts: string[]): Draft[] => texts.map((text) => [kind, text]);
  return [
    ...opening.lines.map(lineDraft),
    ["position", position],
    ...all("assumption", opening.assumptions),
    ...all("risk", opening.risks),
    ...all("unknown", opening.unknowns),
    ["would change its mind", opening.wouldChangeMind],
  ];
}

function lineDraft(line: AnswerLine): Draft {
  return ["line", line.text, null, line];
}

function critiqueDrafts(
  critique: Critique | undefined,
  held: Position | undefined,
  step: string,
): Draft[] {
  if (!critique) return [];
  const newLines = held?.answerStep === step ? (critique.written?.lines ?? []) : [];
  return [
    ...critique.reviews.flatMap((review): Draft[] => [
      ...review.marks.map(({ mark, note, claim }): Draft => [mark, note, claim]),
      ...review.missed.map((text): Draft => ["missed", text, review.seat]),
    ]),
    ...critique.rebuttals.map(({ stance, note, claim }): Draft => [stance, note, claim]),
    ...(critique.remarks ?? []).map((remark): Draft => ["remark", remark]),
    ...newLines.map(lineDraft),
    ["position", held ? positionText(held) : null],
    ["objection", critique.objection],
    ["pre-mortem", critique.premortem ?? null],
  ];
}
