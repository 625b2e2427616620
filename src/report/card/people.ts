import { BOTTOM_LINE_CHARACTERS } from "../presentation/headline.ts";
import { stanceLine, currentStances, unseenNote } from "../presentation/stances.ts";
import { bullet, section, smallPrint } from "../../view/sections.ts";
import type { Section } from "../../view/view.ts";
import type { Card } from "./limits.ts";
import { t } from "../../words/words.ts";

const MOST_CHARACTERS = 280;

/** The people who are left out are not counted, since that would read as a score. */
export function stanceSections({ record, limits }: Card): Section[] {
  const count = limits.stances;
  const all = currentStances(record);
  const characters = Math.max(BOTTOM_LINE_CHARACTERS, Math.min(MOST_CHARACTERS, limits.characters));
  const shown = all.slice(0, count);
  const next = all[count];
  const more = next?.objects
    ? t("More objections are in the full record.")
    : t("More views are in the full record.");
  const isCut = shown.some((it) => stanceLine(it, characters) !== stanceLine(it));
  const hasUnseen = shown.some((it) => [it, ...it.earlier].some(({ isUnseen }) => isUnseen));
  return [
    ...section(t("People's views"), [
      ...shown.map((it) => bullet(stanceLine(it, characters))),
      next ? more : isCut && t("The full record has them whole."),
    ]),
    ...smallPrint([hasUnseen && unseenNote()]),
  ];
}
