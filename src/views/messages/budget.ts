import type { Cap, Spent } from "../../council/cost/budget.ts";
import { plural } from "../../text/text.ts";
import { bullet, section, smallPrint } from "../sections.ts";
import type { View } from "../view.ts";
import { amountText, capName } from "../../council/cost/cap-words.ts";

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
      `${amountText(it.measure, it.used)} of ${amountText(it.measure, it.limit)}: ${capName(it)}`,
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
