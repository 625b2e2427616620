import type { Amount } from "../../council/record/charter.ts";
import type { Cap, Spent } from "../../council/cost/budget.ts";
import { plural } from "../../text/text.ts";
import { bullet, section, smallPrint } from "../sections.ts";
import type { View } from "../view.ts";

const RENEWALS = {
  council: "",
  day: "It is renewed at midnight UTC. ",
  month: "It is renewed on the 1st. ",
};

export function amountText(measure: keyof Amount, amount: number): string {
  return measure === "usd"
    ? `$${amount.toFixed(2)}`
    : plural(Math.round(amount), measure === "calls" ? "call" : "token");
}

/** `fits` is the way out for the asker; without one, the way out is an admin's. */
export function overrunText(cap: Cap, charge: Amount, fits: string | null): string {
  const { measure, period, limit, used, setting } = cap;
  const need = `This could ${measure === "usd" ? "cost" : "take"} up to ${amountText(measure, charge[measure])}`;
  const left = amountText(measure, Math.max(0, limit - used));
  const room =
    period === "council" && used === 0
      ? `${nameOf(cap)} is ${left}`
      : `${left} is left of ${nameOf(cap)}`;
  const reserved =
    period === "council" ? "" : "Councils that are running hold their worst case until they end. ";
  return `${need}, and ${room}. ${fits ?? `Nothing smaller fits. ${reserved}${RENEWALS[period]}An admin can raise ${setting} in council.yaml.`}`;
}

export function warningText(cap: Cap): string {
  return `Over 80% of ${nameOf(cap)} (${amountText(cap.measure, cap.limit)}) is now spent or reserved.`;
}

export function usageView(
  caps: Cap[],
  { councilsByPersonToday }: Spent,
  councilsPerPerson: number,
): View {
  const shown = caps.filter(
    ({ period, measure, used }) => period !== "council" && (measure === "usd" || used > 0),
  );
  const lines = shown.map((it) =>
    bullet(
      `${amountText(it.measure, it.used)} of ${amountText(it.measure, it.limit)}: ${nameOf(it)}`,
    ),
  );
  return {
    title: "Spent",
    sections: [
      ...section("Spent or reserved", [
        ...lines,
        `You have convened ${councilsByPersonToday} of your ${plural(councilsPerPerson, "council")} today.`,
      ]),
      ...smallPrint(["A running council counts at its worst case. Days and months are in UTC."]),
    ],
    buttons: [],
  };
}

function nameOf({ period, isChannels, measure }: Cap): string {
  const name = {
    council: "limit for one council",
    day: "budget for today",
    month: "budget for this month",
  }[period];
  return `${isChannels ? "this channel's" : "the"} ${name}${measure === "usd" ? "" : " on models of unknown price"}`;
}
