import { memo } from "../../lib/memo.ts";
import type { Model } from "../../engine/record/model.ts";
import type { Attempt, CouncilRecord } from "../../engine/record/record.ts";

/** A request that was answered, although the server counted far fewer tokens than it was sent. */
export interface CutPrompt {
  step: string;
  model: Model;
  reportedTokens: number;
  /** An estimate that errs on the low side. */
  sentTokens: number;
}

/** The share of the estimate below which a count is suspect. A tokenizer may join some pieces. */
const FAR_FEWER = 0.8;
/** A window that cuts a prompt drops more than this. */
const LEAST_LOSS_TOKENS = 500;

/** What takes at least a token: three Chinese or Japanese characters, a word, three digits, or signs. */
const PIECE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,3}|[^\s\p{L}\p{N}]?[\p{L}\p{M}]{1,20}|\p{N}{1,3}|[^\s\p{L}\p{M}\p{N}]+/gu;

/** Empty when, as far as the servers' own counts show, every answer was given to a whole prompt. */
export const findCutPrompts = memo(({ attempts }: CouncilRecord): CutPrompt[] =>
  attempts.flatMap((attempt) => cutsIn(attempt)),
);

/** An attempt's prompt is counted once: an attempt that has ended stays the same object in every later record. */
const cutsIn = memo((attempt: Attempt): CutPrompt[] => {
  const { step, model, prompt, result } = attempt;
  const reportedTokens = result?.usage?.inputTokens;
  // Zero means that nothing was counted, as in a replay.
  if (!reportedTokens || result.failure) return [];
  const sentTokens = countPieces(prompt);
  // A count that is exactly a usual window's size needs no margin.
  const isCut =
    reportedTokens % 1024 === 0
      ? reportedTokens < sentTokens
      : reportedTokens < Math.min(sentTokens * FAR_FEWER, sentTokens - LEAST_LOSS_TOKENS);
  return isCut ? [{ step, model, reportedTokens, sentTokens }] : [];
});

/** `match` would make a string of each piece, which takes longer than finding it. */
function countPieces(prompt: string): number {
  let count = 0;
  while (PIECE.test(prompt)) count += 1;
  return count;
}
