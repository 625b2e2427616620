import type { Amount, Charter, Draft } from "./charter.ts";
import { costOf, type Model } from "./model.ts";
import type { Attempt, CouncilRecord } from "./record.ts";
import type { Step } from "./steps.ts";

/** The first try, one repair, and two retries or stand-ins. */
export const MAX_ATTEMPTS = 4;

/** Few replies use a fifth of their tokens, so two full passes leave room for many retries. */
const PASSES = 2;

/** A reply is some 400 tokens. The rest is for models that reason before they answer. */
const OUTPUT_TOKENS = 3_500;
const OUTPUT_TOKENS_PER_ANSWER = 400;
const INSTRUCTION_TOKENS = 800;
const TOKENS_PER_TURN_READ = 900;
const SCHEMA_TOKENS = 500;

const NOTHING: Amount = { calls: 0, tokens: 0, usd: 0 };

export function maxOutputTokens(kind: Step["kind"], seatCount: number): number {
  return OUTPUT_TOKENS + (kind === "opening" ? 0 : OUTPUT_TOKENS_PER_ANSWER * seatCount);
}

/** English takes about four bytes a token; two covers code, numbers and other scripts. */
export function tokensAtMost(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 2);
}

export function worstCaseOf(model: Model, promptTokens: number, outputTokens: number): Amount {
  const usage = { inputTokens: promptTokens + SCHEMA_TOKENS, outputTokens };
  const usd = model.price ? costOf(usage, model.price) : 0;
  return { calls: 1, tokens: usage.inputTokens + outputTokens, usd };
}

/** Completes a charter with what is announced before the first call. */
export function withCeiling(draft: Draft): Charter {
  const { seats, rounds } = draft;
  const planned = [
    ...seats.flatMap(({ model, lens }) =>
      Array.from({ length: rounds }, (_, past) =>
        plannedCall(draft, past === 0 ? "opening" : "critique", model, past, lens.text),
      ),
    ),
    plannedCall(draft, "referee", draft.referee, rounds),
  ];
  // A stand-in whose price is unknown would make "at most $0.60" untrue.
  const standIns = draft.standIns.filter((model) => model.price || !isPriced(draft));
  return { ...draft, standIns, expectedCalls: planned.length, ceiling: allowanceFor(planned) };
}

/** What trying the referee again adds to the ceiling. */
export function recallAllowance(charter: Charter): Amount {
  return allowanceFor([plannedCall(charter, "referee", charter.referee, charter.rounds)]);
}

export function isPriced({ seats, referee }: Draft): boolean {
  return referee.price !== null && seats.every((seat) => seat.model.price !== null);
}

export function ceilingOf(record: CouncilRecord): Amount {
  return sum([record.charter.ceiling, ...record.recalls]);
}

export function fitsCeiling(record: CouncilRecord, next: Amount): boolean {
  const total = sum([...record.attempts.map(chargeOf), next]);
  const ceiling = ceilingOf(record);
  return total.calls <= ceiling.calls && total.tokens <= ceiling.tokens && total.usd <= ceiling.usd;
}

/** An attempt that is in flight, was lost or reported no usage counts at its worst case. */
export function chargeOf({ result, worstCase }: Attempt): Amount {
  const usd = result?.costUsd ?? worstCase.usd;
  if (result?.usage) {
    return { calls: 1, tokens: result.usage.inputTokens + result.usage.outputTokens, usd };
  }
  const turnedAway = result?.failure && result.costUsd === 0;
  return { calls: 1, tokens: turnedAway ? 0 : worstCase.tokens, usd };
}

export function sum(amounts: Amount[]): Amount {
  return amounts.reduce(
    (a, b) => ({ calls: a.calls + b.calls, tokens: a.tokens + b.tokens, usd: a.usd + b.usd }),
    NOTHING,
  );
}

function plannedCall(
  draft: Draft,
  kind: Step["kind"],
  model: Model,
  roundsRead: number,
  lensText = "",
): Amount {
  const seatCount = draft.seats.length;
  const promptTokens =
    INSTRUCTION_TOKENS +
    tokensAtMost(lensText + draft.question + draft.context) +
    TOKENS_PER_TURN_READ * seatCount * roundsRead;
  return worstCaseOf(model, promptTokens, maxOutputTokens(kind, seatCount));
}

function allowanceFor(planned: Amount[]): Amount {
  const { calls, tokens, usd } = sum(planned);
  return {
    calls: calls * MAX_ATTEMPTS,
    tokens: tokens * PASSES,
    usd: Math.ceil(usd * PASSES * 100) / 100,
  };
}
