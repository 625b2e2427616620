import { memo } from "../lib/memo.ts";
import { type AnswerLine, type Critique, type Opening, stepKey } from "../engine/record/turn.ts";
import { type Holding, holdingsByRound, holdingText } from "./holdings.ts";
import type { Debate } from "./debate.ts";

export type StatementKind =
  | "claim"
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

export interface Statement {
  /** Such as `skeptic.3`. A seat's statements are numbered from 1, its claims first. */
  id: string;
  seat: string;
  number: number;
  round: number;
  step: string;
  kind: StatementKind;
  text: string;
  /** The claim that a note is on, or the seat that missed something. */
  about: string | null;
  /** For a claim, the line of an answer that it is. */
  line?: AnswerLine;
}

type Piece = readonly [
  kind: StatementKind,
  text: string | null,
  about?: string | null,
  line?: AnswerLine,
];

/** Later rounds only append, so an id never changes its meaning. */
export const numberStatements = memo((debate: Debate): Statement[] => {
  return [...debate.openings].flatMap(([seat, opening]) => {
    const [first, ...later] = holdingsByRound(debate).map((round) => round.get(seat));
    const critiques = debate.critiques.map((round, index) =>
      piecesOfCritique(round.get(seat), later[index], stepKey(index + 2, seat)),
    );
    return [piecesOfOpening(opening, first ? holdingText(first) : null), ...critiques]
      .flatMap((pieces, index) =>
        pieces.flatMap(([kind, text, about = null, line]) =>
          text ? [{ round: index + 1, kind, text, about, line }] : [],
        ),
      )
      .map(({ round, kind, text, about, line }, index) => ({
        id: `${seat}.${index + 1}`,
        seat,
        number: index + 1,
        round,
        step: stepKey(round, seat),
        kind,
        text,
        about,
        ...(line && { line }),
      }));
  });
});

/** The statement that holds a seat's answer in one round. */
export type Position = Statement & Holding;

export const positionsByRound = memo((debate: Debate): Position[] =>
  numberStatements(debate).flatMap((statement) => {
    const answer = holdingsByRound(debate)[statement.round - 1]?.get(statement.seat);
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
  return ["claim", line.text, null, line];
}

function piecesOfCritique(
  critique: Critique | undefined,
  held: Holding | undefined,
  step: string,
): Piece[] {
  if (!critique) return [];
  const newLines = held?.answerIn === step ? (critique.written?.lines ?? []) : [];
  return [
    ...critique.reviews.flatMap((review): Piece[] => [
      ...review.marks.map(({ mark, note, claim }): Piece => [mark, note, claim]),
      ...review.missed.map((text): Piece => ["missed", text, review.seat]),
    ]),
    ...critique.rebuttals.map(({ stance, note, claim }): Piece => [stance, note, claim]),
    ...(critique.remarks ?? []).map((remark): Piece => ["remark", remark]),
    ...newLines.map(linePiece),
    ["position", held ? holdingText(held) : null],
    ["objection", critique.objection],
    ["pre-mortem", critique.premortem ?? null],
  ];
}
