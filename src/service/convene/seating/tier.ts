import type { Config } from "../../../config/config.ts";
import { isAbove } from "../../../config/schema-parts.ts";
import type { Charter, Topic } from "../../../engine/record/charter.ts";
import type { Options, Tier } from "../../../engine/record/options.ts";
import { Refusal } from "../../../lib/errors.ts";
import { phrase, type Phrase, t } from "../../../words/words.ts";
import type { STAKES } from "../../../intent/intent.ts";

export type Stakes = (typeof STAKES)[number];
/** The stakes are missing where the reader did not weigh the question. */
export type WeighedTopic = Topic & { stakes?: Stakes | undefined };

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
  topic: WeighedTopic,
): { tier: Tier; remarks: Phrase[] } {
  const asked = options.tier ?? config.tier;
  if (asked !== "auto") return { tier: requireAllowed(asked, config.maxTier), remarks: [] };
  const weighed = weigh(topic);
  const isCapped = isAbove(weighed.tier, config.maxTier);
  const [tier, reason] = [isCapped ? config.maxTier : weighed.tier, weighed.reason];
  const remark = isCapped
    ? phrase(
        "Tier: {tier, select, light {light} medium {medium} other {heavy}}, the highest allowed ({reason})",
        { tier, reason },
      )
    : phrase("Tier: {tier, select, light {light} medium {medium} other {heavy}} ({reason})", {
        tier,
        reason,
      });
  return { tier, remarks: [remark] };
}

export function requireAllowed(tier: Tier, maxTier: Tier): Tier {
  if (!isAbove(tier, maxTier)) return tier;
  throw new Refusal(
    t(
      "The {tier, select, medium {medium} other {heavy}} tier is above this team's limit. Ask for {maxTier, select, light {light} other {light or medium}}. An admin can raise maxTier in council.yaml.",
      { tier, maxTier },
    ),
  );
}

function weigh({ question, context, stakes }: WeighedTopic): { tier: Tier; reason: Phrase } {
  const size = question.length + context.length;
  if (stakes === "high") return { tier: "heavy", reason: phrase("picked for high stakes") };
  if (size > LONG_CHARACTERS) return { tier: "heavy", reason: phrase("picked for a lot to read") };
  if (stakes === "low") return { tier: "light", reason: phrase("picked for low stakes") };
  if (stakes) return { tier: "medium", reason: phrase("picked for ordinary stakes") };
  return {
    tier: size <= SHORT_CHARACTERS ? "light" : "medium",
    reason: phrase("picked by size, since no model weighed the stakes"),
  };
}
