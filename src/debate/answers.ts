import { memo } from "../lib/memo.ts";
import type { Evidence } from "../engine/record/turn.ts";
import type { Debate } from "./debate.ts";
import { type MarkedLine, markedLines } from "./standings.ts";
import { type PositionStatement, positionStatements, type Statement } from "./statements.ts";

/** A seat's whole reply to the team, with what the critics made of each line. */
export interface SeatAnswer {
  seat: string;
  round: number;
  step: string;
  bottomLine: string;
  /** Its Markdown, unedited. */
  text: string;
  /** Only an outline has a plan. */
  plan: string;
  isOutline: boolean;
  lines: MarkedLine[];
  evidence: Evidence[];
}

/** Every answer, in seat order. A seat that wrote a new bottom line has a further answer. */
export const seatAnswers = memo((debate: Debate): SeatAnswer[] =>
  positionStatements(debate)
    .filter(({ step, answerStep }) => step === answerStep)
    .map(({ seat, round, step, bottomLine }) => {
      const opening = debate.openings.get(seat);
      const written = round === 1 ? opening : debate.critiques[round - 2]?.get(seat)?.written;
      const latest = positionStatements(debate).findLast(
        (it) => it.seat === seat && it.answerStep === step,
      );
      return {
        seat,
        round,
        step,
        bottomLine,
        text: written?.answer ?? "",
        plan: latest?.plan ?? "",
        isOutline: Boolean(opening?.isOutline) && (round === 1 || !written),
        lines: markedLines(debate).filter((line) => line.step === step),
        evidence: opening?.evidence ?? [],
      };
    }),
);

/** The answer that a seat stands behind, which may be another seat's. */
export function answerBehind(
  debate: Debate,
  { answerStep }: PositionStatement,
): SeatAnswer | undefined {
  return seatAnswers(debate).find(({ step }) => step === answerStep);
}

/** A critic reads each seat's latest answer, so that is the one which an addition is to. */
export function isAdditionTo(
  debate: Debate,
  answer: SeatAnswer,
  { kind, about, round }: Statement,
): boolean {
  const read = seatAnswers(debate).findLast((it) => it.seat === about && it.round < round);
  return kind === "missed" && read === answer;
}

export function disputedInAnswer({ lines }: SeatAnswer): MarkedLine[] {
  return lines.filter(({ standing }) => standing === "disputed");
}
