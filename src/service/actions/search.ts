import type { Precedent } from "../../council/record/charter.ts";
import { decisionInForce } from "../../council/record/decisions.ts";
import type { Place } from "../../council/record/place.ts";
import { type CouncilRecord, linkTo } from "../../council/record/record.ts";
import { subjectOf } from "../../council/verdict/title.ts";
import { hasSubject } from "../../council/verdict/working-title.ts";
import { Refusal } from "../../lib/errors.ts";
import type { Hit } from "../../store/search.ts";
import type { Store } from "../../store/store.ts";
import { hideNames, restoreNames } from "../../text/aliases.ts";
import { keywordsOf, likeness, stemsOf } from "../../text/keywords.ts";
import { clip } from "../../text/text.ts";
import { dateOf } from "../../text/dates.ts";
import type { ConveneRequest } from "../convene/request.ts";
import { requireRight, scopeOf } from "../access.ts";
import type { Actor } from "../actor.ts";
import type { RecordService } from "../service.ts";

/** Half their keywords in common. */
const LIKE_ENOUGH = 0.5;
const PRECEDENT_CHARACTERS = 400;

export async function searchCouncils(
  service: RecordService,
  actor: Actor,
  text: string,
  limit: number,
): Promise<CouncilRecord[]> {
  await requireRight(service, actor, "read");
  return search(service.store, text, scopeOf(actor), limit);
}

/** Councils that have every word, or failing that any. With a place, only those of its channel. */
export async function search(
  store: Store,
  text: string,
  place: Place | null,
  limit: number,
): Promise<CouncilRecord[]> {
  if (keywordsOf(text).length === 0) {
    throw new Refusal(
      "There is nothing to search for. Name the subject, as in “what did we decide about the queue?”",
    );
  }
  let hits = await store.search.find({ text, place, needs: "every word" });
  if (hits.length === 0) hits = await store.search.find({ text, place, needs: "any word" });

  const wanted = stemsOf(text);
  const score = ({ question, decided }: Hit): number =>
    2 * stemsOf(question).intersection(wanted).size + decided;
  const best = (await withSubjects(store, hits))
    .map((hit) => ({ id: hit.id, score: score(hit) }))
    .toSorted((a, b) => b.score - a.score);
  return Promise.all(best.slice(0, limit).map(({ id }) => store.councils.load(id)));
}

/** A council whose question names no subject is compared by its title. */
function withSubjects(store: Store, hits: Hit[]): Promise<Hit[]> {
  return Promise.all(
    hits.map(async (hit) =>
      hasSubject(hit.question)
        ? hit
        : { ...hit, question: subjectOf(await store.councils.load(hit.id)) },
    ),
  );
}

/**
 * None for a follow-up or an inversion, whose referee must not learn how its parent ended, nor for
 * a question with no subject, which is like every other such question.
 */
export async function findPrecedent(
  store: Store,
  { question, place, parent, aliases }: ConveneRequest,
): Promise<Precedent | null> {
  if (parent || !hasSubject(question)) return null;
  const text = restoreNames(question, aliases);
  const hits = await store.search.find({ text, place, needs: "any word", precedents: true });
  const [best] = (await withSubjects(store, hits))
    .map((hit) => ({ id: hit.id, score: likeness(question, hit.question) }))
    .filter(({ score }) => score >= LIKE_ENOUGH)
    .toSorted((a, b) => b.score - a.score);
  const record = best && (await store.councils.load(best.id));
  const decision = record && decisionInForce(record);
  if (!record || !decision) return null;

  const earlier = record.charter;
  // The earlier council's labels would point at other people here.
  const unnamed = (words: string): string =>
    clip(
      hideNames(words, [...earlier.aliases, ...aliases]).replace(/\bPerson \d+\b/g, "someone"),
      PRECEDENT_CHARACTERS,
    );
  return {
    id: earlier.id,
    link: linkTo(record, "card"),
    question: unnamed(subjectOf(record)),
    choice: unnamed(decision.choice),
    reason: unnamed(decision.reason),
    decidedOn: dateOf(decision.at),
  };
}
