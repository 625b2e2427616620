import { isSealed } from "../../engine/seal.ts";
import { type Draft, STANCE_CHARACTERS } from "../../engine/record/people.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import { encodeAction } from "../../view/buttons.ts";
import { presentCouncil } from "../../report/presentation/presentation.ts";
import { present } from "../../view/sections.ts";
import type { Field, Form } from "../../view/view.ts";
import { OPTION_CHARACTERS } from "./decision.ts";
import { t } from "../../words/words.ts";

/** The choice of someone who objects in their own words. A camp is chosen by its id. */
export const OBJECTION = "i-object";
export const OWN_WORDS = "own-words";
export const WITHDRAWAL = "withdraw";

/** A sealed council has no camps to show, so there it asks only for the person's own words. */
export function stanceForm(record: CouncilRecord, draft: Draft = {}, isObjector = false): Form {
  const { camps, wording } = presentCouncil(record, OPTION_CHARACTERS);
  const hasCamps = camps.length > 0;
  const paragraph = { kind: "paragraph", maxLength: STANCE_CHARACTERS } as const;
  const options = present([
    ...camps.map(({ id, position }) => ({ value: id, label: wording.say(position.bottomLine) })),
    { value: OBJECTION, label: t("I object, in my own words") },
    { value: OWN_WORDS, label: t("Something else, in my own words") },
    isObjector && { value: WITHDRAWAL, label: t("I withdraw my objection") },
  ]);
  return {
    action: encodeAction("view", record.charter.id),
    title: t("Add my view"),
    submit: t("Add"),
    fields: present<Field>([
      hasCamps && {
        name: "choice",
        label: t("Where do you stand?"),
        hint: isObjector ? replacesObjection() : undefined,
        kind: "choice",
        required: true,
        options,
        value: options.find(({ value }) => value === draft.option)?.value,
      },
      {
        name: "other",
        label: hasCamps ? t("In your own words") : t("What would you do?"),
        hint: isSealed(record)
          ? t("Hidden until the council opens. Then it stands on the card under your name.")
          : t("It stands on the card under your name. Only you can change it."),
        required: !hasCamps,
        value: draft.choice,
        ...paragraph,
      },
      { name: "reason", label: t("Why?"), required: false, ...paragraph },
    ]),
  };
}

export function replacesObjection(): string {
  return t("This takes the place of your objection. The record keeps both.");
}
