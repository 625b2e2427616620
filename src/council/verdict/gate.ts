import { answersAfter, answersOf, isSameWording } from "../debate/answers.ts";
import { debateOf } from "../debate/debate.ts";
import { hasVerdict } from "../flow/steps.ts";
import type { CouncilRecord } from "../record/record.ts";
import { gatheredOf } from "../record/topic.ts";
import { cutPromptsOf } from "./cut-prompts.ts";

export type GateResult =
  | { kind: "passed" }
  /** Dissent is not outvoted: one seat is enough. */
  | { kind: "blocked"; seats: string[] }
  | { kind: "incomplete"; cause: "unfinished" | "no-choice" | "unread" | "cut" | "summarised" };

/** It passes only on a whole council that read everything, so that no failure can let a change through. */
export function gateOf(record: CouncilRecord, failOn: string[]): GateResult {
  if (!hasVerdict(record)) return { kind: "incomplete", cause: "unfinished" };
  const { charter } = record;
  const debate = debateOf(record);
  const answers = answersAfter(debate);
  const seats = charter.seats.map(({ id }) => id);
  const blockers = seats.filter((seat) =>
    failOn.some((it) => isSameWording(it, answers.get(seat)?.bottomLine ?? "")),
  );
  if (blockers.length > 0) return { kind: "blocked", seats: blockers };

  const lastRound = answersOf(debate).at(-1);
  if (!seats.every((seat) => lastRound?.get(seat)?.isWholePosition === false))
    return { kind: "incomplete", cause: "no-choice" };
  if (gatheredOf(record).unread.length > 0) return { kind: "incomplete", cause: "unread" };
  if (cutPromptsOf(record).length > 0) return { kind: "incomplete", cause: "cut" };
  return charter.summaryWords === null
    ? { kind: "passed" }
    : { kind: "incomplete", cause: "summarised" };
}
