// How decisions and stances are carried between the councils of a matter.
import { givenIn } from "../../engine/record/matter.ts";
import type {
  Carried,
  Closure,
  Decision,
  OutcomeReview,
  Stance,
} from "../../engine/record/people.ts";
import type { CouncilRecord, Dated, Event, MatterState } from "../../engine/record/record.ts";
import { laterSteps } from "../../engine/later-work.ts";
import { councilStatus } from "../../engine/steps.ts";
import { choiceText } from "./choices.ts";

/** A decision, a stance or a closure as one council holds it. */
interface Held<T> {
  /** The same in every council. */
  key: string;
  from: string;
  holder: CouncilRecord;
  item: Dated<T>;
}

/** Whether the other councils of its matter, if it has any, must follow this change. */
export function changesMatter(before: CouncilRecord, after: CouncilRecord): boolean {
  if (after.charter.parent?.relation !== "redo" && after.children.length === 0) return false;
  return (
    before.decisions !== after.decisions ||
    before.stances !== after.stances ||
    before.outcomeReviews !== after.outcomeReviews ||
    before.closed !== after.closed ||
    isStanding(before) !== isStanding(after)
  );
}

/**
 * The event that brings `record` into line with its matter, or none if it is forgotten.
 * `matter` is oldest first. Where its councils differ, `leader`, which has just changed, is right.
 */
export function carryEvents(
  record: CouncilRecord,
  matter: CouncilRecord[],
  leader: CouncilRecord,
): Event[] {
  if (record.forgotten) return [];
  const holders = [leader, ...matter.filter((it) => it !== leader)];
  const forgotten = new Set(matter.filter((it) => it.forgotten).map(({ charter }) => charter.id));
  const isKept = ({ from }: { from: string }): boolean => !forgotten.has(from);
  const allDecisions = joined(holders.map(heldDecisions));
  const decisions = allDecisions.filter(isKept);
  const goneWords = allDecisions.filter((it) => !isKept(it)).map(decisionWords);
  const [closure] = heldClosure(holders.find((it) => !it.forgotten) ?? record);
  const indexNow = (index: number): number =>
    decisions.findIndex(({ key }) => key === heldDecisions(record)[index]?.key);
  const replaced = decisions.at(-1) === allDecisions.at(-1) ? undefined : decisions.at(-1);
  const state: MatterState = {
    decisions: decisions.map((it) => ({
      ...decisionFor(record, it),
      ...(it === replaced && { wasReplaced: true }),
    })),
    stances: joined(holders.map(heldStances))
      .filter(isKept)
      .map((it) =>
        withoutAimAt(
          goneWords,
          copyFor(record, { ...it, item: { ...it.item, camp: null } }, heldStances(record)),
        ),
      ),
    outcomeReviews: decisions.flatMap(reviewsAt),
    handovers: record.handovers.map((it) => ({ ...it, decision: indexNow(it.decision) })),
    closed: closure && isKept(closure) ? copyFor(record, closure, heldClosure(record)) : null,
    redoneIn: matter.slice(matter.indexOf(record) + 1).find(isStanding)?.charter.id ?? null,
  };
  const gone = [...heldDecisions(record), ...heldStances(record), ...heldClosure(record)].filter(
    (it) => !isKept(it),
  );
  if (gone.length === 0) return [{ type: "carried", state }];
  const since = Math.min(...gone.map(({ item }) => item.at));
  return [{ type: "redacted", record: withoutPromptsSince({ ...record, ...state }, since) }];
}

/** A redo that failed, or was stopped or forgotten, takes no council's place. */
function isStanding(record: CouncilRecord): boolean {
  return !record.stop && councilStatus(record) !== "failed";
}

function heldDecisions(holder: CouncilRecord): Held<Decision>[] {
  return holder.decisions.map((item) => held(holder, item, item.source));
}

function heldStances(holder: CouncilRecord): Held<Stance>[] {
  return holder.stances.map((item) => held(holder, item, item.key));
}

function heldClosure(holder: CouncilRecord): Held<Closure>[] {
  return holder.closed ? [held(holder, holder.closed, holder.closed.reason)] : [];
}

function held<T extends { carried?: Carried }>(
  holder: CouncilRecord,
  item: Dated<T>,
  source: string,
): Held<T> {
  const from = givenIn(holder, item);
  return { key: `${from} ${item.at} ${source}`, from, holder, item };
}

/** The first list's order stands, since clocks differ. Only lists that were never joined go by time. */
function joined<T>(lists: Held<T>[][]): Held<T>[] {
  const all = [...Map.groupBy(lists.flat(), ({ key }) => key).values()].flatMap((copies) =>
    copies.slice(0, 1),
  );
  const isOneList = lists.some(({ length }) => length === all.length);
  return isOneList ? all : all.toSorted((a, b) => a.item.at - b.item.at);
}

function decisionWords({ holder, item }: Held<Decision>): string {
  return choiceText(holder, item);
}

/** Camps, statements and people's labels mean something only in the council that they come from. */
function decisionFor(record: CouncilRecord, it: Held<Decision>): Dated<Decision> {
  const { carried: _carried, chosen: _chosen, ...shared } = it.item;
  const own = heldDecisions(record).find(({ key, item }) => key === it.key && !item.carried)?.item;
  if (!own) return { ...shared, choice: decisionWords(it), cites: [], carried: mark(record, it) };
  const { choice, cites, chosen } = own;
  return { ...shared, choice, cites, ...(chosen && { chosen }) };
}

/** A stance or a closure never changes, so a council that has it already keeps its own. */
function copyFor<T>(record: CouncilRecord, it: Held<T>, own: Held<T>[]): Dated<T> {
  return own.find(({ key }) => key === it.key)?.item ?? { ...it.item, carried: mark(record, it) };
}

function mark({ convenedAt }: CouncilRecord, { from, item }: Held<unknown>): Carried {
  return { from, isBeforeRedo: item.at <= convenedAt };
}

function reviewsAt({ holder, item }: Held<Decision>, decision: number): Dated<OutcomeReview>[] {
  return holder.outcomeReviews
    .filter((review) => holder.decisions[review.decision] === item)
    .map((review) => ({ ...review, decision }));
}

/** A stance on a forgotten decision keeps its side, but no longer quotes it. */
function withoutAimAt(goneWords: string[], stance: Dated<Stance>): Dated<Stance> {
  const { aim } = stance;
  return aim && goneWords.includes(aim.words) ? { ...stance, aim: { ...aim, words: "" } } : stance;
}

/** The prompt for a question after the card quotes the decision and people's stances. */
function withoutPromptsSince(record: CouncilRecord, since: number): CouncilRecord {
  const questions = laterSteps(record).filter(({ kind }) => kind === "question");
  const attempts = record.attempts.map((attempt) =>
    questions.some(({ key }) => key === attempt.step) && attempt.startedAt >= since
      ? { ...attempt, prompt: "(This prompt quoted a council that has been forgotten.)" }
      : attempt,
  );
  return { ...record, attempts };
}
