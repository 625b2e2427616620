import { amountText } from "../engine/budget.ts";
import { sumAmounts } from "../engine/ceiling.ts";
import type { Amount } from "../engine/record/charter.ts";
import { clip, oneLine } from "../text/text.ts";
import { bullet, present, section, smallPrint } from "../view/sections.ts";
import type { Line, View } from "../view/view.ts";
import { t } from "../words/words.ts";

/** Rows without a name are summed as one. */
export type SpendRow = Amount & { name: string | null };

const NAME_CHARACTERS = 40;

export function spendingView(channels: SpendRow[], direct: Amount, people: SpendRow[]): View {
  const places = [...channels, { ...direct, name: t("Direct messages") }];
  return {
    title: t("This month's spend"),
    sections: [
      ...section(t("This month, by channel"), spendLines(places, t("Private and other channels"))),
      ...section(t("This month, by person"), spendLines(people, t("Everyone else"))),
      ...smallPrint([t("These sums include questions, and the calls that read messages.")]),
    ],
    buttons: [],
  };
}

function spendLines(rows: SpendRow[], rest: string): Line[] {
  const unnamed = { ...sumAmounts(rows.filter(({ name }) => !name)), name: rest };
  return [...rows, unnamed].flatMap(({ name, usd, tokens }) => {
    const amounts = present([
      usd > 0 && (usd < 0.005 ? t("less than a cent") : amountText("usd", usd)),
      tokens > 0 && t("{amount} at an unknown price", { amount: amountText("tokens", tokens) }),
    ]);
    if (!name || amounts.length === 0) return [];
    return bullet(`${clip(oneLine(name), NAME_CHARACTERS)}: ${amounts.join(" · ")}`);
  });
}
