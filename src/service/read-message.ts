// The reader: one light, paid call that says what a message asks for.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { configFor } from "../config/channels.ts";
import { worstCaseCost, tokensAtMost, NOTHING } from "../engine/ceiling.ts";
import { overrun } from "../engine/budget.ts";
import type { Alias, Amount } from "../engine/record/charter.ts";
import type { CallResult, Model } from "../engine/record/model.ts";
import type { Person, Place } from "../engine/record/place.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import type { Vocabulary } from "../intent/intent.ts";
import {
  checkReading,
  READER_SCHEMA,
  type ReaderInput,
  readerPrompt,
  type Reading,
} from "../intent/reader.ts";
import { Refusal } from "../lib/errors.ts";
import { SHORT_CALL_TOKENS } from "../engine/record/model.ts";
import { candidatesAt } from "../models/panel.ts";
import { modelTier } from "../models/tiers.ts";
import { READING_KEY } from "../store/charges.ts";
import { aliasesFor, hideNames, restoreNames } from "../text/aliases.ts";
import { isTimeZone } from "../text/dates.ts";
import { requireRight } from "./access.ts";
import { allowedCatalog } from "./convene/allowed-providers.ts";
import { listCaps, reserveCharge } from "./convene/budget.ts";
import { councilForReader } from "./council-for-reader.ts";
import { shortHash } from "./ids.ts";
import { cleanText } from "./secrets.ts";
import type { Actor, RecordService, Service } from "./service.ts";

/** Room for the longest message on either platform that is not a pasted document. */
const MESSAGE_CHARACTERS = 6_000;

export interface MessageToRead {
  /** One key is read once. Without a key, nothing is stored. */
  idempotencyKey?: string;
  text: string;
  mentions: Person[];
  /** The thread with which the reading is forgotten, if it is not the actor's. */
  place?: Place;
  isInThread: boolean;
  /** The council that the message is most likely about. */
  council: CouncilRecord | null;
  /** Stands in for `council` when a message is tried out with no record. */
  sampleCouncil?: ReaderInput["council"];
  vocabulary: Vocabulary;
}

export type ReaderFailure = "no-model" | "too-long" | "daily-cap" | "budget" | "failed";

/** People are in a reading by name, and its ids are those of the council `councilId`. */
export type ReaderResult =
  | { reading: Reading; councilId: string | null }
  | { reading: null; failure: ReaderFailure };

/** Why no call was made. */
class NotRead extends Refusal {
  readonly failure: ReaderFailure;

  constructor(failure: ReaderFailure) {
    super(failure);
    this.failure = failure;
  }
}

/** The result is stored before it is returned, so a message that is taken up again means the same. */
export async function readMessage(
  service: Service,
  actor: Actor,
  message: MessageToRead,
): Promise<ReaderResult> {
  await requireRight(service, actor, "read");
  const { offers } = service.store;
  const id = message.idempotencyKey && readingId(message.idempotencyKey);
  const earlier = id && (await offers.find<ReaderResult>("reading", id));
  if (earlier) return earlier;
  const result = await askReader(service, actor, message).catch((error: unknown) => {
    if (error instanceof NotRead) return { reading: null, failure: error.failure };
    throw error;
  });
  if (!id) return result;
  await offers.save("reading", id, message.place ?? actor.place, result);
  // Another process may have stored its reading first.
  return (await offers.find<ReaderResult>("reading", id)) ?? result;
}

/** For a message that has been dealt with. */
export function removeReading({ store }: RecordService, idempotencyKey: string): Promise<void> {
  return store.offers.remove(readingId(idempotencyKey));
}

function readingId(idempotencyKey: string): string {
  return shortHash(`reading:${idempotencyKey}`);
}

async function askReader(
  service: Service,
  actor: Actor,
  message: MessageToRead,
): Promise<ReaderResult> {
  if (message.text.length > MESSAGE_CHARACTERS) throw new NotRead("too-long");
  const { readerMs } = service.config.timing;
  const deadline = Date.now() + readerMs;
  const [model, { input, aliases }] = await Promise.all([
    readerModel(service, actor.place),
    readerInput(service, actor, message),
  ]);
  const prompt = readerPrompt(input);
  const worstCase = worstCaseCost(model, tokensAtMost(prompt), SHORT_CALL_TOKENS);
  const key = await reserveReading(service, actor, budgeted(model, worstCase));
  const result = await service.callModel({
    model,
    prompt,
    schema: READER_SCHEMA,
    effort: "low",
    maxOutputTokens: SHORT_CALL_TOKENS,
    timeoutMs: Math.max(0, deadline - Date.now()),
    signal: new AbortController().signal,
  });
  await service.store.charges.settle(key, budgeted(model, realCost(result, worstCase)));

  const reading = result.failure ? null : checkReading(result.raw, input);
  if (!reading) {
    const cause = result.failure?.message ?? "Its reply was not a reading.";
    service.log.info({ model: model.id, cause }, "the reader failed");
    return { reading: null, failure: "failed" };
  }
  return {
    reading: withNames(reading, aliases, message.mentions),
    councilId: message.council?.charter.id ?? null,
  };
}

/** The lightest model that the channel may use. Discovery that is still running is not waited out. */
async function readerModel(service: Service, place: Place): Promise<Model> {
  const { config } = service;
  const found = await Promise.race([
    service.catalog(),
    sleep(config.timing.readerMs, null, { ref: false }),
  ]);
  if (!found) throw new NotRead("failed");
  const catalog = allowedCatalog(found, configFor(config, place));
  const models = candidatesAt(catalog, "light");
  const model = models.find((it) => modelTier(catalog, it) === "light") ?? models[0];
  if (!model) throw new NotRead("no-model");
  return model;
}

async function readerInput(
  { config }: Service,
  actor: Actor,
  {
    text: typed,
    mentions,
    isInThread,
    vocabulary,
    council: record,
    sampleCouncil = null,
  }: MessageToRead,
): Promise<{ input: ReaderInput; aliases: Alias[] }> {
  const text = await cleanText(typed);
  const council = record ? councilForReader(record) : sampleCouncil;
  const known = (record?.charter.aliases ?? []).map(({ label: _label, id = "", ...person }) => ({
    id,
    ...person,
  }));
  const aliases = aliasesFor(
    [actor.person, ...mentions, ...known],
    [text, JSON.stringify(council)],
  );
  const own = await actor.timeZone?.();
  const timeZone = own && isTimeZone(own) ? own : configFor(config, actor.place).timeZone;
  const now = new Date();
  const date = now.toLocaleDateString("en-CA", { timeZone });
  const weekday = now.toLocaleDateString("en", { timeZone, weekday: "long" });
  const today = `${weekday}, ${date}`;
  return {
    input: { text: hideNames(text, aliases, mentions), today, isInThread, vocabulary, council },
    aliases,
  };
}

/** A mention gets its @ back, by which a council will know it for a name. */
function withNames(reading: Reading, aliases: Alias[], mentions: Person[]): Reading {
  const asTyped = aliases.map((alias) =>
    mentions.some(({ id }) => id === alias.id) ? { ...alias, name: `@${alias.name}` } : alias,
  );
  return JSON.parse(JSON.stringify(reading), (_key, value: unknown) =>
    typeof value === "string" ? restoreNames(value, asTyped) : value,
  ) as Reading;
}

/** Returns the charge's key. Each call has its own, so one that a crash cut short stays counted. */
async function reserveReading(service: Service, actor: Actor, charge: Amount): Promise<string> {
  const { place } = actor;
  const config = configFor(service.config, place);
  const key = READING_KEY + randomUUID();
  // Counted under another name, so that readings and councils each have their own cap.
  const person = { ...actor.person, id: READING_KEY + actor.person.id };
  await reserveCharge(service, { ...charge, key, place, person, fingerprint: null }, (use) => {
    if (actor.capped && use.councilsByPersonToday >= config.budget.readingsPerPersonPerDay)
      throw new NotRead("daily-cap");
    const caps = listCaps(config, use).filter(({ period }) => period !== "council");
    if (overrun(caps, charge)) throw new NotRead("budget");
  });
  return key;
}

/** A call whose cost nobody knows counts at its worst. */
function realCost({ turnedAway, usage, costUsd }: CallResult, worstCase: Amount): Amount {
  if (turnedAway) return NOTHING;
  const tokens = usage ? usage.inputTokens + usage.outputTokens : worstCase.tokens;
  return { calls: 1, tokens, usd: costUsd ?? worstCase.usd };
}

/** A budget counts dollars where the price is known, and calls and tokens where it is not. */
function budgeted({ price }: Model, amount: Amount): Amount {
  return price ? { ...NOTHING, usd: amount.usd } : amount;
}
