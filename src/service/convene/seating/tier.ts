import type { Config } from "../../../config/config.ts";
import { isAbove } from "../../../config/schema-parts.ts";
import type { Charter, Topic } from "../../../engine/record/charter.ts";
import { TIERS, type Options, type Tier } from "../../../engine/record/options.ts";
import { Refusal } from "../../../lib/errors.ts";
import { type Phrase, verbatim } from "../../../words/words.ts";

/** One pattern for each kind of stake, so that a word said often counts once. */
const STAKES = [
  /\b(irreversibl[ey]|one-way door|(cannot|can['’]t) be undone|high[- ]stakes|bet the company)\b/i,
  /\b(lawsuits?|litigation|legal(ly)?|liability|regulat(ors?|ory|ions?)|compliance|gdpr|hipaa)\b/i,
  /\b(security|breach(es)?|vulnerabilit(y|ies)|ransomware|data loss|outages?|fraud)\b/i,
  /\b(safety|patients?|injur(y|ies)|life-threatening|safeguarding)\b/i,
  /\b(lay-?offs?|lay(ing)? off|redundancies|restructur(e|ing)|shut(ting)? down|close down)\b/i,
  /\b(acquisition|acquire|merger|fundrais(e|ing)|term sheet|runway|bankrupt(cy)?|mortgage)\b/i,
  /\b(re-?platform(ing)?|re-?architect(ing)?|migrat(e|ing|ion)|relicens(e|ing)|multi-year)\b/i,
  /\b[mb]illions?\b|[$€£] ?(\d{1,3}(\.\d\d?)? ?(m|bn?)|\d{3}k|\d{6,12}|\d{3},\d{3}|\d{1,2}(,\d{3}){2})\b/i,
];
/** A thread mentions such things in passing, so it takes several. */
const STAKES_IN_CONTEXT = 3;

/** About 6,000 tokens. */
const LONG_CHARACTERS = 24_000;
/** One sentence, with next to no context. */
const SHORT_CHARACTERS = 120;

/** How hard a council's models reason, and the tokens and time that they have for it. */
export type Thinking = Pick<Charter, "effort" | "replyTokens" | "roundMs">;

/**
 * A long answer is some 3,500 tokens, and the rest is for reasoning. Many models refuse a limit over
 * 8,192 or 16,384. Each round lets a reply reach its limit at 35 tokens a second.
 */
const THINKING: Record<Tier, Thinking> = {
  light: { effort: "low", replyTokens: 6_000, roundMs: 180_000 },
  medium: { effort: "medium", replyTokens: 8_000, roundMs: 240_000 },
  heavy: { effort: "high", replyTokens: 16_000, roundMs: 480_000 },
};

export function thinkingAt(
  tier: Tier,
  { replyTokens, roundSeconds }: Pick<Config, "replyTokens" | "roundSeconds">,
): Thinking {
  return {
    ...THINKING[tier],
    ...(replyTokens !== null && { replyTokens }),
    ...(roundSeconds !== null && { roundMs: roundSeconds * 1000 }),
  };
}

export function chooseTier(
  config: Pick<Config, "tier" | "maxTier">,
  options: Options,
  topic: Topic,
): { tier: Tier; remarks: Phrase[] } {
  const asked = options.tier ?? config.tier;
  if (asked !== "auto") return { tier: requireAllowed(asked, config.maxTier), remarks: [] };
  const { tier, reason } = weigh(topic);
  if (!isAbove(tier, config.maxTier)) {
    return { tier, remarks: [verbatim(`Tier: ${tier}, picked for ${reason}`)] };
  }
  const remark = `Tier: ${config.maxTier}, the highest allowed, picked for ${reason}`;
  return { tier: config.maxTier, remarks: [verbatim(remark)] };
}

export function requireAllowed(tier: Tier, maxTier: Tier): Tier {
  if (!isAbove(tier, maxTier)) return tier;
  const allowed = TIERS.filter((other) => !isAbove(other, maxTier)).join(" or ");
  throw new Refusal(
    `The ${tier} tier is above this team's limit. Ask for ${allowed}, or raise maxTier in council.yaml.`,
  );
}

function weigh({ question, context }: Topic): { tier: Tier; reason: string } {
  if (stakesIn(question) > 0 || stakesIn(context) >= STAKES_IN_CONTEXT) {
    return { tier: "heavy", reason: "high stakes" };
  }
  const size = question.length + context.length;
  if (size > LONG_CHARACTERS) return { tier: "heavy", reason: "a lot to read" };
  if (size <= SHORT_CHARACTERS) return { tier: "light", reason: "a short question" };
  return { tier: "medium", reason: "a question of ordinary size" };
}

function stakesIn(text: string): number {
  return STAKES.filter((pattern) => pattern.test(text)).length;
}
