import type { Amount, Charter, Seat } from "./charter.ts";
import type {
  Closure,
  Handover,
  Decision,
  LaterWork,
  OutcomeReview,
  Question,
  Stance,
} from "./people.ts";
import type { LookUp, LookUpRequest, LookUpResult } from "./look-up.ts";
import type { CallResult, Model } from "./model.ts";
import type { Person } from "./place.ts";
import type { Turn } from "./turn.ts";
import type { Phrase } from "../../words/words.ts";

/** One paid request, stored before it is sent. */
export interface AttemptRequest {
  step: string;
  number: number;
  purpose: "first" | "retry" | "repair" | "stand-in";
  model: Model;
  prompt: string;
  /** The steps whose turns the prompt contains, in the order shown. */
  saw: string[];
  /** The statements that an older release's size cap kept out of the prompt. */
  cuts?: string[];
  /** Whether the reply's schema was sent too. */
  structured: boolean;
  worstCase: Amount;
  pastedBy?: Person;
}

export interface Attempt extends AttemptRequest {
  startedAt: number;
  /** Null while in flight. */
  endedAt: number | null;
  /** Null while in flight, and for an attempt that was lost with its process. */
  result: CallResult | null;
}

/** A person lets a guided council go on to its next phase. */
export interface EndedPause {
  /** The pause's key. */
  pause: string;
  by: Person;
  /** For every later prompt. It may be empty. */
  fact: string;
}

/** The bot's own messages about a council. A command's thread hangs from `root`, and a revisit
 * is numbered like its decision, among those made on this card. */
export type Slot =
  | "root"
  | "status"
  | "card"
  | "nudge"
  | `${"revisit" | "due" | "decided" | "handover" | "answer"}${number}`;

/** `sending` is stored first, so that a post whose outcome is unknown is looked for, not repeated. */
export type Post = (
  | { state: "sending" }
  | { state: "posted"; messageId: string; link: string }
  | { state: "refused"; problem: Phrase }
) & {
  /** How many earlier copies people have deleted. */
  deletions?: number;
};

/** One of a council's posts, the other posts that quote it, or its thread's name. */
export type ChatPart = Slot | "quotes" | "title";

/** What the chat does not yet show as the record has it. */
export interface Backlog {
  parts: ChatPart[];
  /** The platform's refusal. Null until the platform has been asked. */
  problem: Phrase | null;
  since: number;
  /** Whether the asker has heard of it. */
  isTold: boolean;
}

/** Who stops a council whose first status the platform refused. */
export const THE_BOT: Person = { id: "", name: "Council" };

/** What can happen to a council once it is convened. */
export type Event =
  | { type: "requested"; request: AttemptRequest }
  | { type: "ended"; step: string; number: number; result: CallResult | null }
  | { type: "turn"; turn: Turn }
  | { type: "look-up-begun"; request: LookUpRequest }
  /** `index` is its place among the council's look-ups. */
  | { type: "look-up-ended"; index: number; result: LookUpResult }
  | { type: "pause-ended"; endedPause: EndedPause }
  | { type: "stopped"; by: Person }
  | { type: "referee-retried"; by: Person; allowance: Amount }
  | { type: "asked"; question: Question; allowance: Amount }
  | { type: "stance"; stance: Stance }
  /** `by` is null if its time ran out. */
  | { type: "unsealed"; by: Person | null }
  | { type: "assigned"; decision: number; owner?: Person; dueOn?: string }
  | { type: "decided"; decision: Decision }
  /** Follows an `assigned` that changes the owner. Earlier releases told no owner, and stored none. */
  | { type: "handed-over"; handover: Handover }
  | { type: "done"; decision: number; by: Person }
  | { type: "closed"; closure: Closure }
  /** A review that passes to a mended decision keeps its `at`. */
  | { type: "outcome-reviewed"; review: OutcomeReview & { at?: number } }
  | { type: "followed"; childId: string; isRedo?: true }
  /** The store adds it when another council of the matter changes. */
  | { type: "carried"; state: MatterState }
  | { type: "post"; slot: Slot; post: Post }
  | { type: "backlog"; backlog: Backlog | null }
  | { type: "quoted"; ref: string }
  /** The only event that takes anything away. The store blanks all that came before it. */
  | { type: "redacted"; record: CouncilRecord };

export type Dated<T> = T & { at: number };

/** A council's charter and the events since, folded together. */
export interface CouncilRecord {
  charter: Charter;
  convenedAt: number;
  /** The number of events. */
  revision: number;
  attempts: Attempt[];
  turns: Dated<Turn>[];
  lookUps: LookUp[];
  endedPauses: Dated<EndedPause>[];
  stop: Dated<{ by: Person }> | null;
  laterWork: LaterWork[];
  stances: Dated<Stance>[];
  unsealed: Dated<{ by: Person | null }> | null;
  decisions: Dated<Decision>[];
  /** Each is a post of this council's, so a redo does not take them over. */
  handovers: Handover[];
  /** Null again once a decision follows. */
  closed: Dated<Closure> | null;
  outcomeReviews: Dated<OutcomeReview>[];
  /** The ids of its follow-ups, inversions and redos. */
  children: string[];
  /** Those of `children` that are redos, whatever came of them. */
  redos: string[];
  /** The next council of its matter, leaving out those that failed, or were stopped or forgotten. */
  redoneIn: string | null;
  posts: Partial<Record<Slot, Post>>;
  /** Other lasting posts that quote it, such as search results and files, as `Chat.remove` knows them. */
  quotingPosts: string[];
  backlog: Backlog | null;
  forgotten: Dated<{ by: Person }> | null;
}

/** What a change to another council of its matter can change in a record. */
export type MatterState = Pick<
  CouncilRecord,
  "decisions" | "stances" | "outcomeReviews" | "handovers" | "closed" | "redoneIn"
>;

export function openRecord(charter: Charter, convenedAt: number): CouncilRecord {
  return {
    charter,
    convenedAt,
    revision: 0,
    attempts: [],
    turns: [],
    lookUps: [],
    endedPauses: [],
    stop: null,
    laterWork: [],
    stances: [],
    unsealed: null,
    decisions: [],
    handovers: [],
    closed: null,
    outcomeReviews: [],
    children: [],
    redos: [],
    redoneIn: null,
    posts: {},
    quotingPosts: [],
    backlog: null,
    forgotten: null,
  };
}

export function applyEvent(record: CouncilRecord, event: Event, at: number): CouncilRecord {
  return { ...record, ...changeOf(record, event, at), revision: record.revision + 1 };
}

function changeOf(record: CouncilRecord, event: Event, at: number): Partial<CouncilRecord> {
  switch (event.type) {
    case "requested": {
      const attempt = { ...event.request, startedAt: at, endedAt: null, result: null };
      return { attempts: [...record.attempts, attempt] };
    }
    case "ended":
      return {
        attempts: record.attempts.map((attempt) =>
          attempt.step === event.step && attempt.number === event.number
            ? { ...attempt, endedAt: at, result: event.result }
            : attempt,
        ),
      };
    case "turn":
      return { turns: [...record.turns, { ...event.turn, at }] };
    case "look-up-begun": {
      const endedAt = event.request.refusal ? at : null;
      const lookUp = { ...event.request, startedAt: at, endedAt, result: null };
      return { lookUps: [...record.lookUps, lookUp] };
    }
    case "look-up-ended":
      return {
        lookUps: record.lookUps.map((it, index) =>
          index === event.index ? { ...it, endedAt: at, result: event.result } : it,
        ),
      };
    case "pause-ended":
      return { endedPauses: [...record.endedPauses, { ...event.endedPause, at }] };
    case "stopped":
      return { stop: { by: event.by, at } };
    case "referee-retried":
      return { laterWork: [...record.laterWork, { kind: "referee", allowance: event.allowance }] };
    case "asked": {
      const { question, allowance } = event;
      return { laterWork: [...record.laterWork, { kind: "question", ...question, allowance, at }] };
    }
    case "stance":
      return { stances: [...record.stances, { ...event.stance, at }] };
    case "unsealed":
      return { unsealed: { by: event.by, at } };
    case "assigned": {
      const { decision, owner, dueOn } = event;
      return {
        decisions: record.decisions.map((it, index) =>
          index === decision ? { ...it, owner, dueOn } : it,
        ),
      };
    }
    case "decided":
      return { decisions: [...record.decisions, { ...event.decision, at }], closed: null };
    case "handed-over":
      return { handovers: [...record.handovers, event.handover] };
    case "done":
      return {
        decisions: record.decisions.map((it, index) =>
          index === event.decision ? { ...it, done: { by: event.by, at } } : it,
        ),
      };
    case "closed":
      return { closed: { ...event.closure, at } };
    case "outcome-reviewed":
      return { outcomeReviews: [...record.outcomeReviews, { at, ...event.review }] };
    case "carried":
      return event.state;
    case "backlog":
      return { backlog: event.backlog };
    case "quoted":
      return { quotingPosts: [...record.quotingPosts, event.ref] };
    case "redacted":
      return event.record;
    case "followed":
      return withChild(record, event);
    case "post":
      return { posts: { ...record.posts, [event.slot]: event.post } };
  }
}

function withChild(
  { children, redos }: CouncilRecord,
  { childId, isRedo }: Extract<Event, { type: "followed" }>,
): Partial<CouncilRecord> {
  return {
    children: [...children, childId],
    ...(isRedo && { redos: [...redos, childId], redoneIn: childId }),
  };
}

export function findTurn(record: CouncilRecord, step: string): Dated<Turn> | undefined {
  return record.turns.find((turn) => turn.step === step);
}

/** The referee's latest turn that did not fail. */
export function latestRuling({
  turns,
}: CouncilRecord): Extract<Turn, { kind: "ruling" }> | undefined {
  return turns.findLast((turn) => turn.kind === "ruling");
}

export function stepAttempts(record: CouncilRecord, step: string): Attempt[] {
  return record.attempts.filter((attempt) => attempt.step === step);
}

export function inFlight(record: CouncilRecord, step: string): Attempt | undefined {
  return record.attempts.find((attempt) => attempt.step === step && attempt.endedAt === null);
}

export function linkTo(record: CouncilRecord, slot: Slot): string | null {
  const post = record.posts[slot];
  return post?.state === "posted" ? post.link : null;
}

/** No money is spent before people have seen the panel and the ceiling. A front end that
 * needs no posts shows them itself. */
export function isAnnounced({ charter, posts }: CouncilRecord): boolean {
  return (
    !charter.needsPosts || posts.status?.state === "posted" || Boolean(posts.status?.deletions)
  );
}

export function wasNeverStarted({ stop }: CouncilRecord): boolean {
  return stop?.by.id === THE_BOT.id && stop.by.name === THE_BOT.name;
}

/** The slots that have a message in the chat, or may have. */
export function sentSlots({ posts }: CouncilRecord): Slot[] {
  return (Object.keys(posts) as Slot[]).filter((slot) => posts[slot]?.state !== "refused");
}

/** The model that played a seat, or the referee's if `seat` is null. It may be a stand-in. */
export function playedBy({ turns, charter }: CouncilRecord, seat: Seat | null): Model {
  const last = turns.findLast((it) =>
    seat ? it.seat === seat.id && it.kind !== "failed" : it.kind === "ruling",
  );
  return last?.model ?? seat?.model ?? charter.referee;
}

/** The limit on each of a decision, its reason, and a note on how it turned out. */
export const DECISION_CHARACTERS = 2_000;

/** Putting it off with "Not yet" withdraws an earlier decision. */
export function decisionInForce({ decisions }: CouncilRecord): Dated<Decision> | undefined {
  const latest = decisions.at(-1);
  return latest?.kind === "not-yet" ? undefined : latest;
}

export function findOutcomeReview(
  { decisions, outcomeReviews }: CouncilRecord,
  index = decisions.length - 1,
): Dated<OutcomeReview> | undefined {
  return outcomeReviews.findLast(({ decision }) => decision === index);
}
