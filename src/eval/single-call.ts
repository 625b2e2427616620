// One prompt outside any council, retried by the same rules as a seat's.
import { setTimeout as sleep } from "node:timers/promises";
import {
  fitsCeiling,
  MAX_ATTEMPTS,
  sumAmounts,
  tokensAtMost,
  worstCaseCost,
} from "../engine/ceiling.ts";
import { refereeStep } from "../engine/phases.ts";
import { withoutReasoning } from "../engine/raw-reply.ts";
import type { Amount, Charter } from "../engine/record/charter.ts";
import { type Attempt, openRecord } from "../engine/record/record.ts";
import { planNextAttempt, replyLimit } from "../engine/retries.ts";
import type { CallModel } from "../models/call.ts";

/** The charter's referee answers, with the charter's effort and limits. */
export function singleCallCeiling({ referee, replyTokens }: Charter, promptTokens: number): Amount {
  const worstCase = worstCaseCost(referee, promptTokens, replyTokens);
  return sumAmounts(Array.from({ length: MAX_ATTEMPTS }, () => worstCase));
}

/** `value` is null if no attempt gave a reply that `read` takes. */
export async function singleCall<T>(
  callModel: CallModel,
  charter: Charter,
  prompt: string,
  read: (reply: string) => T | null,
): Promise<{ value: T | null; attempts: Attempt[] }> {
  const { referee: model, effort } = charter;
  const ceiling = singleCallCeiling(charter, tokensAtMost(prompt));
  const attempts: Attempt[] = [];
  // With no seats and no stand-ins, no other model can take the step over.
  const record = { ...openRecord({ ...charter, seats: [], standIns: [], ceiling }, 0), attempts };
  const step = refereeStep(record.charter);
  for (let next; (next = planNextAttempt(record, step));) {
    const maxOutputTokens = replyLimit(record, step, model);
    const worstCase = worstCaseCost(model, tokensAtMost(prompt), maxOutputTokens);
    if (!fitsCeiling(record, step, worstCase)) break;
    await sleep(Math.max(0, next.notBefore - Date.now()));
    const { purpose, timeoutMs } = next;
    const startedAt = Date.now();
    const { signal } = new AbortController();
    const call = { model, prompt, schema: null, effort, maxOutputTokens, timeoutMs, signal };
    const result = await callModel(call);
    const request = {
      step: step.key,
      number: attempts.length + 1,
      purpose,
      model,
      prompt,
      worstCase,
    };
    attempts.push({
      ...request,
      saw: [],
      structured: false,
      startedAt,
      endedAt: Date.now(),
      result,
    });
    const value = result.failure ? null : read(withoutReasoning(result.raw));
    if (value) return { value, attempts };
  }
  return { value: null, attempts };
}
