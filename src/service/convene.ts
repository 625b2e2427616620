import { randomInt } from "node:crypto";
import { withCeiling } from "../council/ceiling.ts";
import type { Alias, Charter, Matter, Parent } from "../council/charter.ts";
import type { Person, Place } from "../council/place.ts";
import type { CouncilRecord } from "../council/record.ts";
import { printable } from "../council/text.ts";
import { Refusal } from "../errors.ts";
import { newCouncilId } from "./ids.ts";
import { CONTEXT_CHARACTERS, QUESTION_CHARACTERS, requireWithin } from "./limits.ts";
import { seatPanel } from "./seating.ts";
import type { Service } from "./service.ts";

/** Who asks, where, and by which message or submission. One source convenes one council. */
export interface Origin {
  source: string;
  asker: Person;
  place: Place;
}

export interface Material extends Matter {
  aliases: Alias[];
  sources: string[];
}

export type Petition = Origin & Material & { parent: Parent | null };

const DEFAULT_ROUNDS = 2;
/** 9!, the number of orders in which the largest panel can be read. */
const ORDERS = 362_880;

export async function convene(service: Service, petition: Petition): Promise<CouncilRecord> {
  const charter = await draftCharter(service, petition);
  const record = await service.store.councils.create(charter, petition.source);
  await service.advance(record);
  return record;
}

export function requireQuestion(question: string): void {
  if (!/[\p{L}\p{N}]/u.test(question)) {
    throw new Refusal(
      "There is no question to put to the council. Add one, as in “convene a council: should we build or buy?”",
    );
  }
  requireWithin(question, QUESTION_CHARACTERS, "The question", "Give the background as context.");
}

async function draftCharter(service: Service, petition: Petition): Promise<Charter> {
  const { asker, place, aliases, sources, parent } = petition;
  const question = printable(petition.question).trim();
  const context = printable(petition.context).trim();
  requireQuestion(question);
  requireWithin(context, CONTEXT_CHARACTERS, "The context", "Give only the part that matters.");
  return withCeiling({
    id: newCouncilId(),
    question,
    context,
    asker,
    place,
    aliases,
    sources,
    parent,
    ...seatPanel(await service.catalog(), service.config),
    rounds: DEFAULT_ROUNDS,
    seed: randomInt(ORDERS),
    roundMs: service.config.roundSeconds * 1000,
    replay: false,
  });
}
