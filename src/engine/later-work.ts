import { memo } from "../lib/memo.ts";
import type { Question } from "./record/people.ts";
import { type CouncilRecord, playedBy } from "./record/record.ts";
import { refereeKey, refereeStep, type Step } from "./phases.ts";
import { phrase, verbatim } from "../words/words.ts";

/** Begins a question's key, and its asker's id in a charge, so that questions are counted apart. */
export const QUESTION_KEY = "ask:";

/** One step for each piece of work after the card, in the order in which they were asked for. */
export const laterSteps = memo((record: CouncilRecord): Step[] =>
  record.laterWork.map((work, index) => {
    const number = record.laterWork
      .slice(0, index + 1)
      .filter(({ kind }) => kind === work.kind).length;
    return work.kind === "referee"
      ? { ...refereeStep(record.charter), key: refereeKey(number) }
      : questionStep(record, work, number);
  }),
);

export function questionStep(record: CouncilRecord, question: Question, number: number): Step {
  const seat = record.charter.seats.find(({ id }) => id === question.seat) ?? null;
  return {
    key: `ask-${number}`,
    kind: "question",
    who: seat ? verbatim(seat.name) : phrase("Referee"),
    seat,
    round: record.charter.rounds + 2,
    model: playedBy(record, seat),
    question,
  };
}

export function questionSteps(record: CouncilRecord): Extract<Step, { kind: "question" }>[] {
  return laterSteps(record).filter((step) => step.kind === "question");
}

export function isQuestionKey(key: string): boolean {
  return key.startsWith("ask-");
}

/** When the council last had a turn, not counting the answers to people's questions. */
export function lastTurnAt({ turns, convenedAt }: CouncilRecord): number {
  return turns.findLast(({ step }) => !isQuestionKey(step))?.at ?? convenedAt;
}

/** What each piece of later work is charged under. A retry is named by its number, so two presses reserve once. */
export function laterChargeKeys({
  charter,
  laterWork,
}: Pick<CouncilRecord, "charter" | "laterWork">): string[] {
  let retries = 0;
  return laterWork.map((work) =>
    work.kind === "question" ? work.key : `recall:${charter.id}:${++retries}`,
  );
}
