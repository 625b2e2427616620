import { isSameModel } from "../council/model.ts";
import { statusOf } from "../council/steps.ts";
import { clip, plural } from "../council/text.ts";
import type { Absence } from "../council/verdict.ts";
import type { Card } from "./card-room.ts";
import { link, section, smallPrint } from "./sections.ts";
import type { Section } from "./view.ts";
import { decisionHeading, modelOf, receiptText } from "./words.ts";

const REASON_CHARACTERS = 300;
const CHILDREN_SHOWN = 2;

export function headline({ record, verdict }: Card): string {
  const decision = record.decisions.at(-1);
  const call = decision && decision.kind !== "not-yet" ? "decided" : "your call";
  const { seats, replay } = record.charter;
  const isWhole = verdict.camps[0]?.seats.length === seats.length;
  const outcome = {
    "no-answer": "No answer",
    "one-opinion": "No council: one model's opinion",
    "not-compared": `Not compared · ${call}`,
    "one-camp": `Same conclusion${isWhole ? "" : " among those who answered"} · ${call}`,
    split: `Split · ${call}`,
  }[verdict.outcome];
  return replay ? `Demo replay · ${outcome}` : outcome;
}

/** One line a seat, however many rounds it missed. */
export function absenceSections({ verdict, voice }: Card): Section[] {
  const latest = new Map(verdict.absences.map((absence) => [absence.seat, absence]));
  const lines = [...latest.values()].map(
    (it) => `${voice.credits([it.seat])} ${whatHappened(it)}: ${voice.say(it.cause)}`,
  );
  return section(null, lines);
}

export function decisionSections({ record, voice, room }: Card): Section[] {
  const [latest, previous, ...earlier] = record.decisions.toReversed();
  if (!latest) return [];
  const say = (text: string): string => clip(voice.say(text), REASON_CHARACTERS);
  const more = earlier.length > 0 ? ` (and ${earlier.length} before that)` : "";
  return section(decisionHeading(latest), [
    say(latest.choice),
    latest.reason && `Why: ${say(latest.reason)}`,
    latest.revisitOn && `Revisit on ${latest.revisitOn}`,
    previous &&
      room.extras &&
      `Before, by ${say(previous.by.name)}: ${say(previous.choice)}${more}`,
  ]);
}

export function footerSections(card: Card): Section[] {
  const { record, verdict, room } = card;
  const { id, parent, replay } = record.charter;
  const disputes = verdict.map?.disputes.length ?? 0;
  const left = [
    [verdict.agreements.length + verdict.readings.length - room.agreements, "more agreement"],
    [disputes - room.disputes, "more dispute"],
  ] as const;
  const more = left.filter(([count]) => count > 0).map(([count, noun]) => plural(count, noun));
  const children = record.children.slice(-CHILDREN_SHOWN);
  return smallPrint([
    !room.extras && "Shortened to fit; … marks an excerpt. The full record has it all.",
    room.extras && more.length > 0 && `In the full record: ${more.join(" and ")}.`,
    ...castingNotes(card),
    parent && link(`Follow-up to council ${parent.id}`, parent.link),
    ...children.map((child) => `Followed up in council ${child}`),
    replay
      ? `Recorded replies, written by one model; none was called now · council ${id}`
      : `${receiptText(record)} · council ${id}`,
  ]);
}

function whatHappened({ kind, round }: Absence): string {
  if (kind === "aside") return "stepped aside";
  return round === 1 ? "is missing" : `missed round ${round}`;
}

function castingNotes({ record, verdict, voice, room }: Card): string[] {
  const { seats, referee, replay } = record.charter;
  const answered = seats.filter(({ id }) => verdict.camps.some((camp) => camp.seats.includes(id)));
  const models = answered.map((seat) => modelOf(record, seat));
  const [first] = models;
  const notes: string[] = [];

  if (first && models.length > 1 && !replay) {
    if (models.every((model) => isSameModel(model, first))) {
      notes.push(`One model (${voice.say(first.id)}) played every seat.`);
    } else if (models.every(({ family }) => family === first.family)) {
      notes.push(`Every seat was a ${voice.say(first.family)} model.`);
    }
  }
  const replaced = answered.filter((seat) => !isSameModel(modelOf(record, seat), seat.model));
  const refereed = record.turns.findLast(({ kind }) => kind === "map")?.model ?? referee;
  if (room.extras) {
    for (const seat of replaced) {
      notes.push(
        `${modelOf(record, seat).id} stood in as ${seat.name}: ${seat.model.id} was not found.`,
      );
    }
  } else if (replaced.length > 0) {
    notes.push(`Other models stood in for ${plural(replaced.length, "seat")}.`);
  }
  if (!isSameModel(refereed, referee)) {
    const failure = record.attempts.find((it) => it.step.startsWith("referee"))?.result?.failure;
    const cause = failure?.message ?? `${referee.id} gave no usable map.`;
    notes.push(voice.say(`${refereed.id} stood in as referee: ${cause}`));
  }
  const prose = record.turns.filter((turn) => turn.kind === "opening" && turn.opening.unstructured);
  if (prose.length > 0) {
    const names = voice.names(prose.flatMap(({ seat }) => seat ?? []));
    notes.push(`Unstructured: ${names} answered in prose, which code split into statements.`);
  }
  if (record.recalls.length > 0 && statusOf(record) === "running") {
    notes.push("The referee is trying again.");
  }
  return notes;
}
