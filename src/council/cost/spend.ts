import { attemptCharge, sumAmounts } from "./ceiling.ts";
import type { Amount } from "../record/charter.ts";
import type { Attempt } from "../record/record.ts";

export interface Spend extends Amount {
  /** Calls to a model with no known price. They are in `calls` and `tokens`, but not in `usd`. */
  unpricedCalls: number;
  /** Calls whose cost never came back. They are in `usd` at their worst case. */
  estimatedCalls: number;
}

export function totalSpend(attempts: Attempt[]): Spend {
  const uncosted = attempts.filter(({ result }) => (result?.costUsd ?? null) === null);
  const unpricedCalls = uncosted.filter(({ model }) => model.price === null).length;
  return {
    ...sumAmounts(attempts.map(attemptCharge)),
    unpricedCalls,
    estimatedCalls: uncosted.length - unpricedCalls,
  };
}
