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

type Piece = readonly [
  kind: StatementKind,
  text: string | null,
  about?: string | null,
  layout?: AnswerLine,
];

/** Later rounds only append, so an id never changes its meaning. */
export const numberStatements = memo((debate: Debate): Statement[] => {
  return [...debate.openings].flatMap(([seat, opening]) => {
    const [first, ...later] = positionsByRound(debate).map((round) => round.get(seat));
    const critiques = debate.critiques.map((round, index) =>
      piecesOfCritique(round.get(seat), later[index], stepKey(index + 2, seat)),
    );
    return [piecesOfOpening(opening, first ? positionText(first) : null), ...critiques]
      .flatMap((pieces, index) =>
        pieces.flatMap(([kind, text, about = null, layout]) =>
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

/** The statement that holds a seat's answer in one round. */
export type PositionStatement = Statement & Position;

export const positionStatements = memo((debate: Debate): PositionStatement[] =>
  numberStatements(debate).flatMap((statement) => {
    const answer = positionsByRound(debate)[statement.round - 1]?.get(statement.seat);
    return statement.kind === "position" && answer ? [{ ...statement, ...answer }] : [];
  }),
);

export function latestStatement<T extends Statement>(
  statements: T[],
  seat: string,
  kind: StatementKind,
): T | undefined {
  return statements.findLast((statement) => statement.seat === seat && statement.kind === kind);
}

function piecesOfOpening(opening: Opening, position: string | null): Piece[] {
  const all = (kind: StatementKind, texts: string[]): Piece[] => texts.map((text) => [kind, text]);
  return [
    ...opening.lines.map(linePiece),
    ["position", position],
    ...all("assumption", opening.assumptions),
    ...all("risk", opening.risks),
    ...all("unknown", opening.unknowns),
    ["would change its mind", opening.wouldChangeMind],
  ];
}

function linePiece(line: AnswerLine): Piece {
  return ["line", line.text, null, line];
}

function piecesOfCritique(
  critique: Critique | undefined,
  held: Position | undefined,
  step: string,
): Piece[] {
  if (!critique) return [];
  const newLines = held?.answerStep === step ? (critique.written?.lines ?? []) : [];
  return [
    ...critique.reviews.flatMap((review): Piece[] => [
      ...review.marks.map(({ mark, note, claim }): Piece => [mark, note, claim]),
      ...review.missed.map((text): Piece => ["missed", text, review.seat]),
    ]),
    ...critique.rebuttals.map(({ stance, note, claim }): Piece => [stance, note, claim]),
    ...(critique.remarks ?? []).map((remark): Piece => ["remark", remark]),
    ...newLines.map(linePiece),
    ["position", held ? positionText(held) : null],
    ["objection", critique.objection],
    ["pre-mortem", critique.premortem ?? null],
  ];
}
