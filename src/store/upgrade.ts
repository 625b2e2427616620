// Earlier releases stored records in other shapes. They are brought up to date here as they are
// read, so that the rules see one shape and what is stored never changes.
import type { Amount, Charter } from "../engine/record/charter.ts";
import type { OutcomeReview } from "../engine/record/people.ts";
import type { Person } from "../engine/record/place.ts";
import {
  type CouncilRecord,
  type Dated,
  type EndedPause,
  type Event,
  openRecord,
} from "../engine/record/record.ts";
import type { Gathered, Source } from "../engine/record/source.ts";
import type { Critique, Opening, RefereeMap, Review, Turn } from "../engine/record/turn.ts";

// Charters and offered requests

/** In 0.1 the context was one text, and `sources` said what had been read. */
interface PlainContext {
  context: string;
  sources: string[];
}

/** A charter or a request, as any release may have stored it. */
export type AsStored<T extends Gathered> = T | (Omit<T, keyof Gathered> & PlainContext);
export type StoredCharter = AsStored<Charter>;

export function upgradeCharter(stored: StoredCharter): Charter {
  const defaults = { needsPosts: stored.place.platform !== "terminal" };
  return { ...defaults, ...upgradeContext<Charter>(stored) };
}

export function upgradeContext<T extends Gathered>(stored: AsStored<T>): T {
  if (!("context" in stored)) return stored;
  const { context: text, sources: remarks, ...rest } = stored;
  const sources: Source[] = text ? [{ kind: "context", name: "", link: null, text }] : [];
  return { ...rest, sources, unread: [], remarks } as Gathered as T;
}

// Events

type Passage = Omit<EndedPause, "pause"> & { gate: string };

/** A whole record, as a redaction stored it before 0.3. In 0.1 it lacked the later fields. */
type Snapshot = Pick<CouncilRecord, "convenedAt"> & {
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
    outcomeReviews: hindsights,
    quotingPosts: echoes,
  };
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
