import type { Generated, Kysely } from "kysely";
import type { TrackRecord } from "../debate/verdict/track-record.ts";

// Times are milliseconds since 1970. JSON is kept as text, which holds NUL and keeps key order.

export interface Tables {
  /** The charter, and what is needed to find a council without reading its events. */
  councils: {
    /** Its key in the search index. */
    seq: Generated<number>;
    id: string;
    /** The message or submission that convened it. Unique, so that it convenes only one. */
    source: string;
    /** As `channelKey` gives it. */
    channel: string;
    thread: string;
    flow: string;
    replay: number;
    question: string;
    charter: string;
    convened_at: number;
    status: string;
    /** The record's revision when this row was last written. */
    revision: number;
    /** When the reconciler should look at it. Null once nothing is left to do. */
    wake_at: number | null;
    course: string | null;
    decided: Generated<number>;
    followed_lean: number | null;
    result: string | null;
    /** Null once someone has said how the decision turned out. */
    revisit_on: string | null;
    precedent: string | null;
    parent: string | null;
    needs_decision: Generated<number>;
    /** A person's id. */
    waits_for: string | null;
    /** Null once someone has said how the decision turned out. */
    due_on: string | null;
    decided_at: number | null;
  };
  /** One row. Councils up to this `seq` were indexed by an older release. */
  reindex: { up_to: number };
  charges: {
    key: string;
    channel: string;
    person: string | null;
    fingerprint: string | null;
    usd: number;
    calls: number;
    tokens: number;
    at: number;
  };
  spend: {
    council_id: string;
    model: string;
    calls: number;
    tokens: number;
    usd: number;
    unpriced_calls: number;
  };
  track_records: TrackRecord & { council_id: string };
  /** Events that were appended together, numbered by the first. */
  events: { council_id: string; number: number; at: number; batch: string };
  leases: { key: string; owner: string; expires_at: number };
  /** `message` is emptied once it has been dealt with; the key stays, to recognise a repeat. */
  inbox: {
    key: string;
    platform: string;
    message: string | null;
    received_at: number;
    claimed_at: number;
  };
  /** `told` lists people's ids. `due_at` is null once every administrator there has been told. */
  alerts: {
    key: string;
    platform: string;
    alert: string;
    told: string;
    raised_at: number;
    due_at: number | null;
    ends_at: number;
  };
  cursors: { key: string; at: number };
  offers: { id: string; kind: OfferKind; thread: string; offer: string; made_at: number };
  notes: { source: string; channel: string; text: string; author: string; noted_at: number };
  images: {
    council_id: string;
    step: string;
    media_type: string;
    base64: string;
    saved_at: number;
  };
  schema_version: { id: number; version: number };
}

/**
 * A request that waits to be started, a convene form as it was left, a draft of a decision or a
 * view, a search behind a button, the id that a request was first taken to mean, what the reader
 * made of a message, the meanings of one that its writer is to choose from, or in the store of
 * `council eval` a finished piece of its work.
 */
export type OfferKind =
  | "request"
  | "form"
  | "draft"
  | "lookup"
  | "choice"
  | "reading"
  | "meanings"
  | "trial";

export type Database = Kysely<Tables>;
export type Engine = "sqlite" | "postgres";

/**
 * Only Council writes these columns, so their shape is not checked. It may be an earlier release's:
 * charters, events and offered requests stay as they were stored, and upgrade.ts converts them when
 * they are read.
 */
export function fromJson<T>(column: string): T {
  return JSON.parse(column) as T;
}
