import type { CouncilRecord } from "../../engine/record/record.ts";
import { councilSubject } from "../../debate/verdict/title.ts";
import { hasSubject } from "../../debate/verdict/working-title.ts";
import { Refusal } from "../../lib/errors.ts";
import { CANDIDATES, type Hit, type Query } from "../../store/search.ts";
import type { Store } from "../../store/store.ts";
import { extractKeywords, keywordStems, likeness } from "../../text/keywords.ts";
import type { Actor, RecordService } from "../service.ts";
import { type Audience, type Found, readerFor, type Within } from "../reader.ts";

/** Half their keywords in common. */
export const LIKE_ENOUGH = 0.5;

const WORDS_TRIED_ALONE = 8;

/** Words that ask about a decision without naming it. An apostrophe splits a word in two. */
const ASKING_WORDS = new Set(
  `again ago aren choose chose council councils decide decided decision decisions didn doesn don
   ever go going haven instead isn just ll pick picked re still t use used using ve wasn went weren
   won yet entschieden beschlossen decidimos decidido decidiu 決め 決定 决定 결정 결정했나요`.split(
    /\s+/,
  ),
);

interface Wanted {
  limit: number;
  onlyDecided?: boolean;
}

export async function searchCouncils(
  service: RecordService,
  actor: Actor,
  text: string,
  { audience, ...wanted }: Wanted & { audience?: Audience },
): Promise<Found> {
  const reader = await readerFor(service, actor, audience);
  const records = await search(service.store, text, reader.within, wanted);
  return { records, isPartial: reader.isPartial };
}

/**
 * Councils that have every word, or failing that any. Those that match only by their threads come
 * after the others.
 */
export async function search(
  store: Store,
  text: string,
  within: Within,
  { limit, onlyDecided }: Wanted,
): Promise<CouncilRecord[]> {
  if (extractKeywords(text).length === 0) {
    throw new Refusal(
      "There is nothing to search for. Name the subject, as in “what did we decide about the queue?”",
    );
  }
  const subject = subjectIn(text) || text;
  const ids = new Set<string>();
  for (const needs of ["every word", "any word"] as const) {
    for (const among of ["conclusions", "threads"] as const) {
      if (ids.size >= limit) break;
      const hits = await ranked(store, within, { text: subject, needs, among, onlyDecided });
      for (const { id } of hits) ids.add(id);
    }
    if (ids.size > 0) break;
  }
  return Promise.all([...ids].slice(0, limit).map((id) => store.councils.load(id)));
}

/** Nobody asked for a search, so one word in common, or a mention in a thread, is not enough. */
export async function findDecisionOn(
  service: RecordService,
  actor: Actor,
  question: string,
  audience: Audience,
): Promise<CouncilRecord | undefined> {
  const { store } = service;
  const { within } = await readerFor(service, actor, audience);
  const text = subjectIn(question);
  if (!text) return undefined;
  const find = (needs: Query["needs"], among: Query["among"]): Promise<Hit[]> =>
    ranked(store, within, { text, needs, among, onlyDecided: true });
  const best =
    (await find("every word", "conclusions"))[0] ??
    (await find("any word", "questions")).find((it) => likeness(text, it.question) >= LIKE_ENOUGH);
  return best && store.councils.load(best.id);
}

export function subjectIn(text: string): string {
  return extractKeywords(text)
    .filter((word) => !ASKING_WORDS.has(word))
    .join(" ");
}

/** A word counts for less the more of the hits have it, so no language's common words decide the order. */
async function ranked(store: Store, within: Within, query: Omit<Query, "scope">): Promise<Hit[]> {
  const wanted = keywordStems(query.text);
  const hits = await withSubjects(store, await candidates(store, within, query));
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
async function candidates(
  store: Store,
  within: Within,
  query: Omit<Query, "scope">,
): Promise<Hit[]> {
  const find = (text: string): Promise<Hit[]> =>
    within((scope) => store.search.find({ ...query, text, scope }));
  const hits = await find(query.text);
  if (query.needs === "every word" || hits.length < CANDIDATES) return hits;
  const byWord = await Promise.all(
    extractKeywords(query.text).slice(0, WORDS_TRIED_ALONE).map(find),
  );
  const rarer = byWord.filter(({ length }) => length < CANDIDATES).flat();
  return [...new Map([...rarer, ...hits].map((hit) => [hit.id, hit])).values()];
}

/** A council whose question names no subject is compared by its title. */
export function withSubjects(store: Store, hits: Hit[]): Promise<Hit[]> {
  return Promise.all(
    hits.map(async (hit) =>
      hasSubject(hit.question)
        ? hit
        : { ...hit, question: councilSubject(await store.councils.load(hit.id)) },
    ),
  );
}
