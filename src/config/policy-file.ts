import { z } from "zod";
import { TIERS } from "../council/options.ts";
import { count, name, section, usd } from "./section.ts";

// The part of council.yaml that says who may ask for what, and at what cost.

const zeroOrMore = z.int().min(0);
const quota = (calls: number, tokens: number): z.ZodType<{ calls: number; tokens: number }> =>
  section({ calls: zeroOrMore.default(calls), tokens: zeroOrMore.default(tokens) }).prefault({});

export const budget = section({
  perCouncilUsd: usd.default(5),
  perDayUsd: usd.default(20),
  perMonthUsd: usd.optional(),
  councilsPerPersonPerDay: zeroOrMore.default(20),
  confirmAboveUsd: usd.default(2),
  unpriced: section({
    perCouncil: quota(200, 1_500_000),
    perDay: quota(1_000, 5_000_000),
    perMonth: quota(10_000, 50_000_000),
    confirmAboveTokens: zeroOrMore.default(600_000),
  }).prefault({}),
}).prefault({});

const ids = z.array(name);
const circle = section({ people: ids.default([]), groups: ids.default([]) });
const circles = {
  convene: circle.optional(),
  decide: circle.optional(),
  admins: circle.optional(),
};

export const access = section({
  workspaces: ids.optional(),
  channels: ids.optional(),
  ...circles,
  outsiders: z.boolean().default(false),
  discordDirectMessages: z.boolean().default(false),
  bots: ids.default([]),
  mentionOnly: z.boolean().default(false),
}).prefault({});

export const channel = section({
  providers: z.array(name).min(1).optional(),
  tier: z.enum([...TIERS, "auto"]).optional(),
  maxTier: z.enum(TIERS).optional(),
  retentionDays: count.optional(),
  budget: section({
    perCouncilUsd: usd.optional(),
    perDayUsd: usd.optional(),
    perMonthUsd: usd.optional(),
    confirmAboveUsd: usd.optional(),
  }).optional(),
  access: section({
    ...circles,
    outsiders: z.boolean().optional(),
    mentionOnly: z.boolean().optional(),
  }).optional(),
});

export type BudgetSettings = z.infer<typeof budget>;
export type Access = z.infer<typeof access>;
export type Circle = z.infer<typeof circle>;
export type ChannelSettings = z.infer<typeof channel>;
