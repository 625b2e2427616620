import { findPreparation, PREPARATIONS } from "../prepare/preparations.ts";
import { flowRules } from "./flows.ts";
import { laterSteps } from "./later-work.ts";
import { plannedSteps, refereeStep, type Step } from "./phases.ts";
import type { Amount, Charter, CharterDraft } from "./record/charter.ts";
import { type LookUp, MAX_WEB_QUERIES } from "./record/look-up.ts";
import { isPasted, type Model, SHORT_CALL_TOKENS, usageCost } from "./record/model.ts";
import { type Attempt, type CouncilRecord, stepAttempts } from "./record/record.ts";
import { contextText, numbered } from "./record/source.ts";
import { FACT_CHARACTERS } from "./record/topic.ts";

/** A first try, a repair, and two retries or stand-ins. A request turned away does not count. */
export const MAX_ATTEMPTS = 4;

/** Few replies use half of their tokens, so two full passes leave room for many retries. */
const PASSES = 2;

const INSTRUCTION_TOKENS = 1_500;
/** An answer in a later prompt. Three times as much, from every seat, still fits the two passes. */
const ANSWER_TOKENS = 4_000;
const CRITIQUE_TOKENS = 1_000;
const SCHEMA_TOKENS = 500;
/** English takes about four bytes a token; two covers code, numbers and other scripts. */
export const BYTES_PER_TOKEN = 2;

export const NOTHING: Amount = { calls: 0, tokens: 0, usd: 0 };

export function maxOutputTokens(
  { replyTokens, tokensPerAnswerRead = 0, seats }: CharterDraft,
  { kind }: Step,
): number {
  if (findPreparation({ kind })?.isShort) return Math.min(replyTokens, SHORT_CALL_TOKENS);
  const readsAnswers = kind === "critique" || kind === "referee";
  return replyTokens + (readsAnswers ? tokensPerAnswerRead * seats.length : 0);
}

export function tokensAtMost(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

/** The most that a step's prompt and its image can take. */
export function mostPromptTokens(step: Step, prompt: string): number {
  return tokensAtMost(prompt) + imageTokens(step);
}

export function worstCaseCost(model: Model, promptTokens: number, outputTokens: number): Amount {
  const usage = { inputTokens: promptTokens + SCHEMA_TOKENS, outputTokens };
  const usd = model.price ? usageCost(usage, model.price) : 0;
  return { calls: 1, tokens: usage.inputTokens + outputTokens, usd };
}

/** Completes a charter with what is announced before the first call. */
export function withCeiling(draft: CharterDraft): Charter {
  const planned = plannedSteps(draft)
    .filter(({ model }) => !isPasted(model))
    .map((step) => plannedCall(draft, step));
  // A stand-in whose price is unknown would make "at most $0.60" untrue.
  const standIns = draft.standIns.filter((model) => model.price || !isPriced(draft));
  const ceiling = allowanceFor(planned, worstSearchFees(draft));
  return { ...draft, standIns, expectedCalls: planned.length, ceiling };
}

function worstSearchFees({ research }: CharterDraft): number {
  return (research?.web?.worstUsd ?? 0) * MAX_WEB_QUERIES;
}

/** A search that is running, was lost or reported no cost counts at its worst case. */
export function searchFees(lookUps: LookUp[]): Amount {
  return sumAmounts(lookUps.map((it) => ({ ...NOTHING, usd: it.result?.costUsd ?? it.worstUsd })));
}

/** What trying the referee again adds to the ceiling. */
export function refereeRetryAllowance(charter: Charter): Amount {
  return allowanceFor([plannedCall(charter, refereeStep(charter))]);
}

export function isPriced(draft: CharterDraft): boolean {
  return plannedSteps(draft).every(({ model }) => model.price !== null);
}

/** The charter's ceiling, plus each retry of the referee. A question shows its own cost. */
export function currentCeiling({ charter, laterWork }: CouncilRecord): Amount {
  const retries = laterWork.filter(({ kind }) => kind === "referee");
  return sumAmounts([charter.ceiling, ...retries.map(({ allowance }) => allowance)]);
}

export function questionAllowance({ charter }: CouncilRecord, step: Step, prompt: string): Amount {
  const outputTokens = maxOutputTokens(charter, step);
  // An answer to another question may arrive first, and be added to the prompt.
  return allowanceFor([
    worstCaseCost(step.model, tokensAtMost(prompt) + ANSWER_TOKENS, outputTokens),
  ]);
}

interface Allowance {
  ceiling: Amount;
  /** The later step that may spend it. Null for the council's own allowance. */
  step: Step | null;
  attempts: Attempt[];
}

/** The council's own allowance, then that of each piece of later work. Nothing carries over. */
export function listAllowances(record: CouncilRecord): Allowance[] {
  const later = laterSteps(record).map((step, index) => ({
    ceiling: record.laterWork[index]?.allowance ?? NOTHING,
    step,
    attempts: stepAttempts(record, step.key),
  }));
  const attempts = record.attempts.filter((it) => later.every(({ step }) => step.key !== it.step));
  return [{ ceiling: record.charter.ceiling, step: null, attempts }, ...later];
}

export function fitsCeiling(record: CouncilRecord, { key, round }: Step, next: Amount): boolean {
  const {
    ceiling,
    attempts,
    step: later,
  } = listAllowances(record).findLast(({ step }) => !step || step.key === key) ?? {
    ceiling: NOTHING,
    attempts: [],
    step: null,
  };
  // Until the searches have begun, their fees are kept free for them.
  const fees =
    round === 0 && record.lookUps.length === 0
      ? { ...NOTHING, usd: worstSearchFees(record.charter) }
      : searchFees(later ? [] : record.lookUps);
  const total = sumAmounts([...attempts.map(attemptCharge), fees, next]);
  return total.calls <= ceiling.calls && total.tokens <= ceiling.tokens && total.usd <= ceiling.usd;
}

/** An attempt that is in flight, was lost or reported no usage counts at its worst case. */
export function attemptCharge({ model, result, worstCase }: Attempt): Amount {
  if (isPasted(model) || result?.turnedAway) return NOTHING;
  const usd = result?.costUsd ?? worstCase.usd;
  if (result?.usage) {
    return { calls: 1, tokens: result.usage.inputTokens + result.usage.outputTokens, usd };
  }
  const failedForFree = result?.failure && result.costUsd === 0;
  return { calls: 1, tokens: failedForFree ? 0 : worstCase.tokens, usd };
}

export function sumAmounts(amounts: Amount[]): Amount {
  return amounts.reduce(
    (a, b) => ({ calls: a.calls + b.calls, tokens: a.tokens + b.tokens, usd: a.usd + b.usd }),
    NOTHING,
  );
}

/** The worst case of a step, before any answer has been written. */
export function plannedCall(draft: CharterDraft, step: Step): Amount {
  const lensText = [step.seat?.lens?.text, ...(step.seat?.lens?.quotes ?? [])].join(" ");
  const promptTokens =
    INSTRUCTION_TOKENS +
    tokensAtMost(lensText) +
    imageTokens(step) +
    topicTokens(draft, step) +
    (step.kind === "referee" && draft.precedent
      ? tokensAtMost(JSON.stringify(draft.precedent))
      : 0) +
    debateTokens(draft, step);
  return worstCaseCost(step.model, promptTokens, maxOutputTokens(draft, step));
}

function imageTokens(step: Step): number {
  return findPreparation(step)?.imageTokens ?? 0;
}

/** The question, the context as earlier steps will have left it, and the facts that people may add. */
function topicTokens(draft: CharterDraft, step: Step): number {
  const own = findPreparation(step);
  if (own && !own.readsTopic)
    return Math.ceil((own.ownPromptBytes?.(draft) ?? 0) / BYTES_PER_TOKEN);
  let contextBytes = Buffer.byteLength(contextText(numbered(draft.sources), draft.timeZone));
  for (const earlier of Object.values(PREPARATIONS)) {
    if (earlier === own) break;
    contextBytes = earlier.contextBytesAfter?.(contextBytes, draft) ?? contextBytes;
  }
  const factBytes = flowRules(draft.flow).isSteered ? step.round * FACT_CHARACTERS : 0;
  return Math.ceil(
    (Buffer.byteLength(draft.question) + contextBytes + factBytes) / BYTES_PER_TOKEN,
  );
}

/** Every seat's answer, and its critique from each round since. */
function debateTokens({ flow, seats }: CharterDraft, { round }: Step): number {
  const { isBlind, hasGroups } = flowRules(flow);
  const firstToRead = isBlind && !hasGroups ? 2 : 1;
  if (round < firstToRead) return 0;
  return seats.length * (ANSWER_TOKENS + CRITIQUE_TOKENS * Math.max(0, round - 2));
}

function allowanceFor(planned: Amount[], feesUsd = 0): Amount {
  const { calls, tokens, usd } = sumAmounts(planned);
  return {
    calls: calls * MAX_ATTEMPTS,
    tokens: tokens * PASSES,
    usd: Math.ceil((usd * PASSES + feesUsd) * 100) / 100,
  };
}

export interface Spend extends Amount {
  /** Calls to a model with no known price. They are in `calls` and `tokens`, but not in `usd`. */
  unpricedCalls: number;
  /** Calls whose cost never came back. They are in `usd` at their worst case. */
  estimatedCalls: number;
}

export function totalSpend(attempts: Attempt[], lookUps: LookUp[] = []): Spend {
  const uncosted = attempts.filter(({ result }) => (result?.costUsd ?? null) === null);
  const unpricedCalls = uncosted.filter(({ model }) => model.price === null).length;
  return {
    ...sumAmounts([...attempts.map(attemptCharge), searchFees(lookUps)]),
    unpricedCalls,
    estimatedCalls: uncosted.length - unpricedCalls,
  };
}
