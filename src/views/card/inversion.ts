import type { Upshot } from "../../council/record/charter.ts";
import { matterOf } from "../../council/record/topic.ts";
import type { CouncilRecord } from "../../council/record/record.ts";
import { clip, plural } from "../../text/text.ts";
import { verdictOf } from "../../council/verdict/verdict.ts";
import type { Card } from "./limits.ts";
import { bullet, section } from "../sections.ts";
import type { Section } from "../view.ts";
import { voiceOf } from "../words.ts";

const QUESTION_CHARACTERS = 140;
const CAMPS_SHOWN = 2;

export function upshotOf(record: CouncilRecord): Upshot {
  const voice = voiceOf(record);
  const camps = verdictOf(record).camps.map(({ seats, position, relation }) => ({
    who: voice.names(seats),
    position: position.text,
    leanedTo: relation === "leaned-to",
  }));
  return {
    question: matterOf(record).question,
    camps: camps.toSorted((a, b) => Number(b.leanedTo) - Number(a.leanedTo)),
  };
}

/** An inversion beside its parent. Whether the two say the same is left to the reader. */
export function contrastSections({ record, verdict, voice, room }: Card): Section[] {
  const { parent } = record.charter;
  if (parent?.relation !== "inversion" || verdict.camps.length === 0) return [];
  const shown = room.extras ? CAMPS_SHOWN : 1;
  const side = (heading: string, { question, camps }: Upshot): Section[] =>
    section(heading, [
      room.extras && clip(voice.say(question), QUESTION_CHARACTERS),
      ...camps
        .slice(0, shown)
        .map(({ who, position, leanedTo }) =>
          bullet(
            `“${voice.say(position)}” (${clip(who, room.characters)}${leanedTo ? "; the referee's lean" : ""})`,
          ),
        ),
      camps.length > shown && `And ${plural(camps.length - shown, "more camp")}.`,
    ]);
  return [
    ...side("As first asked", parent.upshot),
    ...side("Asked from the other side", upshotOf(record)),
    ...section(null, [
      room.extras && "If the two differ, the wording or chance steered the answer.",
    ]),
  ];
}
