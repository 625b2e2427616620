import type { z } from "zod";
import { findPreparation } from "../prepare/preparations.ts";
import { withoutReasoning } from "./raw-reply.ts";
import { fitsCeiling, mostPromptTokens, worstCaseCost } from "./ceiling.ts";
import { type CallResult, type Effort, isPasted, type Model } from "./record/model.ts";
import {
  applyEvent,
  type Attempt,
  stepAttempts,
  type CouncilRecord,
  type Event,
  findTurn,
  inFlight,
  isAnnounced,
} from "./record/record.ts";
import { type Step, turnEvent } from "./phases.ts";
import { whyAttemptFailed, planNextAttempt, replyLimit } from "./retries.ts";
import { dueStep } from "./steps.ts";
import { taskForStep } from "../debate/tasks.ts";
import { phrase, type Phrase } from "../words/words.ts";

/**
 * Added to the prompt of a repair. It never quotes the failed reply, because an
 * opening prompt holds nothing that a seat wrote.
 */
export const REPAIR =
  "An earlier reply to this request could not be used. Reply with exactly the JSON object described above, with every field, and no other text.";

/** A request to send, once the event that announces it is stored. */
export interface Call {
  number: number;
  model: Model;
  prompt: string;
  /** The step's stored image is to go with the prompt. */
  hasImage: boolean;
  schema: z.ZodType | null;
  effort: Effort;
  maxOutputTokens: number;
  timeoutMs: number;
}

/** The next attempt at a step, if it is due, has waited long enough and fits the ceiling. */
export function beginAttempt(
  record: CouncilRecord,
  key: string,
  now: number,
): { events: Event[]; call: Call | null } {
  const step = dueStep(record, key);
  const isTaken = inFlight(record, key) ?? findTurn(record, key);
  if (!step || isPasted(step.model) || !isAnnounced(record) || isTaken) {
    return { events: [], call: null };
  }
  const next = planNextAttempt(record, step);
  // Since this step's last attempt, another step may have ruled out the stand-in that it waited for.
  if (!next) return { events: giveUpAfterLastAttempt(record, step), call: null };
  if (next.notBefore > now) return { events: [], call: null };

  const { purpose, model, structured } = next;
  const preparation = findPreparation(step);
  const timeoutMs = Math.min(next.timeoutMs, (preparation?.deadline?.(record) ?? Infinity) - now);
  if (timeoutMs <= 0) {
    return { events: [giveUp(record, step, phrase("no time was left for it"), true)], call: null };
  }
  const task = taskForStep(record, step);
  const attempts = stepAttempts(record, key);
  const isRepair = purpose === "repair" || attempts.some((it) => it.purpose === "repair");
  const prompt = isRepair ? `${task.prompt()}\n\n${REPAIR}` : task.prompt();
  const outputTokens = replyLimit(record, step, model);
  const worstCase = worstCaseCost(model, mostPromptTokens(step, prompt), outputTokens);
  if (!fitsCeiling(record, step, worstCase)) {
    const cause = phrase("another request would have passed the announced ceiling");
    return { events: [giveUp(record, step, cause, false)], call: null };
  }

  const number = attempts.length + 1;
  const request = {
    step: key,
    number,
    purpose,
    model,
    prompt,
    saw: task.saw,
    structured,
    worstCase,
  };
  const schema = structured ? task.schema : null;
  return {
    events: [{ type: "requested", request }],
    call: {
      number,
      model,
      prompt,
      hasImage: preparation?.imageTokens !== undefined,
      schema,
      effort: preparation?.isShort ? "low" : record.charter.effort,
      maxOutputTokens: outputTokens,
      timeoutMs,
    },
  };
}

/**
 * Stores how an attempt ended, and the step's turn if that settles it. A null result means that
 * the attempt was lost. One that has already ended stays as it is, so a worker that lost its lease
 * can save nothing.
 */
export function endAttempt(
  before: CouncilRecord,
  { step: key, number }: Pick<Attempt, "step" | "number">,
  result: CallResult | null,
  now: number,
): Event[] {
  if (inFlight(before, key)?.number !== number) return [];
  const ended: Event = { type: "ended", step: key, number, result };
  const record = applyEvent(before, ended, now);
  const step = dueStep(record, key);
  const attempt = stepAttempts(record, key).at(-1);
  if (!step || !attempt) return [ended];

  const reply = replyText(attempt);
  const content = reply ? taskForStep(record, step).read(reply) : null;
  if (content) return [ended, turnEvent(step, attempt.model, content)];
  return planNextAttempt(record, step) ? [ended] : [ended, ...giveUpAfterLastAttempt(record, step)];
}

function giveUpAfterLastAttempt(record: CouncilRecord, step: Step): Event[] {
  const last = stepAttempts(record, step.key).at(-1);
  if (!last) return [];
  const { kind, cause } = whyAttemptFailed(last);
  return [giveUp(record, step, cause, kind === "timeout")];
}

/** Ends a step with the latest reply that can be kept as prose, or else as failed. */
function giveUp(record: CouncilRecord, step: Step, cause: Phrase, late: boolean): Event {
  const task = taskForStep(record, step);
  const attempts = stepAttempts(record, step.key);
  // A critique or a map in prose would mark and cite nothing, so it counts as missing.
  const keepsProse = step.kind !== "critique" && step.kind !== "referee";
  for (const attempt of keepsProse ? attempts.toReversed() : []) {
    const prose = task.readProse(replyText(attempt));
    if (prose) return turnEvent(step, attempt.model, prose);
  }
  return turnEvent(step, attempts.at(-1)?.model ?? step.model, { kind: "failed", cause, late });
}

function replyText({ result }: Attempt): string {
  return result && !result.failure ? withoutReasoning(result.raw) : "";
}
