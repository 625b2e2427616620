import { randomInt } from "node:crypto";
import { hideNames } from "../council/aliases.ts";
import { withCeiling } from "../council/ceiling.ts";
import type { Charter } from "../council/charter.ts";
import { DEFAULT_ROUNDS, MAX_ROUNDS, type Options } from "../council/options.ts";
import type { CouncilRecord } from "../council/record.ts";
import { plural, printable } from "../council/text.ts";
import { Refusal } from "../errors.ts";
import { present } from "../views/sections.ts";
import { newCouncilId } from "./ids.ts";
import { CONTEXT_CHARACTERS, QUESTION_CHARACTERS, requireWithin } from "./limits.ts";
import type { Petition } from "./petition.ts";
import { findPrecedent } from "./search.ts";
import { seatPanel } from "./seating.ts";
import type { Service } from "./service.ts";

/** 9!, the number of orders in which the largest panel can be read. */
const ORDERS = 362_880;
const CHARACTERS_PER_TOKEN = 4;
const SUMMARY_WORDS = 1_200;

export async function convene(service: Service, petition: Petition): Promise<CouncilRecord> {
  return openCouncil(service, await draftCharter(service, petition), petition.source);
}

export async function openCouncil(
  service: Service,
  charter: Charter,
  source: string,
): Promise<CouncilRecord> {
  const record = await service.store.councils.create(charter, source);
  await service.advance(record);
  if (charter.parent) await linkChild(service, charter.parent.id, record.charter.id);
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

/** Stores and spends nothing. Whatever is wrong with a petition is refused here. */
export async function draftCharter(service: Service, petition: Petition): Promise<Charter> {
  const { config } = service;
  const { asker, place, aliases, parent, options } = petition;
  const question = printable(petition.question).trim();
  requireQuestion(question);
  const matter = { question, context: petition.context };
  const {
    remarks,
    context: panelContext,
    ...panel
  } = seatPanel(await service.catalog(), config, options, matter);

  const notes = await notesFor(service, petition);
  const parts = [
    !petition.context.includes(panelContext) && panelContext,
    ...notes,
    petition.context,
  ];
  const context = printable(present(parts).join("\n\n")).trim();
  requireWithin(context, CONTEXT_CHARACTERS, "The context", "Give only the part that matters.");
  const isLong = context.length > config.contextTokens * CHARACTERS_PER_TOKEN;

  return withCeiling({
    id: newCouncilId(),
    question,
    context,
    asker,
    place,
    aliases,
    sources: present([
      ...petition.sources,
      notes.length > 0 && `With ${plural(notes.length, "team note")}`,
      isLong && "Too long to send whole, so it is summarised first",
      ...remarks,
    ]),
    parent,
    precedent: options.verdict === "none" ? null : await findPrecedent(service.store, petition),
    options,
    summaryWords: isLong ? Math.min(SUMMARY_WORDS, Math.ceil(config.contextTokens / 2)) : null,
    ...flowOf(options),
    ...panel,
    seed: randomInt(ORDERS),
    roundMs: config.roundSeconds * 1000,
    replay: false,
  });
}

function flowOf(options: Options): Pick<Charter, "flow" | "rounds" | "verdict" | "grounders"> {
  const { flow = "parallel", rounds = DEFAULT_ROUNDS[flow], verdict = "lean" } = options;
  if (!Number.isInteger(rounds) || rounds < 1 || rounds > MAX_ROUNDS) {
    throw new Refusal(`A council has 1 to ${MAX_ROUNDS} rounds, not ${rounds}.`);
  }
  return { flow, rounds, verdict, grounders: flow === "dual" && options.grounders !== false };
}

/** Less those that a parent's context has already brought along. */
async function notesFor(
  { config, store }: Service,
  { place, aliases, context }: Petition,
): Promise<string[]> {
  const notes = [
    ...config.notes.map(({ name, text }) => `Team notes, from ${name}:\n${text.trim()}`),
    ...(await store.notes.list(place)).map(({ text }) => `Team note: ${text}`),
  ];
  return notes.map((text) => hideNames(text, aliases)).filter((text) => !context.includes(text));
}

async function linkChild(service: Service, parentId: string, childId: string): Promise<void> {
  const { record } = await service.store.councils.update(parentId, ({ children }) => ({
    events: children.includes(childId) ? [] : [{ type: "followed" as const, childId }],
  }));
  await service.advance(record);
}
