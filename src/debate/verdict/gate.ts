import { soleObjectIn } from "../../engine/raw-reply.ts";
import { stepKey } from "../../engine/record/turn.ts";
import { positionsAfter, positionsByRound, isSameWording } from "../positions.ts";
import { debateIn } from "../debate.ts";
import { hasVerdict } from "../../engine/steps.ts";
import { stepAttempts, type CouncilRecord } from "../../engine/record/record.ts";
import { gatheredSources } from "../../engine/record/topic.ts";
import { findCutPrompts } from "./cut-prompts.ts";

export type GateResult =
  | { kind: "passed" }
  /** Dissent is not outvoted: one seat is enough. */
  | { kind: "blocked"; seats: string[] }
  | { kind: "incomplete"; cause: GateCause };

export type GateCause =
  | "unfinished"
  | "no-choice"
  | "unclear"
  | "stand-in"
  | "unread"
  | "cut"
  | "summarised";

/** The gate passes only what every seat read and plainly approved, so that no failure can let a change through. */
export function judgeGate(record: CouncilRecord, failOn: string[]): GateResult {
  if (!hasVerdict(record)) return { kind: "incomplete", cause: "unfinished" };
  const { charter } = record;
  const debate = debateIn(record);
  const positions = positionsAfter(debate);
  const seats = charter.seats.map(({ id }) => id);
  const blockers = seats.filter((seat) =>
    failOn.some((it) => isSameWording(it, positions.get(seat)?.bottomLine ?? "")),
  );
  if (blockers.length > 0) return { kind: "blocked", seats: blockers };

  const rounds = positionsByRound(debate);
  const steps = rounds.flatMap((_, index) => seats.map((seat) => stepKey(index + 1, seat)));
  const attempts = steps.flatMap((step) => stepAttempts(record, step));
  const { sources, unread } = gatheredSources(record);
  const faults: [GateCause, boolean][] = [
    [
      "no-choice",
      rounds.some((it) => seats.some((seat) => it.get(seat)?.lacksBottomLine !== false)),
    ],
    ["unclear", steps.some((step) => leavesDoubt(record, step, failOn))],
    ["stand-in", attempts.some(({ purpose }) => purpose === "stand-in")],
    ["unread", unread.length > 0],
    ["cut", findCutPrompts(record).length > 0],
    ["summarised", charter.summaryWords !== null || sources.some(({ kind }) => kind === "image")],
  ];
  const [cause] = faults.find(([, isFound]) => isFound) ?? [];
  return cause ? { kind: "incomplete", cause } : { kind: "passed" };
}

/**
 * Asking again must not turn a failing choice into a pass. Nor may words be dropped as reasoning
 * because the seat quoted a tag.
 */
function leavesDoubt(record: CouncilRecord, step: string, failOn: string[]): boolean {
  const replies = stepAttempts(record, step).map(({ result }) => result?.raw ?? "");
  const taken = replies.pop() ?? "";
  const discarded = replies.join("\n").toLowerCase();
  return !soleObjectIn(taken) || failOn.some((it) => discarded.includes(it.toLowerCase()));
}
