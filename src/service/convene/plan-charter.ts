import { randomInt } from "node:crypto";
import { configFor } from "../../config/channels.ts";
import { hideNames } from "../../text/aliases.ts";
import { withCeiling } from "../../council/cost/ceiling.ts";
import type { Charter } from "../../council/record/charter.ts";
import { DEFAULT_ROUNDS, MAX_ROUNDS, type Options } from "../../council/record/options.ts";
import { plural, printable } from "../../text/text.ts";
import { Refusal } from "../../lib/errors.ts";
import { newCouncilId } from "../ids.ts";
import { CONTEXT_CHARACTERS, requireQuestion, requireWithin } from "../limits.ts";
import type { ConveneRequest, AdmittedRequest } from "./request.ts";
import { allowedCatalog, requireAllowedModels } from "./allowed-providers.ts";
import { findPrecedent } from "../actions/search.ts";
import { type Seating, seatPanel } from "./seating/seating.ts";
import { MASK, maskSecrets } from "../secrets.ts";
import type { Service } from "../service.ts";

/** Gives the charter that a request would have under some options, or refuses them. */
export type CharterPlanner = (options: Options) => Charter;

/** No panel can be made of these options and models. */
export class Unseatable extends Refusal {}

/** 9!, the number of orders in which the largest panel can be read. */
const ORDERS = 362_880;
const CHARACTERS_PER_TOKEN = 4;
const SUMMARY_WORDS = 1_200;

/** Stores and spends nothing. */
export async function plannerFor(
  service: Service,
  request: AdmittedRequest,
): Promise<CharterPlanner> {
  const { asker, place, aliases, parent } = request;
  const config = configFor(service.config, place);
  requireQuestion(printable(request.question).trim());
  requireWithin(
    request.context,
    CONTEXT_CHARACTERS,
    "The context",
    "Give only the part that matters.",
  );
  const question = await clean(request.question);
  const given = await clean(request.context);
  const notes = (await notesFor(service, request)).filter((note) => !given.includes(note));
  const precedent = await findPrecedent(service.store, request);
  const catalog = allowedCatalog(await service.catalog(), config);

  return (options) => {
    const {
      remarks,
      context: panelContext,
      ...panel
    } = seat(catalog, config, options, { question, context: given });
    const parts = [given.includes(panelContext) ? "" : panelContext, ...notes, given];
    const context = parts.filter(Boolean).join("\n\n");
    requireWithin(
      context,
      CONTEXT_CHARACTERS,
      "The context with the team's notes",
      "Give only the part that matters.",
    );
    const isLong = context.length > config.contextTokens * CHARACTERS_PER_TOKEN;
    const secrets = (question + context).split(MASK).length - 1;
    const charter = withCeiling({
      id: newCouncilId(),
      question,
      context,
      asker,
      place,
      needsPosts: request.needsPosts,
      aliases,
      sources: [
        ...request.sources,
        notes.length > 0 ? `With ${plural(notes.length, "team note")}` : "",
        isLong ? "Too long to send whole, so it is summarised first" : "",
        ...remarks,
      ].filter(Boolean),
      warnings:
        secrets > 0
          ? [
              `Masked ${plural(secrets, "secret")} before sending or storing. Rotate any that is real.`,
            ]
          : [],
      parent,
      precedent: options.verdict === "none" ? null : precedent,
      options,
      summaryWords: isLong ? Math.min(SUMMARY_WORDS, Math.ceil(config.contextTokens / 2)) : null,
      ...flowOf(options),
      ...panel,
      seed: randomInt(ORDERS),
      roundMs: config.roundSeconds * 1000,
      replay: false,
    });
    requireAllowedModels(charter, config);
    return charter;
  };
}

function seat(...wanted: Parameters<typeof seatPanel>): Seating {
  try {
    return seatPanel(...wanted);
  } catch (error) {
    throw error instanceof Refusal ? new Unseatable(error.message) : error;
  }
}

function clean(text: string): Promise<string> {
  return maskSecrets(printable(text).trim());
}

function flowOf(options: Options): Pick<Charter, "flow" | "rounds" | "verdict" | "grounders"> {
  const { flow = "parallel", rounds = DEFAULT_ROUNDS[flow], verdict = "lean" } = options;
  if (!Number.isInteger(rounds) || rounds < 1 || rounds > MAX_ROUNDS) {
    throw new Refusal(`A council has 1 to ${MAX_ROUNDS} rounds, not ${rounds}.`);
  }
  return { flow, rounds, verdict, grounders: flow === "dual" && options.grounders !== false };
}

async function notesFor(
  { config, store }: Service,
  { place, aliases }: ConveneRequest,
): Promise<string[]> {
  const notes = [
    ...config.notes.map(({ name, text }) => `Team notes, from ${name}:\n${text}`),
    ...(await store.notes.list(place)).map(({ text }) => `Team note: ${text}`),
  ];
  return Promise.all(notes.map((text) => clean(hideNames(text, aliases))));
}
