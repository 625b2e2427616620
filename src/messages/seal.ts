// What the status shows of a council that asks the team first.
import { isSealed, sealedUntil } from "../engine/seal.ts";
import { hasEnded, councilStatus } from "../engine/steps.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import { joinWithAnd, oneLine } from "../text/text.ts";
import { button } from "../view/buttons.ts";
import { shortName } from "../report/presentation/stances.ts";
import { section } from "../view/sections.ts";
import type { Button, Section } from "../view/view.ts";

const NAMES_SHOWN = 15;

export function unsealedText({ unsealed }: CouncilRecord): string | null {
  const how = unsealed?.by ? `${oneLine(unsealed.by.name)} opened it` : "It opened on time";
  return unsealed && `The team was asked first. ${how}.`;
}

export function sealSections(record: CouncilRecord): Section[] {
  const { unsealed, stances } = record;
  if (unsealed) return section(null, [unsealedText(record)]);
  if (!isSealed(record)) return [];
  const names = [...new Map(stances.map((it) => [it.by.id, shortName(it)])).values()];
  const shown = names.length > NAMES_SHOWN ? [...names.slice(0, NAMES_SHOWN), "others"] : names;
  return section("What would you do?", [
    `${progressSentence(record)} Add your view before anyone's argument can sway you.`,
    shown.length > 0 ? `Answered so far: ${joinWithAnd(shown)}.` : "Nobody has answered yet.",
    `Every answer and view stays hidden ${sealedUntil(record)}.`,
  ]);
}

export function sealButtons(record: CouncilRecord): Button[] {
  const { id } = record.charter;
  if (isSealed(record))
    return [button("Add my view", "view", id), button("Open the answers", "unseal", id)];
  // A stop ends the seal, but there will be no card for the views to stand on.
  return record.stop && record.stances.length > 0
    ? [button("Read people's views", "record", id, "people")]
    : [];
}

function progressSentence(record: CouncilRecord): string {
  if (!hasEnded(record)) return "The council is at work.";
  return councilStatus(record) === "failed"
    ? "No seat could answer; the card will say why."
    : "The council's answer is ready, and sealed.";
}
