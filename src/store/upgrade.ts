// Earlier releases stored records in other shapes. They are brought up to date here as they are
// read, so that the rules see one shape and what is stored never changes.
import { aimOf } from "../debate/verdict/aim.ts";
import { type Choice, decisionChoices } from "../debate/verdict/choices.ts";
import { computeVerdict } from "../debate/verdict/verdict.ts";
import type { Amount, Charter } from "../engine/record/charter.ts";
import type { Decision, OutcomeReview } from "../engine/record/people.ts";
import type { Person } from "../engine/record/place.ts";
import {
  type Backlog,
  type CouncilRecord,
  type Dated,
  type EndedPause,
  type Event,
  openRecord,
  type Post,
} from "../engine/record/record.ts";
import type { Gathered, Source, Span } from "../engine/record/source.ts";
import type { Critique, Opening, RefereeMap, Review, Turn } from "../engine/record/turn.ts";
import { hasCard } from "../engine/steps.ts";
import { ownEnglish, type Phrase, verbatim } from "../words/words.ts";

// Charters and offered requests

/** In 0.1 the context was one text, and `sources` said what had been read. */
interface PlainContext {
  context: string;
  sources: string[];
}

/** A charter or a request, as any release may have stored it. */
export type AsStored<T extends Gathered> = T | (Omit<T, keyof Gathered> & PlainContext);

type AddedField = "needsPosts" | "effort" | "replyTokens";
type PartialCharter = Omit<Charter, AddedField> & Partial<Pick<Charter, AddedField>>;
export type StoredCharter = AsStored<PartialCharter>;

/** Before charters had an effort, the limit was an opening's, and critiques and maps got more. */
const LIMITS_WITHOUT_EFFORT = { effort: "low", tokensPerAnswerRead: 400 } as const;
const FIRST_RELEASE_REPLY_TOKENS = 3_500;

export function upgradeCharter(stored: StoredCharter): Charter {
  const { needsPosts, effort, replyTokens, ...charter } = upgradeContext<PartialCharter>(stored);
  return {
    ...charter,
    // Earlier releases spoke only English.
    ...(charter.isLanguageSet === undefined && { language: charter.language ?? "en" }),
    warnings: charter.warnings.map(toPhrase),
    ...(effort ? { effort } : LIMITS_WITHOUT_EFFORT),
    needsPosts: needsPosts ?? charter.place.platform !== "terminal",
    replyTokens: replyTokens ?? FIRST_RELEASE_REPLY_TOKENS,
    sources: charter.sources.map((it) => (it.kind === "context" ? withSpans(it) : it)),
  };
}

/** Earlier releases stored English sentences where there are now phrases. */
function toPhrase(stored: Phrase | string): Phrase {
  return typeof stored === "string" ? verbatim(stored) : stored;
}

/** A failure's sentence may name a setting, which a channel is not shown. */
function toCause(stored: Phrase | string): Phrase {
  return typeof stored === "string" ? ownEnglish(stored) : stored;
}

export function upgradeContext<T extends Gathered & { remarks?: Phrase[] }>(
  stored: AsStored<T>,
): T {
  const gathered = withSources(stored);
  const { remarks, unread } = gathered;
  return {
    ...gathered,
    ...(remarks && { remarks: remarks.map(toPhrase) }),
    unread: unread.map((it) => (it.detail ? { ...it, detail: toPhrase(it.detail) } : it)),
  };
}

function withSources<T extends Gathered>(stored: AsStored<T>): T {
  if (!("context" in stored)) return stored;
  const { context: text, sources: remarks, ...rest } = stored;
  const sources: Source[] = text
    ? [withSpans({ kind: "context", name: "", link: null, text })]
    : [];
  return { ...rest, sources, unread: [], remarks } as Gathered as T;
}

const NOTES = /^[^]*?^(?:Thread so far:\n|(?=Attached, ))/m;
const THREAD = /(?:^|\n)Thread so far:\n([^]*?)(?:\n\nAttached, |$)/d;
const ENTRY_LABEL = /^(?:Person \d+|Someone): (?:\(a file\)$)?|^Attached, /;

/** A plain context has the notes, then the thread, then the files. An entry's later lines are indented. */
function withSpans(source: Source): Source {
  const { text } = source;
  const entries: Span[] = [];
  let start = NOTES.exec(text)?.[0].length ?? 0;
  for (const entry of text.slice(start).split(/\n(?! )/)) {
    const label = ENTRY_LABEL.exec(entry)?.[0] ?? "";
    entries.push([start + label.length, start + entry.length]);
    start += entry.length + 1;
  }
  return { ...source, spans: { thread: THREAD.exec(text)?.indices?.[1] ?? null, entries } };
}

// Events

type Passage = Omit<EndedPause, "pause"> & { gate: string };

/** A whole record, as a redaction stored it before 0.3. In 0.1 it lacked the later fields. */
type Snapshot = Pick<CouncilRecord, "convenedAt" | "posts"> & {
  backlog?: Backlog | null;
  charter: StoredCharter;
  turns: Dated<StoredTurn>[];
  passages: Dated<Passage>[];
  hindsights: Dated<OutcomeReview>[];
  echoes: string[];
  /** The only later work in 0.1: the allowance of each retry of the referee. */
  recalls?: Amount[];
};

export type StoredEvent =
  | Event
  | { type: "turn"; turn: StoredTurn }
  | { type: "passed"; passage: Passage }
  | { type: "referee-recalled"; by: Person; allowance: Amount }
  | { type: "reviewed"; hindsight: OutcomeReview }
  | { type: "echoed"; ref: string }
  | { type: "redacted"; record: Snapshot };

export function upgradeEvent(event: StoredEvent): Event {
  switch (event.type) {
    case "turn":
      return { ...event, turn: upgradeTurn(event.turn) };
    case "post":
      return { ...event, post: upgradePost(event.post) };
    case "backlog":
      return { ...event, backlog: upgradeBacklog(event.backlog) };
    case "passed":
      return { type: "pause-ended", endedPause: upgradePassage(event.passage) };
    case "referee-recalled":
      return { ...event, type: "referee-retried" };
    case "reviewed":
      return { type: "outcome-reviewed", review: event.hindsight };
    case "echoed":
      return { ...event, type: "quoted" };
    case "redacted": {
      const { record } = event;
      return { ...event, record: "passages" in record ? upgradeSnapshot(record) : record };
    }
    default:
      return event;
  }
}

function upgradePost(post: Post): Post {
  return post.state === "refused" ? { ...post, problem: toCause(post.problem) } : post;
}

function upgradeBacklog(backlog: Backlog | null): Backlog | null {
  if (!backlog || backlog.problem === null) return backlog;
  return { ...backlog, problem: toCause(backlog.problem) };
}

function upgradePassage({ gate, by, fact }: Passage): EndedPause {
  return { pause: gate, by, fact };
}

function upgradeSnapshot(snapshot: Snapshot): CouncilRecord {
  const { passages, hindsights, echoes, recalls = [], ...rest } = snapshot;
  const charter = upgradeCharter(rest.charter);
  return {
    ...openRecord(charter, rest.convenedAt),
    laterWork: recalls.map((allowance) => ({ kind: "referee", allowance })),
    ...rest,
    charter,
    turns: rest.turns.map((turn) => ({ ...upgradeTurn(turn), at: turn.at })),
    endedPauses: passages.map((passage) => ({ ...upgradePassage(passage), at: passage.at })),
    posts: Object.fromEntries(
      Object.entries(rest.posts).map(([slot, post]) => [
        slot,
        post && { ...post, ...upgradePost(post) },
      ]),
    ),
    backlog: upgradeBacklog(rest.backlog ?? null),
    outcomeReviews: hindsights,
    quotingPosts: echoes,
  };
}

// Decisions

/** A decision in 0.1 held only words. What they name depends on the verdict, so this takes a whole record. */
export function upgradeDecisions(record: CouncilRecord): CouncilRecord {
  if (!record.decisions.some(isOnlyWords)) return record;
  const choices = decisionChoices(computeVerdict(record));
  const decisions = record.decisions.map((decision) => {
    const choice = isOnlyWords(decision) && choiceNamed(decision.choice, choices);
    if (!choice) return decision;
    return { ...decision, chosen: choice.camp ? { camp: choice.camp.id } : { path: choice.name } };
  });
  return { ...record, decisions };
}

function isOnlyWords({ kind, chosen, carried }: Decision): boolean {
  return kind === "path" && !chosen && !carried;
}

/** The words are a path's name or a camp's position, and perhaps a remark in brackets. */
function choiceNamed(words: string, choices: Choice[]): Choice | undefined {
  const [longest] = choices
    .flatMap((choice) =>
      [choice.name, choice.path?.name, choice.camp?.position.text]
        .filter((name) => name !== undefined)
        .map((name) => ({ choice, name })),
    )
    .filter(({ name }) => words === name || (words.startsWith(`${name} (`) && words.endsWith(")")))
    .toSorted((a, b) => b.name.length - a.name.length);
  return longest?.choice;
}

// Stances

/** Before 0.3 a stance had no aim. It gets that of the record as it stood at the time. */
export function upgradeStances(record: CouncilRecord): CouncilRecord {
  if (record.stances.every(({ aim }) => aim !== undefined)) return record;
  const stances = record.stances.map((stance) => {
    if (stance.aim !== undefined) return stance;
    const cameBefore = ({ at }: { at: number }): boolean => at <= stance.at;
    const asItStood = {
      ...record,
      turns: record.turns.filter(cameBefore),
      decisions: record.decisions.filter(cameBefore),
      unsealed: record.unsealed && cameBefore(record.unsealed) ? record.unsealed : null,
    };
    if (hasCard(asItStood)) return { ...stance, aim: aimOf(asItStood, stance) };
    // One that was given before the card was then held against its answer, and stays an objection.
    const aim = aimOf({ ...record, decisions: [] }, stance);
    return { ...stance, aim: aim?.side === "against" ? aim : null };
  });
  return { ...record, stances };
}

// Turns

type TurnHead = Pick<Turn, "step" | "seat" | "round" | "model">;
type Outline = Omit<Opening, "answer" | "lines"> & { claims: string[] };
type OutlineReview = Omit<Review, "missed"> & { missed: string };
type StoredTurn =
  | Turn
  | (TurnHead & { kind: "opening"; opening: Outline })
  | (TurnHead & {
      kind: "critique";
      critique: Omit<Critique, "reviews"> & { reviews: OutlineReview[] };
    })
  | (TurnHead & { kind: "map"; map: RefereeMap & { title?: string } });

function upgradeTurn(turn: StoredTurn): Turn {
  switch (turn.kind) {
    case "opening":
      return { ...turn, opening: "claims" in turn.opening ? asAnswer(turn.opening) : turn.opening };
    case "critique": {
      const reviews = turn.critique.reviews.map((it) => ({ ...it, missed: [it.missed].flat() }));
      return { ...turn, critique: { ...turn.critique, reviews } };
    }
    case "failed":
      return { ...turn, cause: toCause(turn.cause) };
    case "map":
      return { ...turn, kind: "ruling", title: turn.map.title ?? "", best: null, add: [] };
    default:
      return turn;
  }
}

/** Each claim becomes a line, so every statement keeps its id. */
function asAnswer({ claims, ...outline }: Outline): Opening {
  return {
    ...outline,
    isOutline: true,
    answer: claims.map((claim) => `- ${claim}`).join("\n"),
    lines: claims.map((text) => ({ kind: "item", text })),
  };
}
