import type { Charter, Parent } from "./record/charter.ts";
import type { LaterWork } from "./record/people.ts";
import type { LookUp } from "./record/look-up.ts";
import type { CallResult } from "./record/model.ts";
import type { Person } from "./record/place.ts";
import {
  type Attempt,
  type Backlog,
  type ChatPart,
  type CouncilRecord,
  sentSlots,
} from "./record/record.ts";

const PRECEDENT = /<earlier-decision>[\s\S]*<\/earlier-decision>/;

const KEEP = Symbol("keep");

/** Names every field, even an optional one, so that a new field does not compile until it is here. */
type Redaction<T> = { [Field in keyof Required<T>]: T[Field] | typeof KEEP };

/** What is left of a council: who convened it, when and where, and which models were paid what. */
export function forgotten(record: CouncilRecord, by: Person, at: number): CouncilRecord {
  return redact(record, {
    charter: forgottenCharter(record.charter),
    attempts: record.attempts.map((attempt) => forgottenAttempt(attempt, at)),
    turns: [],
    lookUps: record.lookUps.map((lookUp) => forgottenLookUp(lookUp, at)),
    endedPauses: [],
    decisions: [],
    handovers: [],
    closed: null,
    outcomeReviews: [],
    stop: record.stop ?? { by, at },
    forgotten: record.forgotten ?? { by, at },
    convenedAt: KEEP,
    revision: KEEP,
    laterWork: record.laterWork.map(forgottenWork),
    stances: [],
    unsealed: KEEP,
    redoneIn: KEEP,
    children: KEEP,
    redos: KEEP,
    posts: KEEP,
    quotingPosts: KEEP,
    backlog: leftInChat(record, at),
  });
}

function leftInChat(record: CouncilRecord, since: number): Backlog | null {
  const parts: ChatPart[] = sentSlots(record);
  if (record.quotingPosts.length > 0) parts.push("quotes");
  const isLeft = record.charter.needsPosts && parts.length > 0;
  return isLeft ? { parts, problem: null, since, isTold: false } : null;
}

/** A later council, less what its referee was told of one that has been forgotten. */
export function withoutPrecedent(record: CouncilRecord): CouncilRecord {
  const attempts = record.attempts.map((attempt) => ({
    ...attempt,
    prompt: attempt.prompt.replace(
      PRECEDENT,
      "(An earlier decision stood here. It has been forgotten.)",
    ),
  }));
  return { ...record, charter: { ...record.charter, precedent: null }, attempts };
}

function forgottenCharter(charter: Charter): Charter {
  return redact(charter, {
    question: "",
    title: undefined,
    aliases: [],
    sources: [],
    unread: [],
    remarks: [],
    research: undefined,
    precedent: null,
    parent: charter.parent && forgottenParent(charter.parent),
    id: KEEP,
    asker: KEEP,
    place: KEEP,
    timeZone: KEEP,
    language: KEEP,
    isLanguageSet: KEEP,
    isAskedInThread: KEEP,
    isQuestionTyped: KEEP,
    needsPosts: KEEP,
    warnings: KEEP,
    options: { ...charter.options, choices: undefined },
    summaryWords: KEEP,
    flow: KEEP,
    rounds: KEEP,
    verdict: KEEP,
    grounders: KEEP,
    tier: KEEP,
    seats: KEEP,
    referee: KEEP,
    standIns: KEEP,
    imageReader: KEEP,
    seed: KEEP,
    roundMs: KEEP,
    effort: KEEP,
    replyTokens: KEEP,
    tokensPerAnswerRead: KEEP,
    sealMs: KEEP,
    nudgeMs: KEEP,
    expectedCalls: KEEP,
    ceiling: KEEP,
    replay: KEEP,
  });
}

function forgottenParent(parent: Parent): Parent {
  const kept = { id: KEEP, link: KEEP, relation: KEEP } as const;
  const upshot = { question: "", camps: [] };
  if (parent.relation === "redo") return redact(parent, { ...kept, upshot, correction: "" });
  return parent.relation === "inversion"
    ? redact(parent, { ...kept, upshot })
    : redact(parent, kept);
}

function forgottenWork(work: LaterWork): LaterWork {
  const kept = { kind: KEEP, allowance: KEEP } as const;
  if (work.kind === "referee") return redact(work, kept);
  return redact(work, {
    ...kept,
    text: "",
    mentions: [],
    by: KEEP,
    seat: KEEP,
    key: KEEP,
    at: KEEP,
  });
}

function forgottenAttempt(attempt: Attempt, at: number): Attempt {
  return redact(attempt, {
    prompt: "",
    result: attempt.result && forgottenResult(attempt.result),
    endedAt: attempt.endedAt ?? at,
    step: KEEP,
    number: KEEP,
    purpose: KEEP,
    model: KEEP,
    saw: KEEP,
    cuts: KEEP,
    structured: KEEP,
    worstCase: KEEP,
    pastedBy: KEEP,
    startedAt: KEEP,
  });
}

/** Only its fee is left. */
function forgottenLookUp(lookUp: LookUp, at: number): LookUp {
  return redact(lookUp, {
    target: { kind: "web", query: "" },
    refusal: null,
    result:
      lookUp.result &&
      redact(lookUp.result, { sources: [], problem: null, repeats: KEEP, costUsd: KEEP }),
    endedAt: lookUp.endedAt ?? at,
    step: KEEP,
    worstUsd: KEEP,
    startedAt: KEEP,
  });
}

function forgottenResult(result: CallResult): CallResult {
  return redact(result, {
    raw: "",
    answeredBy: KEEP,
    usage: KEEP,
    costUsd: KEEP,
    failure: KEEP,
    turnedAway: KEEP,
  });
}

/** A field that `redaction` does not name is dropped. */
function redact<T extends object>(value: T, redaction: Redaction<NoInfer<T>>): T {
  const entries = Object.entries(redaction).map(([field, replacement]) => [
    field,
    replacement === KEEP ? value[field as keyof T] : replacement,
  ]);
  return Object.fromEntries(entries) as T;
}
