// The results for a terminal.
import type { Arm } from "./arms.ts";
import type { Costs, Difference, Measure, Results, Tally } from "./results.ts";

export interface EvalReport extends Results {
  cases: { file: string; modelWritten: boolean; total: number; finished: number };
  /** Why it ended before the last case. */
  stopped: string | null;
  models: Record<Arm, string[]>;
  /** Null if code scored every item. */
  judge: ({ model: string } & Costs) | null;
}

const ARM_NAMES: Record<Arm, string> = {
  alone: "one model",
  threeSeats: "three seats",
  panel: "panel",
};
const points = (share: number): string => `${Math.round(share * 100)} points`;
const SHOWN: Record<Measure, [string, (amount: number) => string]> = {
  found: ["Items found", points],
  falseAlarms: ["False alarms", points],
  unanswered: ["No answer", points],
  usd: ["Cost a case", (usd) => `${usd.toFixed(3)} USD`],
  seconds: ["Time a case", (seconds) => `${seconds.toFixed(1)} s`],
};

export function evalTable({ cases, models, judge, arms, differences }: EvalReport): string {
  const outOf = ({ count, of }: Tally): string => `${count} of ${of}`;
  const source = cases.modelWritten ? "shipped, model-written cases" : `cases in ${cases.file}`;
  const failures = [
    ...arms.flatMap((it) => it.failures.map((cause) => `${ARM_NAMES[it.arm]}, ${cause}`)),
    ...(judge?.failures ?? []).map((cause) => `judge, ${cause}`),
  ];
  return [
    `Ran ${cases.finished} of the ${cases.total} ${source}.`,
    judge
      ? `${judge.model} judged the items that code cannot score, for ${costCell(judge)}. Any that it failed to judge are not counted.`
      : "Code scored every item.",
    "",
    ...columns([
      ["Arm", "Items found", "False alarms", "No answer", "Failed calls", "Cost", "Time", "Models"],
      ...arms.map((it) => [
        ARM_NAMES[it.arm],
        ...[it.found, it.falseAlarms, it.unanswered].map(outOf),
        String(it.failures.length),
        costCell(it),
        `${Math.round(it.seconds)} s`,
        models[it.arm].join(", "),
      ]),
    ]),
    "",
    ...columns([
      ["Measure", "Pair", "Difference", "95% interval", "Units", "Result"],
      ...differences.map(differenceRow),
    ]),
    "",
    'A unit is a case with its twin. "No difference" means that these cases show none; under six units they never can.',
    ...[...Map.groupBy(failures, String)].map(([cause, all]) => `Failed (${all.length}): ${cause}`),
  ].join("\n");
}

function differenceRow({
  measure,
  arm,
  against,
  mean,
  low,
  high,
  units,
  verdict,
}: Difference): string[] {
  const [name, shown] = SHOWN[measure];
  const pair = `${ARM_NAMES[arm]} less ${ARM_NAMES[against]}`;
  return [name, pair, shown(mean), `${shown(low)} to ${shown(high)}`, String(units), verdict];
}

function costCell({ usd, unpricedCalls }: Costs): string {
  const priced = `$${usd.toFixed(2)}`;
  if (unpricedCalls === 0) return priced;
  return usd > 0 ? `${priced} + unknown` : "unknown";
}

function columns(rows: string[][]): string[] {
  const width = (column: number): number =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(width(column)))
      .join("  ")
      .trimEnd(),
  );
}
