import { dueStep, hasEnded } from "./steps.ts";
import type { Amount, Charter } from "./record/charter.ts";
import type { CouncilRecord } from "./record/record.ts";
import { attemptCharge, isPriced, listAllowances, searchFees, sumAmounts } from "./ceiling.ts";
import { inWords, phrase, type Phrase, t, verbatim } from "../words/words.ts";

export type Period = "council" | "day" | "month";

/** One cap, and how much of it is spent or reserved. */
export interface Cap {
  /** Its key in council.yaml. */
  setting: string;
  period: Period;
  /** The cap is one channel's own. */
  isChannels: boolean;
  measure: keyof Amount;
  limit: number;
  used: number;
}

/** What has been spent or reserved, in UTC days and months. */
export interface Spent {
  day: Amount;
  month: Amount;
  channelDay: Amount;
  channelMonth: Amount;
  councilsByPersonToday: number;
}

const WARN_AT = 0.8;
/** Sums of cents are not exact in binary. */
const ROUNDING = 1e-9;

/** A budget counts dollars where the price is known, and calls and tokens where it is not. */
export function worstCharge(charter: Charter, ceiling = charter.ceiling): Amount {
  return isPriced(charter) ? { usd: ceiling.usd, calls: 0, tokens: 0 } : ceiling;
}

/** For the council and each piece of later work: the worst case until that ends, then what it came to. */
export function budgetCharges(record: CouncilRecord): Amount[] {
  return listAllowances(record).map(({ ceiling, step, attempts }) => {
    const isOpen = step ? dueStep(record, step.key) : !hasEnded(record);
    if (isOpen) return worstCharge(record.charter, ceiling);
    const calls = attempts.map((it) =>
      it.model.price ? { usd: attemptCharge(it).usd, calls: 0, tokens: 0 } : attemptCharge(it),
    );
    return sumAmounts([...calls, searchFees(step ? [] : record.lookUps)]);
  });
}

export function overrun(caps: Cap[], charge: Amount): Cap | undefined {
  return caps.find(
    ({ measure, used, limit }) => charge[measure] > 0 && used + charge[measure] > limit + ROUNDING,
  );
}

export function nearlyFull(caps: Cap[], charge: Amount): Cap[] {
  return caps.filter(
    ({ period, measure, used, limit }) =>
      period !== "council" && charge[measure] > 0 && used + charge[measure] >= limit * WARN_AT,
  );
}

export function periodStart(period: "day" | "month", now: number): number {
  const date = new Date(now);
  return Date.UTC(
    date.getUTCFullYear(),
    date.getUTCMonth(),
    period === "day" ? date.getUTCDate() : 1,
  );
}

export function amountPhrase(measure: keyof Amount, amount: number): Phrase {
  if (measure === "usd") return verbatim(`$${amount.toFixed(2)}`);
  const count = Math.round(amount);
  return measure === "calls"
    ? phrase("{count, plural, one {# call} other {# calls}}", { count })
    : phrase("{count, plural, one {# token} other {# tokens}}", { count });
}

export function amountText(measure: keyof Amount, amount: number): string {
  return inWords(amountPhrase(measure, amount));
}

/** A label, never a part of a sentence. */
export function capName({ period, isChannels, measure }: Cap): string {
  return t(
    "{isChannels, select, true {this channel's} other {the}} {period, select, council {limit for one council} day {budget for today} other {budget for this month}}{measure, select, usd {} other { on models of unknown price}}",
    { isChannels, period, measure },
  );
}
