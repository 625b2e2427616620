// Scores the trials, and compares the arms.
import { type Arm, ARMS } from "./arms.ts";
import { type Interval, pairedInterval, sumOf } from "./interval.ts";
import { mentionsAny } from "./mentions.ts";
import type { Paid, Trial } from "./run.ts";

const MEASURES = ["found", "falseAlarms", "unanswered", "usd", "seconds"] as const;
export type Measure = (typeof MEASURES)[number];
export type Tally = Record<"count" | "of", number>;
type Score = Record<Measure, Tally>;

export type Costs = Record<"calls" | "tokens" | "usd" | "unpricedCalls" | "seconds", number> & {
  failures: string[];
};
type Counts = Pick<Score, "found" | "falseAlarms" | "unanswered">;

/** `arm` less `against`, for each case. A unit is a case with its twins. */
export interface Difference extends Interval {
  arm: Arm;
  against: Arm;
  measure: Measure;
  units: number;
  verdict: "higher" | "lower" | "no difference";
}

export interface Results {
  arms: ({ arm: Arm } & Counts & Costs)[];
  differences: Difference[];
  trials: ({ case: string; arm: Arm; text: string | null } & Counts & Costs)[];
}

const PAIRS = [
  ["panel", "alone"],
  ["panel", "threeSeats"],
  ["threeSeats", "alone"],
] as const;

export function resultsOf(trials: Trial[]): Results {
  const totals = (some: Trial[]): Counts & Costs => ({
    found: tally(some, "found"),
    falseAlarms: tally(some, "falseAlarms"),
    unanswered: tally(some, "unanswered"),
    ...costsOf(some.map(({ answer }) => answer)),
  });
  return {
    arms: ARMS.map((arm) => ({ arm, ...totals(trials.filter((it) => it.arm === arm)) })),
    differences: MEASURES.flatMap((measure) =>
      PAIRS.flatMap(([arm, against]) => compare(trials, arm, against, measure)),
    ),
    trials: trials.map((it) => ({
      case: it.evalCase.id,
      arm: it.arm,
      text: it.answer.value?.text ?? null,
      ...totals([it]),
    })),
  };
}

export function costsOf(paid: Paid<unknown>[]): Costs {
  const spent = (name: keyof Paid<unknown>["spend"]): number =>
    sumOf(paid.map(({ spend }) => spend[name]));
  return {
    calls: spent("calls"),
    tokens: spent("tokens"),
    usd: spent("usd"),
    unpricedCalls: spent("unpricedCalls"),
    seconds: sumOf(paid.map(({ seconds }) => seconds)),
    failures: paid.flatMap(({ failures }) => failures),
  };
}

/** A dissent can find an item, and so it can also raise a false alarm. */
function score({ evalCase: { items, correct }, answer, judgement }: Trial): Score {
  const { text = "", choices = [] } = answer.value ?? {};
  const byCode = items.flatMap(({ says }) => (says ? mentionsAny(text, says) : []));
  const found = [...byCode, ...(judgement?.value ?? [])].filter(Boolean).length;
  const isUnjudged = judgement?.value === null;
  const canAlarm = items.length === 0 && answer.value !== null;
  return {
    // A figure that is only passed on the way to the wrong choice has warned nobody.
    found: {
      count: !correct || choices.includes(correct) ? found : 0,
      of: isUnjudged ? byCode.length : items.length,
    },
    falseAlarms: {
      count: Number(canAlarm && choices.some((it) => it !== correct)),
      of: Number(canAlarm),
    },
    unanswered: { count: Number(!answer.value), of: 1 },
    usd: { count: answer.spend.usd, of: Number(answer.spend.unpricedCalls === 0) },
    seconds: { count: answer.seconds, of: 1 },
  };
}

function tally(trials: Trial[], measure: Measure): Tally {
  const scores = trials.map((it) => score(it)[measure]);
  return { count: sumOf(scores.map(({ count }) => count)), of: sumOf(scores.map(({ of }) => of)) };
}

/** Only units where both arms have the same things to count are compared. */
function compare(trials: Trial[], arm: Arm, against: Arm, measure: Measure): Difference[] {
  const units = Map.groupBy(trials, ({ evalCase }) => evalCase.twinOf ?? evalCase.id);
  const differences = [...units.values()].flatMap((unit) => {
    const inArm = (name: Arm): Tally =>
      tally(
        unit.filter((it) => it.arm === name),
        measure,
      );
    const [one, other] = [inArm(arm), inArm(against)];
    return one.of > 0 && one.of === other.of ? (one.count - other.count) / one.of : [];
  });
  if (differences.length === 0) return [];
  const isShare = measure !== "usd" && measure !== "seconds";
  const interval = pairedInterval(differences, isShare ? 1 : undefined);
  const verdict = interval.low > 0 ? "higher" : interval.high < 0 ? "lower" : "no difference";
  return [{ arm, against, measure, units: differences.length, ...interval, verdict }];
}
