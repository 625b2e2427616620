import type { Step } from "../../engine/phases.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import { FACT_CHARACTERS } from "../../engine/record/topic.ts";
import { clip } from "../../text/text.ts";
import { encodeAction } from "../../view/buttons.ts";
import { present } from "../../view/sections.ts";
import type { Field, Form } from "../../view/view.ts";
import { t } from "../../words/words.ts";

/** The most that a Slack field takes. Four of them hold ten times a usual reply. */
const PART_CHARACTERS = 3_000;
const PARTS = [1, 2, 3, 4];

export function factForm({ charter }: CouncilRecord, pause: string): Form {
  return {
    action: encodeAction("proceed", charter.id, pause),
    title: t("Add a fact"),
    submit: t("Open the phase"),
    fields: [
      {
        name: "fact",
        label: t("What should the council know?"),
        hint: t("Every seat reads it from this phase on."),
        kind: "paragraph",
        required: true,
        maxLength: FACT_CHARACTERS,
      },
    ],
  };
}

/** Only a terminal has no limit on fields, and there one field takes a reply of any length. */
export function pasteForm({ charter }: CouncilRecord, { key, who }: Step, maxFields: number): Form {
  const part = (number: number): Field => ({
    name: `reply${number}`,
    label: number === 1 ? clip(t("Reply for {seat}", { seat: who }), 45) : t("…continued"),
    ...(number === 2 && { hint: t("For a long reply. Break it at the end of a line.") }),
    kind: "paragraph",
    required: number === 1,
    maxLength: Number.isFinite(maxFields) ? PART_CHARACTERS : Infinity,
  });
  return {
    action: encodeAction("paste", charter.id, key),
    title: t("Paste the reply"),
    submit: t("Save"),
    fields: [
      ...(Number.isFinite(maxFields) ? PARTS : [1]).map(part),
      {
        name: "model",
        label: t("Which model wrote it?"),
        kind: "text",
        required: false,
        maxLength: 80,
      },
    ],
  };
}

/** A part that fills its field was cut wherever the limit fell, perhaps inside a word. */
export function replyIn(values: Record<string, string>): string {
  const parts = present(PARTS.map((number) => values[`reply${number}`]));
  return parts
    .map((part) => (part.length === PART_CHARACTERS ? part : `${part}\n`))
    .join("")
    .trimEnd();
}
