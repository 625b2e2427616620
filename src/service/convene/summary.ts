import { type Cap, overrun, worstCharge } from "../../engine/budget.ts";
import { plannedCall, withCeiling } from "../../engine/ceiling.ts";
import { plannedSteps } from "../../engine/phases.ts";
import type { CharterDraft } from "../../engine/record/charter.ts";
import { contextText, numbered, type Source } from "../../engine/record/source.ts";

const SUMMARY_WORDS = 1_200;
/** A summary of less would be no shorter. */
const LEAST_TOKENS = 2_000;
/** The limit for a model whose window is unknown. Below it, a summary saves next to no money. */
const SAFE_TOKENS = 12_000;
/** Vendors charge more for a prompt of over 200,000 tokens, and the ceiling knows one price. */
const MOST_TOKENS = 150_000;

const CJK = /[\u2E80-\u9FFF\uAC00-\uD7AF\uF900-\uFAFF\uFF00-\uFFEF]/g;

/** A token is about four bytes, or one character of Chinese, Japanese or Korean, which takes three. */
function likelyTokens(text: string): number {
  const others = text.replace(CJK, "");
  return text.length - others.length + Buffer.byteLength(others) / 4;
}

/** Only a long context is summarised to fit the budget. */
export function isLongContext(sources: Source[]): boolean {
  return likelyTokens(contextText(numbered(sources))) > SAFE_TOKENS;
}

/**
 * The length of the summary that a council needs, or null if it can read its context whole.
 * `contextTokens` is the setting, which has the last word.
 */
export function summaryWordsFor(
  whole: CharterDraft,
  contextTokens: number | null,
  caps: Cap[],
): number | null {
  const tokens = likelyTokens(contextText(numbered(whole.sources), whole.timeZone));
  if (contextTokens !== null) {
    return tokens > contextTokens ? Math.min(SUMMARY_WORDS, Math.ceil(contextTokens / 2)) : null;
  }
  if (tokens <= LEAST_TOKENS) return null;
  const fitsWindows = plannedSteps(whole).every((step) =>
    step.model.windowTokens === undefined
      ? tokens <= SAFE_TOKENS
      : plannedCall(whole, step).tokens <= step.model.windowTokens,
  );
  const fitsBudget =
    !isLongContext(whole.sources) || !overrun(caps, worstCharge(withCeiling(whole)));
  return tokens <= MOST_TOKENS && fitsWindows && fitsBudget ? null : SUMMARY_WORDS;
}
