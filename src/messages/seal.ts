// What the status shows of a council that asks the team first.
import { isSealed, sealOpening } from "../engine/seal.ts";
import { hasEnded, councilStatus } from "../engine/steps.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import { oneLine, shortList } from "../text/text.ts";
import { button } from "../view/buttons.ts";
import { shortName } from "../report/presentation/stances.ts";
import { section } from "../view/sections.ts";
import type { Button, Section } from "../view/view.ts";
import { t } from "../words/words.ts";

const NAMES_SHOWN = 15;

export function unsealedText({ unsealed }: CouncilRecord): string | null {
  if (!unsealed) return null;
  return unsealed.by
    ? t("The team was asked first. {name} opened it.", { name: oneLine(unsealed.by.name) })
    : t("The team was asked first. It opened on time.");
}

export function sealSections(record: CouncilRecord): Section[] {
  const { unsealed, stances } = record;
  if (unsealed) return section(null, [unsealedText(record)]);
  const opening = sealOpening(record);
  if (!opening) return [];
  const { asker, time } = opening;
  const names = [...new Map(stances.map((it) => [it.by.id, shortName(it)])).values()];
  return section(t("What would you do?"), [
    `${progressSentence(record)} ${t("Add your view before anyone's argument can sway you.")}`,
    names.length > 0
      ? t("Answered so far: {names}.", { names: shortList(names, NAMES_SHOWN) })
      : t("Nobody has answered yet."),
    t("Every answer and view stays hidden until {asker} opens it, or {time} UTC at the latest.", {
      asker,
      time,
    }),
  ]);
}

export function sealButtons(record: CouncilRecord): Button[] {
  const { id } = record.charter;
  if (isSealed(record))
    return [button(t("Add my view"), "view", id), button(t("Open the answers"), "unseal", id)];
  // A stop ends the seal, but there will be no card for the views to stand on.
  return record.stop && record.stances.length > 0
    ? [button(t("Read people's views"), "record", id, "people")]
    : [];
}

function progressSentence(record: CouncilRecord): string {
  if (!hasEnded(record)) return t("The council is at work.");
  return councilStatus(record) === "failed"
    ? t("No seat could answer; the card will say why.")
    : t("The council's answer is ready, and sealed.");
}
