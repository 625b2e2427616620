import { stepsToPaste } from "../../council/flow/paste.ts";
import type { Step } from "../../council/flow/phases.ts";
import { pausedPhase } from "../../council/flow/steps.ts";
import { taskOf } from "../../council/flow/tasks.ts";
import type { CouncilRecord } from "../../council/record/record.ts";
import { FACT_CHARACTERS, framingOf } from "../../council/record/topic.ts";
import { askedOf, rewordingOf, titleOf } from "../../council/verdict/title.ts";
import { clip } from "../../text/text.ts";
import { actionOf, button } from "../actions.ts";
import { bullet, notice, present, section } from "../sections.ts";
import type { Button, Field, Form, OutFile, Section, View } from "../view.ts";
import { wordingOf } from "../words.ts";

// What a council shows while it waits for a person: to open a phase, or to paste a reply.

const QUESTION_CHARACTERS = 180;
const REWORDING_CHARACTERS = 600;
const WHO_CHARACTERS = 50;
/** The most that a Slack field takes. Four of them hold ten times a usual reply. */
const PART_CHARACTERS = 3_000;
const PARTS = [1, 2, 3, 4];

export function pauseSections(record: CouncilRecord): Section[] {
  if (stepsToPaste(record).length > 0) {
    return section(null, [
      "Waiting for pasted replies. Give each prompt to a model in a new chat.",
    ]);
  }
  const phase = pausedPhase(record);
  if (!phase) return [];
  const { say, sayWhole } = wordingOf(record, QUESTION_CHARACTERS);
  const rewording = rewordingOf(record);
  const framing = phase.round === 1 ? framingOf(record) : undefined;
  return [
    ...section("The seats will be asked", [
      framing && rewording !== titleOf(record) && clip(sayWhole(rewording), REWORDING_CHARACTERS),
    ]),
    ...section("The coordinator restated this from", [framing && say(askedOf(record).question)]),
    ...section(
      "The coordinator asks",
      (framing?.asks ?? []).map((ask) => bullet(say(ask))),
    ),
    ...section(null, ["Paused until someone opens the next phase."]),
  ];
}

export function pauseButtons(record: CouncilRecord): Button[] {
  const { id } = record.charter;
  const phase = pausedPhase(record);
  if (!phase?.pause) {
    return stepsToPaste(record).map(({ key, who }) =>
      button(`Prompt: ${clip(who, WHO_CHARACTERS)}`, "prompt", id, key),
    );
  }
  return present([
    button(`Open: ${phase.name}`, "proceed", id, phase.pause),
    button("Add a fact and open", "fact", id, phase.pause),
    phase.round > 1 && button("Read the answers", "record", id, "seat0"),
  ]);
}

export function factForm({ charter }: CouncilRecord, pause: string): Form {
  return {
    action: actionOf("proceed", charter.id, pause),
    title: "Add a fact",
    submit: "Open the phase",
    fields: [
      {
        name: "fact",
        label: "What should the council know?",
        hint: "Every seat reads it from this phase on.",
        kind: "paragraph",
        required: true,
        maxLength: FACT_CHARACTERS,
      },
    ],
  };
}

export function handOver(record: CouncilRecord, step: Step): { view: View; file: OutFile } {
  const { id } = record.charter;
  return {
    file: { name: `council-${id}-${step.key}.txt`, content: `${taskOf(record, step).prompt()}\n` },
    view: notice(
      `The prompt for ${step.who}. Give it to a model in a new chat, then paste the reply.`,
      [button("Paste the reply", "paste", id, step.key)],
    ),
  };
}

/** Only a terminal has no limit on fields, and there one field takes a reply of any length. */
export function pasteForm({ charter }: CouncilRecord, { key, who }: Step, maxFields: number): Form {
  const part = (number: number): Field => ({
    name: `reply${number}`,
    label: number === 1 ? clip(`Reply for ${who}`, 45) : "…continued",
    ...(number === 2 && { hint: "For a long reply. Break it at the end of a line." }),
    kind: "paragraph",
    required: number === 1,
    maxLength: Number.isFinite(maxFields) ? PART_CHARACTERS : Infinity,
  });
  return {
    action: actionOf("paste", charter.id, key),
    title: "Paste the reply",
    submit: "Save",
    fields: [
      ...(Number.isFinite(maxFields) ? PARTS : [1]).map(part),
      {
        name: "model",
        label: "Which model wrote it?",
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
