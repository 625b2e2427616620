import { plural } from "../../text/text.ts";
import type { Amount } from "../record/charter.ts";
import type { Cap } from "./budget.ts";

export function amountText(measure: keyof Amount, amount: number): string {
  return measure === "usd"
    ? `$${amount.toFixed(2)}`
    : plural(Math.round(amount), measure === "calls" ? "call" : "token");
}

export function capName({ period, isChannels, measure }: Cap): string {
  const name = {
    council: "limit for one council",
    day: "budget for today",
    month: "budget for this month",
  }[period];
  return `${isChannels ? "this channel's" : "the"} ${name}${measure === "usd" ? "" : " on models of unknown price"}`;
}
