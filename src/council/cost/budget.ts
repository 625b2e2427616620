import { allowancesOf, chargeOf, isPriced, sum } from "./ceiling.ts";
import type { Amount, Charter } from "../record/charter.ts";
import type { CouncilRecord } from "../record/record.ts";
import { hasEnded, statusOf } from "../flow/steps.ts";

/** What counts against a budget: dollars where the price is known, and calls and tokens where it is not. */
export type Charge = Amount;

export type Period = "council" | "day" | "month";

/** One cap, and how much of it is spent or reserved. */
export interface Gauge {
  /** Its key in council.yaml. */
  setting: string;
  period: Period;
  isChannels: boolean;
  measure: keyof Charge;
  limit: number;
  used: number;
}

/** What has been spent or reserved, in UTC days and months. */
export interface Usage {
  day: Charge;
  month: Charge;
  channelDay: Charge;
  channelMonth: Charge;
  councilsByPersonToday: number;
}

const WARN_AT = 0.8;
/** Sums of cents are not exact in binary. */
const ROUNDING = 1e-9;

export function worstCharge(charter: Charter, ceiling = charter.ceiling): Charge {
  return isPriced(charter) ? { usd: ceiling.usd, calls: 0, tokens: 0 } : ceiling;
}

/** For the council and each recall of its referee: the worst case until that ends, then what it came to. */
export function chargesOf(record: CouncilRecord): Charge[] {
  return allowancesOf(record).map(({ ceiling, attempts }, index) => {
    const isOpen =
      index === 0
        ? !hasEnded(record)
        : index === record.recalls.length && statusOf(record) === "running";
    if (isOpen) return worstCharge(record.charter, ceiling);
    return sum(
      attempts.map((it) =>
        it.model.price ? { usd: chargeOf(it).usd, calls: 0, tokens: 0 } : chargeOf(it),
      ),
    );
  });
}

export function overrun(gauges: Gauge[], charge: Charge): Gauge | undefined {
  return gauges.find(
    ({ measure, used, limit }) => charge[measure] > 0 && used + charge[measure] > limit + ROUNDING,
  );
}

export function nearlyFull(gauges: Gauge[], charge: Charge): Gauge[] {
  return gauges.filter(
    ({ period, measure, used, limit }) =>
      period !== "council" && charge[measure] > 0 && used + charge[measure] >= limit * WARN_AT,
  );
}

export function startOf(period: "day" | "month", now: number): number {
  const date = new Date(now);
  return Date.UTC(
    date.getUTCFullYear(),
    date.getUTCMonth(),
    period === "day" ? date.getUTCDate() : 1,
  );
}
