import { z } from "zod";
import { isTimeZone } from "../text/dates.ts";
import { defaults } from "./defaults.ts";
import { count, host, maxTier, name, settingsSection, tier, usd } from "./schema-parts.ts";
import { LANGUAGE_ADVICE, languageTag } from "./language-tag.ts";

// The part of council.yaml that says who may ask for what, and at what cost.

const zeroOrMore = z.int().min(0);
type Quota = { calls: number; tokens: number };
const quota = (calls: number, tokens: number): z.ZodPrefault<z.ZodType<Quota, Partial<Quota>>> =>
  settingsSection({
    calls: zeroOrMore.default(calls).describe("Most model calls."),
    tokens: zeroOrMore.default(tokens).describe("Most tokens, in and out."),
  }).prefault({});

const perCouncilUsd = usd.describe("The most that one council may cost, in USD.");
const confirmAboveUsd = usd.describe(
  "The asker confirms a council that may cost more than this, in USD.",
);

export const budget = settingsSection({
  perCouncilUsd: perCouncilUsd.default(15),
  perDayUsd: usd.default(20).describe("The most that a day's councils may cost, in USD."),
  perMonthUsd: usd
    .optional()
    .describe("The most that a month's councils may cost, in USD. Ten times perDayUsd unless set."),
  councilsPerPersonPerDay: zeroOrMore
    .default(20)
    .describe("How many councils one person may convene in a day."),
  questionsPerPersonPerDay: zeroOrMore
    .default(50)
    .describe("How many questions one person may ask of finished councils in a day."),
  readingsPerPersonPerDay: zeroOrMore
    .default(100)
    .describe(
      "How many of one person's messages a model may read in a day. 0 turns the reader off.",
    ),
  confirmAboveUsd: confirmAboveUsd.default(5),
  unpriced: settingsSection({
    perCouncil: quota(200, 2_500_000).describe("For one council."),
    perDay: quota(1_000, 5_000_000).describe("For a day."),
    perMonth: quota(10_000, 50_000_000).describe("For a month."),
    confirmAboveTokens: zeroOrMore
      .default(1_000_000)
      .describe("The asker confirms a council that may use more tokens than this."),
  })
    .prefault({})
    .describe("Caps for models with no known price."),
}).prefault({});

const ids = z.array(name);
const allowList = settingsSection({
  people: ids.default([]).describe("User ids, in quotes."),
  groups: ids.default([]).describe("Ids of Slack user groups or Discord roles, in quotes."),
});
const allowLists = {
  convene: allowList.optional().describe("Who may convene a council. Anyone unless set."),
  decide: allowList.optional().describe("Who may record a decision."),
  admins: allowList
    .optional()
    .describe(
      "Who is told of failed keys and full budgets, may stop any council, and may always convene and decide.",
    ),
};

const outsiders = z
  .boolean()
  .describe("Whether people from another Slack organisation may use the bot.");
const mentionOnly = z
  .boolean()
  .describe("Whether the bot reacts only to messages that mention it.");

export const access = settingsSection({
  workspaces: ids
    .optional()
    .describe("Ids of the Slack workspaces and Discord servers to serve. All unless set."),
  channels: ids.optional().describe("Ids of the channels to serve. All unless set."),
  ...allowLists,
  outsiders: outsiders.default(false),
  discordDirectMessages: z
    .boolean()
    .default(false)
    .describe("Whether the bot answers direct messages on Discord."),
  bots: ids.default([]).describe("Ids of other bots that may use this one."),
  mentionOnly: mentionOnly.default(false),
}).prefault({});

const documents = z.boolean().describe("Whether PDFs, Office files and HTML files are read.");
const images = z
  .boolean()
  .describe("Whether a model reads images. No secret in one can be masked.");
const links = settingsSection({
  hosts: z
    .array(host)
    .default([])
    .describe(
      'Hosts whose links are opened. "*" is every public one. A private one must be named.',
    ),
}).describe("Which links are opened. None unless set.");

/** What a council reads besides text. */
export const reading = {
  documents: documents.default(true),
  images: images.default(false),
  links: links.prefault({}),
};

const ask = z.boolean().describe("Whether a finished council answers questions, at one call each.");
const sealHours = z
  .number()
  .positive()
  .max(720)
  .describe("How long “ask the team first” hides the answers.");
const nudgeDays = z
  .number()
  .min(0)
  .max(365)
  .describe("Days until an undecided council gets its one nudge. 0 is never.");

/** What happens around the card. */
export const talk = {
  ask: ask.default(true),
  sealHours: sealHours.default(24),
  nudgeDays: nudgeDays.default(3),
  searchOpenChannels: z
    .boolean()
    .default(true)
    .describe("Whether search and lists also cover the open channels that the asker can read."),
};

export const timeZone = name
  .pipe(z.string().refine(isTimeZone, "must name a time zone, such as Europe/Berlin or UTC"))
  .describe("The time zone of an asker whose platform gives none. This machine's unless set.");

export const language = z
  .string()
  .transform((typed, context) => {
    const tag = languageTag(typed);
    if (tag === null) context.addIssue(`must be ${LANGUAGE_ADVICE}`);
    return tag ?? z.NEVER;
  })
  .describe("The language of every council, such as de or pt-BR. Its question's unless set.");

export const channel = settingsSection({
  ...defaults,
  timeZone: timeZone.optional(),
  language: language.optional(),
  ask: ask.optional(),
  sealHours: sealHours.optional(),
  nudgeDays: nudgeDays.optional(),
  documents: documents.optional(),
  images: images.optional(),
  links: links.optional(),
  providers: z
    .array(name)
    .min(1)
    .optional()
    .describe("The only providers that this channel's text may go to."),
  tier: tier.optional(),
  maxTier: maxTier.optional(),
  retentionDays: count.optional().describe("Days after which a council's content is removed."),
  budget: settingsSection({
    perCouncilUsd: perCouncilUsd.optional(),
    perDayUsd: usd.optional().describe("The most that this channel may spend in a day, in USD."),
    perMonthUsd: usd
      .optional()
      .describe("The most that this channel may spend in a month, in USD."),
    confirmAboveUsd: confirmAboveUsd.optional(),
  })
    .optional()
    .describe("This channel's own caps."),
  access: settingsSection({
    ...allowLists,
    outsiders: outsiders.optional(),
    mentionOnly: mentionOnly.optional(),
  })
    .optional()
    .describe("This channel's own access rules."),
});

export type BudgetSettings = z.infer<typeof budget>;
export type Access = z.infer<typeof access>;
export type AllowList = z.infer<typeof allowList>;
export type ChannelSettings = z.infer<typeof channel>;
