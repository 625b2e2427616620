import {
  fitsCeiling,
  isPriced,
  MAX_ATTEMPTS,
  maxOutputTokens,
  tokensAtMost,
  worstCaseCost,
} from "./ceiling.ts";
import { findPreparation } from "../prepare/preparations.ts";
import { isLookUpStep } from "./look-ups.ts";
import { withoutReasoning, isDeclined } from "./raw-reply.ts";
import {
  type Failure,
  type FailureKind,
  isPasted,
  isSameModel,
  type Model,
} from "./record/model.ts";
import {
  type Attempt,
  type AttemptRequest,
  stepAttempts,
  type CouncilRecord,
} from "./record/record.ts";
import type { Step } from "./phases.ts";
import { ownEnglish, type Phrase, phrase } from "../words/words.ts";

/** How a step is to be asked next. */
export interface NextAttempt {
  purpose: AttemptRequest["purpose"];
  model: Model;
  structured: boolean;
  notBefore: number;
  timeoutMs: number;
}

interface AttemptFailure {
  kind: FailureKind | "lost" | "unparsed";
  cause: Phrase;
}

const FIRST_BACKOFF_MS = 1_000;
const LONGEST_BACKOFF_MS = 30_000;
/** A server that keeps asking for no wait at all is believed this many times. */
const TRUSTED_WAITS = 3;
/** With less of its round left, a retry would only turn an outage into a timeout. */
const LEAST_SHARE_OF_ROUND = 0.1;
/** The length of a reply that was cut off, where the vendor does not say. */
const ASSUMED_OUTPUT_TOKENS = 3_500;
/** How many times the usual limit on a reply a model gets once its reasoning has used that up. */
const ROOM_TO_REASON = 2;
const OUR_OWN_FAILURES: AttemptFailure["kind"][] = ["lost", "aborted"];
const PROVIDER_WIDE: (FailureKind | undefined)[] = ["bad-key", "no-credit", "blocked"];

export function failureCause(failure: Failure): Phrase {
  return failure.phrase ?? ownEnglish(failure.message);
}

/** Why an attempt that has ended gave no turn. */
export function whyAttemptFailed({ result }: Attempt): AttemptFailure {
  if (!result) return { kind: "lost", cause: phrase("its request was lost in a restart") };
  if (result.failure) return { kind: result.failure.kind, cause: failureCause(result.failure) };
  const reply = withoutReasoning(result.raw);
  if (!reply) return { kind: "blank", cause: phrase("its reply was blank") };
  if (isDeclined(reply)) return { kind: "refused", cause: phrase("it declined to answer") };
  return { kind: "unparsed", cause: phrase("its reply was not in the form that was asked for") };
}

/** How to ask a step that has no turn yet. Null when nothing is left to try. */
export function planNextAttempt(record: CouncilRecord, step: Step): NextAttempt | null {
  const attempts = stepAttempts(record, step.key);
  const fresh = { structured: true, notBefore: 0, timeoutMs: record.charter.roundMs };
  const last = attempts.at(-1);
  if (!last) return { ...fresh, purpose: "first", model: step.model };
  if (attempts.filter(({ result }) => !result?.turnedAway).length >= MAX_ATTEMPTS) return null;

  const { kind } = whyAttemptFailed(last);
  const tries = attempts.filter(({ model }) => isSameModel(model, last.model));
  const retry = sameModelAgain(record, tries, last);
  const deadline = findPreparation(step)?.deadline?.(record) ?? Infinity;
  const again = retry && retry.notBefore < deadline ? retry : null;
  // A seat's model is part of what was announced, so it is replaced only if it no longer exists.
  const standIn =
    !step.seat || kind === "unknown-model" ? findStandIn(record, step, last) : undefined;
  const hasHadItsChance =
    tries.filter((it) => !OUR_OWN_FAILURES.includes(whyAttemptFailed(it).kind)).length >= 2;
  if (standIn && (!again || hasHadItsChance)) {
    return { ...fresh, purpose: "stand-in", model: standIn };
  }
  return again;
}

/** A model that once used up its limit on reasoning has more room for the rest of the council. */
export function replyLimit(record: CouncilRecord, step: Step, model: Model): number {
  const reasonsLong =
    !findPreparation(step)?.isShort &&
    record.attempts.some((it) => isSameModel(it.model, model) && wasCutOffByReasoning(it));
  return maxOutputTokens(record.charter, step) * (reasonsLong ? ROOM_TO_REASON : 1);
}

function sameModelAgain(
  { charter, attempts }: CouncilRecord,
  tries: Attempt[],
  last: Attempt,
): NextAttempt | null {
  const { roundMs, seed } = charter;
  const { kind } = whyAttemptFailed(last);
  const waitMs = waitAfter(last, seed);
  const timeoutMs = tries.reduce((left, attempt) => left - timeUsedBy(attempt, seed), roundMs);
  if (timeoutMs < roundMs * LEAST_SHARE_OF_ROUND) return null;
  const notBefore = waitMs > 0 ? (last.endedAt ?? 0) + waitMs : 0;
  const next = { model: last.model, structured: last.structured, notBefore, timeoutMs };

  switch (kind) {
    case "lost":
    case "aborted":
    case "rate-limited":
    case "unavailable":
      return { ...next, purpose: "retry" };
    case "rejected":
      // Many servers refuse a schema, and the prompt describes the shape as well.
      return last.structured ? { ...next, purpose: "retry", structured: false } : null;
    case "cut-off": {
      const hadRoom = attempts.some(
        (it) =>
          isSameModel(it.model, last.model) &&
          wasCutOffByReasoning(it) &&
          it !== last &&
          (it.endedAt ?? Infinity) <= last.startedAt,
      );
      return wasCutOffByReasoning(last) && !hadRoom ? { ...next, purpose: "retry" } : null;
    }
    case "unparsed":
      return tries.some((it) => it.purpose === "repair") ? null : { ...next, purpose: "repair" };
    default:
      return null;
  }
}

/** The reply was cut off, and less than half of what the model wrote was its answer. */
function wasCutOffByReasoning({ step, result }: Attempt): boolean {
  // A short call gets no more room, and says nothing of what a full one needs.
  if (result?.failure?.kind !== "cut-off" || isLookUpStep(step)) return false;
  const answerTokens = withoutReasoning(result.raw).length / 4;
  return answerTokens < (result.usage?.outputTokens ?? ASSUMED_OUTPUT_TOKENS) / 2;
}

function waitAfter({ result, number, step }: Attempt, seed: number): number {
  const failure = result?.failure;
  if (failure?.kind !== "rate-limited" && failure?.kind !== "unavailable") return 0;
  if (failure.retryAfterMs !== null && number <= TRUSTED_WAITS) return failure.retryAfterMs;
  const backoffMs = Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** (number - 1));
  return Math.max(failure.retryAfterMs ?? 0, Math.round(backoffMs * jitter(seed, step, number)));
}

/** A seeded factor from 0.5 to 1, so that councils that failed together do not return together. */
function jitter(seed: number, step: string, number: number): number {
  const mixed = Buffer.from(step).reduce(
    (sum, byte) => ((sum * 31) % 1_000_003) + byte,
    seed + number * 7_919,
  );
  return 0.5 + (mixed % 1_000) / 2_000;
}

/** Our own downtime is not held against a model. */
function timeUsedBy(attempt: Attempt, seed: number): number {
  if (attempt.endedAt === null || OUR_OWN_FAILURES.includes(whyAttemptFailed(attempt).kind))
    return 0;
  return attempt.endedAt - attempt.startedAt + waitAfter(attempt, seed);
}

function findStandIn(record: CouncilRecord, step: Step, { prompt }: Attempt): Model | undefined {
  if (findPreparation(step)?.allowsStandIn === false) return undefined;
  const { charter, attempts } = record;
  const seated = charter.seats.map((seat) => seat.model);
  const isRuledOut = (model: Model): boolean =>
    attempts.some(({ step: key, model: asked, result }) => {
      const kind = result?.failure?.kind;
      if (result?.failure?.scope === "model") return isSameModel(asked, model);
      if (PROVIDER_WIDE.includes(kind)) return asked.provider === model.provider;
      return isSameModel(asked, model) && (key === step.key || kind === "unknown-model");
    });
  const outputTokens = maxOutputTokens(charter, step);
  const fits = (model: Model): boolean =>
    fitsCeiling(record, step, worstCaseCost(model, tokensAtMost(prompt), outputTokens));
  const candidates = [...charter.standIns, charter.referee, ...seated].filter(
    (model) =>
      !isPasted(model) && !isRuledOut(model) && (model.price || !isPriced(charter)) && fits(model),
  );
  // A seat keeps its family if it can; the referee moves away from the provider that failed it.
  const preferred = candidates.find((model) =>
    step.seat ? model.family === step.model.family : model.provider !== step.model.provider,
  );
  return preferred ?? candidates[0];
}
