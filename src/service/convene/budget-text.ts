import type { Cap } from "../../council/cost/budget.ts";
import { amountText, capName } from "../../council/cost/cap-words.ts";
import type { Amount } from "../../council/record/charter.ts";

const RENEWALS = {
  council: "",
  day: "It is renewed at midnight UTC. ",
  month: "It is renewed on the 1st. ",
};

/** `fits` is the way out for the asker; without one, the way out is an admin's. */
export function overrunText(cap: Cap, charge: Amount, fits: string | null): string {
  const { measure, period, limit, used, setting } = cap;
  const need = `This could ${measure === "usd" ? "cost" : "take"} up to ${amountText(measure, charge[measure])}`;
  const left = amountText(measure, Math.max(0, limit - used));
  const room =
    period === "council" && used === 0
      ? `${capName(cap)} is ${left}`
      : `${left} is left of ${capName(cap)}`;
  const reserved =
    period === "council" ? "" : "Councils that are running hold their worst case until they end. ";
  return `${need}, and ${room}. ${fits ?? `Nothing smaller fits. ${reserved}${RENEWALS[period]}An admin can raise ${setting} in council.yaml.`}`;
}

export function warningText(cap: Cap): string {
  return `Over 80% of ${capName(cap)} (${amountText(cap.measure, cap.limit)}) is now spent or reserved.`;
}
