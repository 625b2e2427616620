import { stepsToPaste } from "../engine/paste.ts";
import type { Step } from "../engine/phases.ts";
import { pausedPhase } from "../engine/steps.ts";
import { taskForStep } from "../debate/tasks.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import { findFraming } from "../engine/record/topic.ts";
import { topicAsAsked, rewordedQuestion, councilTitle } from "../debate/verdict/title.ts";
import { clip } from "../text/text.ts";
import { button } from "../view/buttons.ts";
import { bullet, notice, present, section } from "../view/sections.ts";
import type { Button, OutFile, Section, View } from "../view/view.ts";
import { councilWording } from "../report/wording.ts";
import { inWords, t } from "../words/words.ts";

// What a council shows while it waits for a person: to open a phase, or to paste a reply.

const QUESTION_CHARACTERS = 180;
const REWORDING_CHARACTERS = 600;
const WHO_CHARACTERS = 50;

export function pauseSections(record: CouncilRecord): Section[] {
  if (stepsToPaste(record).length > 0) {
    return section(null, [
      t("Waiting for pasted replies. Give each prompt to a model in a new chat."),
    ]);
  }
  const phase = pausedPhase(record);
  if (!phase) return [];
  const { say, sayWhole } = councilWording(record, QUESTION_CHARACTERS);
  const rewording = rewordedQuestion(record);
  const framing = phase.round === 1 ? findFraming(record) : undefined;
  return [
    ...section(t("The seats will be asked"), [
      framing &&
        rewording !== councilTitle(record) &&
        clip(sayWhole(rewording), REWORDING_CHARACTERS),
    ]),
    ...section(t("The coordinator restated this from"), [
      framing && say(topicAsAsked(record).question),
    ]),
    ...section(
      t("The coordinator asks"),
      (framing?.asks ?? []).map((ask) => bullet(say(ask))),
    ),
    ...section(null, [t("Paused until someone opens the next phase.")]),
  ];
}

export function pauseButtons(record: CouncilRecord): Button[] {
  const { id } = record.charter;
  const phase = pausedPhase(record);
  if (!phase?.pause) {
    return stepsToPaste(record).map(({ key, who }) =>
      button(t("Prompt: {seat}", { seat: clip(inWords(who), WHO_CHARACTERS) }), "prompt", id, key),
    );
  }
  return present([
    button(t("Open: {phase}", { phase: phase.name }), "proceed", id, phase.pause),
    button(t("Add a fact and open"), "fact", id, phase.pause),
    phase.round > 1 && button(t("Read the answers"), "record", id, "seat0"),
  ]);
}

export function handOver(record: CouncilRecord, step: Step): { view: View; file: OutFile } {
  const { id } = record.charter;
  return {
    file: {
      name: `council-${id}-${step.key}.txt`,
      content: `${taskForStep(record, step).prompt()}\n`,
    },
    view: notice(
      t("The prompt for {seat}. Give it to a model in a new chat, then paste the reply.", {
        seat: step.who,
      }),
      [button(t("Paste the reply"), "paste", id, step.key)],
    ),
  };
}
