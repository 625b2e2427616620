import {
  fitsCeiling,
  isPriced,
  MAX_ATTEMPTS,
  maxOutputTokens,
  tokensAtMost,
  worstCaseOf,
} from "../cost/ceiling.ts";
import { isDeclined, withoutReasoning } from "../replies/extract.ts";
import { type FailureKind, isPasted, isSameModel, type Model } from "../record/model.ts";
import type { Step } from "./phases.ts";
import {
  type Attempt,
  attemptsOf,
  type CouncilRecord,
  type AttemptRequest,
} from "../record/record.ts";

/** How a step is to be asked next. */
export interface Plan {
  purpose: AttemptRequest["purpose"];
  model: Model;
  structured: boolean;
  notBefore: number;
  timeoutMs: number;
}

interface AttemptFailure {
  kind: FailureKind | "lost" | "unparsed";
  cause: string;
}

const FIRST_BACKOFF_MS = 1_000;
const OURS: AttemptFailure["kind"][] = ["lost", "aborted"];
const PROVIDER_WIDE: (FailureKind | undefined)[] = ["bad-key", "no-credit"];

/** Why an attempt that has ended gave no turn. */
export function failureOf({ result }: Attempt): AttemptFailure {
  if (!result) return { kind: "lost", cause: "its request was lost in a restart" };
  if (result.failure) return { kind: result.failure.kind, cause: result.failure.message };
  const reply = withoutReasoning(result.raw);
  if (!reply) return { kind: "blank", cause: "its reply was blank" };
  if (isDeclined(reply)) return { kind: "refused", cause: "it declined to answer" };
  return { kind: "unparsed", cause: "its reply was not in the form that was asked for" };
}

/** For a step with no turn yet. Null when nothing is left to try. */
export function planOf(record: CouncilRecord, step: Step): Plan | null {
  const attempts = attemptsOf(record, step.key);
  const fresh = { structured: true, notBefore: 0, timeoutMs: record.charter.roundMs };
  const last = attempts.at(-1);
  if (!last) return { ...fresh, purpose: "first", model: step.model };
  if (attempts.length >= MAX_ATTEMPTS) return null;

  const { kind } = failureOf(last);
  const tries = attempts.filter(({ model }) => isSameModel(model, last.model));
  const again = sameModelAgain(tries, last, record.charter.roundMs);
  // A seat's model is part of what was announced, so it is replaced only if it no longer exists.
  const standIn =
    !step.seat || kind === "unknown-model" ? standInFor(record, step, last) : undefined;
  const hasHadItsChance = tries.filter((it) => !OURS.includes(failureOf(it).kind)).length >= 2;
  if (standIn && (!again || hasHadItsChance)) {
    return { ...fresh, purpose: "stand-in", model: standIn };
  }
  return again;
}

function sameModelAgain(tries: Attempt[], last: Attempt, roundMs: number): Plan | null {
  const { kind } = failureOf(last);
  const waitMs = waitAfter(last);
  const timeoutMs = tries.reduce((left, attempt) => left - timeUsedBy(attempt), roundMs);
  if (timeoutMs <= 0) return null;
  const notBefore = waitMs > 0 ? (last.endedAt ?? 0) + waitMs : 0;
  const plan = { model: last.model, structured: last.structured, notBefore, timeoutMs };

  switch (kind) {
    case "lost":
    case "aborted":
    case "rate-limited":
    case "unavailable":
      return { ...plan, purpose: "retry" };
    case "rejected":
      // Many servers refuse a schema, and the prompt describes the shape as well.
      return last.structured ? { ...plan, purpose: "retry", structured: false } : null;
    case "unparsed":
      return tries.some((it) => it.purpose === "repair") ? null : { ...plan, purpose: "repair" };
    default:
      return null;
  }
}

function waitAfter({ result, number }: Attempt): number {
  const failure = result?.failure;
  if (failure?.kind !== "rate-limited" && failure?.kind !== "unavailable") return 0;
  return failure.retryAfterMs ?? FIRST_BACKOFF_MS * 2 ** (number - 1);
}

/** Our own downtime is not held against a model. */
function timeUsedBy(attempt: Attempt): number {
  if (attempt.endedAt === null || OURS.includes(failureOf(attempt).kind)) return 0;
  return attempt.endedAt - attempt.startedAt + waitAfter(attempt);
}

function standInFor(record: CouncilRecord, step: Step, { prompt }: Attempt): Model | undefined {
  // A model that cannot see may drop the image without a word, and describe it all the same.
  if (step.kind === "image") return undefined;
  const { charter, attempts } = record;
  const seated = charter.seats.map((seat) => seat.model);
  const isRuledOut = (model: Model): boolean =>
    attempts.some(({ step: key, model: asked, result }) => {
      const kind = result?.failure?.kind;
      if (PROVIDER_WIDE.includes(kind)) return asked.provider === model.provider;
      return isSameModel(asked, model) && (key === step.key || kind === "unknown-model");
    });
  const outputTokens = maxOutputTokens(step.kind, seated.length);
  const fits = (model: Model): boolean =>
    fitsCeiling(record, step, worstCaseOf(model, tokensAtMost(prompt), outputTokens));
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
