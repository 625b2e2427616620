// What the reader is told of a council, and what the ids in its reply stand for.
import { type OpenDispute, openDisputes } from "../debate/follow-up.ts";
import { type Choice, distinctChoices } from "../debate/verdict/choices.ts";
import { computeVerdict } from "../debate/verdict/verdict.ts";
import { workingTitle } from "../debate/verdict/working-title.ts";
import { type CouncilRecord, decisionInForce, playedBy } from "../engine/record/record.ts";
import { isSealed } from "../engine/seal.ts";
import { councilStatus, hasVerdict } from "../engine/steps.ts";
import type { ReaderInput } from "../intent/reader.ts";
import { clip, oneLine } from "../text/text.ts";

const LINE_CHARACTERS = 200;

/** It has no word of any seat's until the card is up. Even the referee's title could give one away. */
export function councilForReader(record: CouncilRecord): ReaderInput["council"] {
  const status = councilStatus(record);
  if (status === "forgotten") return null;
  const line = (text: string): string => clip(oneLine(text), LINE_CHARACTERS);
  return {
    title: workingTitle(record.charter),
    state: isSealed(record) ? "sealed" : status,
    isDecided: Boolean(decisionInForce(record)),
    seats: record.charter.seats.map((seat) => ({
      id: seat.id,
      name: `${playedBy(record, seat).family} (${seat.name})`,
    })),
    choices: [...choicesById(record)].map(([id, { name, camp }]) => ({
      id,
      text: line(name),
      isShown: camp?.seats.some((seat) => seat === computeVerdict(record).best?.seat) ?? false,
    })),
    disputes: [...disputesById(record)].map(([id, { point }]) => ({ id, text: line(point) })),
  };
}

export function choicesById(record: CouncilRecord): Map<string, Choice> {
  return numbered("C", isOpen(record) ? distinctChoices(computeVerdict(record)) : []);
}

export function disputesById(record: CouncilRecord): Map<string, OpenDispute> {
  return numbered("D", isOpen(record) ? openDisputes(computeVerdict(record)) : []);
}

function isOpen(record: CouncilRecord): boolean {
  return hasVerdict(record) && !isSealed(record);
}

function numbered<T>(prefix: string, items: T[]): Map<string, T> {
  return new Map(items.map((item, index) => [`${prefix}${index + 1}`, item]));
}
