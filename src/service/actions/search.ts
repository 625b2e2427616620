import type { Alias } from "../../engine/record/charter.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import { councilSubject } from "../../debate/verdict/title.ts";
import { hasSubject } from "../../debate/verdict/working-title.ts";
import { Refusal } from "../../lib/errors.ts";
import { CANDIDATES, type Hit, type Query } from "../../store/search.ts";
import type { Scope } from "../../store/scope.ts";
import type { Store } from "../../store/store.ts";
import { restoreNames } from "../../text/aliases.ts";
import { extractKeywords, keywordStems, likeness } from "../../text/keywords.ts";
import type { Actor, RecordService } from "../service.ts";
import { type Audience, type Found, readableBy, type Within } from "../readable.ts";
import { councilsInThread } from "./read.ts";
import { t } from "../../words/words.ts";

/** Half their keywords in common. */
const LIKE_ENOUGH = 0.5;

const WORDS_TRIED_ALONE = 8;
/** 120 pairs. */
const WORDS_PAIRED = 16;

const DECIDING_WORDS = new Set(
  `decide decided decision decisions entschieden beschlossen decidimos decidido decidiu
   決め 決定 决定 결정 결정했나요`.split(/\s+/),
);

/** Words that ask about a decision without naming it. An apostrophe splits a word in two. */
const ASKING_WORDS = new Set(
  `again ago aren choose chose council councils didn doesn don ever go going haven instead isn just
   ll pick picked re still t use used using ve wasn went weren won yet`.split(/\s+/),
).union(DECIDING_WORDS);

interface Wanted {
  limit: number;
  onlyDecided?: boolean;
  /** Other words for the subject. */
  alsoCalled?: string[] | undefined;
}

export async function searchCouncils(
  service: RecordService,
  actor: Actor,
  text: string,
  { audience, ...wanted }: Wanted & { audience?: Audience },
): Promise<Found> {
  const { within } = await readableBy(service, actor, audience);
  const isPartial = !(await service.store.reindexer.catchUp());
  return { records: await search(service.store, text, within, wanted), isPartial };
}

/**
 * Councils that have every word, and then those that go by another name. If none has every word,
 * those that have any take turns with the other names, so that a common word crowds none of them out.
 */
export async function search(
  store: Store,
  text: string,
  within: Within,
  { limit, onlyDecided, alsoCalled = [] }: Wanted,
): Promise<CouncilRecord[]> {
  const keywords = searchedWords(text);
  if (keywords.length === 0) {
    throw new Refusal(
      t(
        "There is nothing to search for. Name the subject, as in “what did we decide about the queue?”",
      ),
    );
  }
  const distinct = (hits: Hit[]): Promise<Hit[]> => onePerMatter(store, hits, limit);
  const hits = await within(async (scope) => {
    /** Those that match only by their threads come after the others. */
    const find = async (anyOf: string[][]): Promise<Hit[]> => {
      const query = { anyOf, scope, onlyDecided };
      const best = await distinct(await ranked(store, { ...query, among: "conclusions" }));
      if (best.length >= limit) return best;
      return distinct([...best, ...(await ranked(store, { ...query, among: "threads" }))]);
    };
    const whole = await find([keywords]);
    if (whole.length >= limit) return whole;
    const renamed = await find(alsoCalled.map(extractKeywords));
    if (whole.length > 0 || keywords.length === 1) return distinct([...whole, ...renamed]);
    return distinct(alternate(await find(keywords.map((it) => [it])), renamed));
  }, limit);
  return Promise.all(hits.slice(0, limit).map(({ id }) => store.councils.load(id)));
}

/**
 * Nobody asked for a search, so one word in common, or a mention in a thread, is not enough.
 * Where nothing matches, it costs two queries and no call to the platform.
 */
export async function findDecisionOn(
  service: RecordService,
  actor: Actor,
  question: string,
  audience: Audience,
  isWanted: (hit: Hit) => boolean = () => true,
): Promise<CouncilRecord | undefined> {
  const { store } = service;
  const { within } = await readableBy(service, actor, audience);
  const subject = subjectIn(question);
  if (!subject) return undefined;
  const [best] = await within(async (scope) => {
    const anyOf = [extractKeywords(subject)];
    const whole = await ranked(store, { anyOf, scope, among: "conclusions", onlyDecided: true });
    return [...whole, ...(await decidedAlike(store, subject, scope))].filter(isWanted);
  }, 1);
  return best && currentCouncil(store, best.id);
}

/** The decided councils whose questions are like this one, the most alike first. */
export async function decidedAlike(
  store: Store,
  question: string,
  scope: Scope,
  aliases: Alias[] = [],
): Promise<Hit[]> {
  // The index has people's names, and a stored question has their labels.
  const keywords = extractKeywords(restoreNames(question, aliases)).slice(0, WORDS_PAIRED);
  // One word in common is no likeness, so the index is asked for pairs.
  const anyOf = keywords.flatMap((first, at) => keywords.slice(at + 1).map((it) => [first, it]));
  const hits = await store.search.find({ anyOf, scope, among: "questions", onlyDecided: true });
  return (await withSubjects(store, hits))
    .map((hit) => ({ hit, score: likeness(question, hit.question) }))
    .filter(({ score }) => score >= LIKE_ENOUGH)
    .toSorted((a, b) => b.score - a.score)
    .map(({ hit }) => hit);
}

/** Stricter than an empty `subjectIn`, since "Go" may be a subject. */
export function asksOnlyWhatWasDecided(text: string): boolean {
  return extractKeywords(text).every((word) => DECIDING_WORDS.has(word));
}

/** One council for each matter of the actor's thread, the decided ones first. */
export async function mattersInThread(
  service: RecordService,
  actor: Actor,
): Promise<CouncilRecord[]> {
  const inThread = await councilsInThread(service, actor);
  const current = await Promise.all(
    inThread.map(({ charter }) => currentCouncil(service.store, charter.id)),
  );
  return [...new Map(current.map((it) => [it.charter.id, it])).values()].toSorted(
    (a, b) => Number(b.decisions.length > 0) - Number(a.decisions.length > 0),
  );
}

export function searchedWords(text: string): string[] {
  return extractKeywords(subjectIn(text) || text);
}

export function subjectIn(text: string): string {
  return extractKeywords(text)
    .filter((word) => !ASKING_WORDS.has(word))
    .join(" ");
}

function alternate(first: Hit[], second: Hit[]): Hit[] {
  const paired = first.flatMap((hit, at) => [hit, ...second.slice(at, at + 1)]);
  return [...paired, ...second.slice(first.length)];
}

/** Makes the first `count` hits stand for different matters. The rest are not read. */
async function onePerMatter(store: Store, hits: Hit[], count: number): Promise<Hit[]> {
  const first = new Map<string, Hit>();
  for (const [at, hit] of hits.entries()) {
    if (first.size === count) return [...first.values(), ...hits.slice(at)];
    const { id } = (await currentCouncil(store, hit.id)).charter;
    first.set(id, { ...hit, id });
  }
  return [...first.values()];
}

/** The last redo stands for its matter. It is reached from the first council, so that a redo that failed is passed over. */
async function currentCouncil({ councils }: Store, id: string): Promise<CouncilRecord> {
  const found = await councils.load(id);
  let record = (await councils.matter(found)).find(({ forgotten }) => !forgotten) ?? found;
  while (record.redoneIn) record = await councils.load(record.redoneIn);
  return record;
}

/** A word counts for less the more of the hits have it, so no language's common words decide the order. */
async function ranked(store: Store, query: Query): Promise<Hit[]> {
  const wanted = keywordStems(query.anyOf.flat().join(" "));
  const hits = await withSubjects(store, await candidates(store, query));
  const matches = hits.map((hit) => ({
    hit,
    stems: [...keywordStems(hit.question).intersection(wanted)],
  }));
  const uses = Map.groupBy(
    matches.flatMap(({ stems }) => stems),
    (stem) => stem,
  );
  return matches
    .map(({ hit, stems }) => ({
      hit,
      score: stems.toSorted().reduce((sum, stem) => sum + 1 / (uses.get(stem)?.length ?? 1), 0),
    }))
    .toSorted((a, b) => b.score - a.score || b.hit.decided - a.hit.decided)
    .map(({ hit }) => hit);
}

/** Where common words alone fill the list, the councils that have a rarer word are added to it. */
async function candidates(store: Store, query: Query): Promise<Hit[]> {
  const hits = await store.search.find(query);
  if (query.anyOf.length === 1 || hits.length < CANDIDATES) return hits;
  const byWord = await Promise.all(
    query.anyOf
      .slice(0, WORDS_TRIED_ALONE)
      .map((it) => store.search.find({ ...query, anyOf: [it] })),
  );
  const rarer = byWord.filter(({ length }) => length < CANDIDATES).flat();
  return [...new Map([...rarer, ...hits].map((hit) => [hit.id, hit])).values()];
}

/** A council whose question names no subject is compared by its title. */
function withSubjects(store: Store, hits: Hit[]): Promise<Hit[]> {
  return Promise.all(
    hits.map(async (hit) =>
      hasSubject(hit.question)
        ? hit
        : { ...hit, question: councilSubject(await store.councils.load(hit.id)) },
    ),
  );
}
