import { z } from "zod";
import { REPLY_TOKENS } from "../council/cost/ceiling.ts";
import { TIERS } from "../council/record/options.ts";
import { defaults } from "./defaults.ts";
import { access, budget, channel, reading, talk } from "./policy-file.ts";
import { count, name, section, usd } from "./section.ts";
import { httpUrl } from "./values.ts";
import { isVendorType, VENDOR_TYPES } from "./vendors.ts";

const provider = section({
  type: z
    .enum([...VENDOR_TYPES, "openai-compatible"])
    .optional()
    .describe("The API that it speaks. The provider's name unless set."),
  baseUrl: httpUrl.optional().describe("The API's address. Required for openai-compatible."),
  apiKeyEnv: z
    .string()
    .regex(/^[A-Z_][A-Z\d_]*$/, "must name a variable, such as LAB_API_KEY. The key goes in .env")
    .optional()
    .describe("The name of the variable that holds the key, never the key itself."),
  concurrency: count.optional().describe("Most requests in flight."),
  perMinute: count.optional().describe("Most requests a minute."),
  structuredOutput: z
    .boolean()
    .optional()
    .describe("False sends no JSON schema, for a server that refuses one."),
});

const modelFields = {
  provider: name.describe("A name under providers, or a vendor's type."),
  id: name.describe("The model's id at that provider."),
  family: name.optional().describe("The name shown on the card. Taken from the id unless set."),
  vision: z
    .boolean()
    .optional()
    .describe("Whether it takes images. Guessed from its name unless set."),
  price: section({
    input: usd.describe("USD per million input tokens."),
    output: usd.describe("USD per million output tokens."),
  })
    .optional()
    .describe("What it costs. Looked up unless set."),
};
const model = section({
  ...modelFields,
  tier: z.enum(TIERS).optional().describe("How strong it is. Worked out unless set."),
});

// A panel with no context may be written as its list of seats.
const panel = z.preprocess(
  (entry) => (Array.isArray(entry) ? { seats: entry } : entry),
  section({
    seats: z.array(name).describe("Its lenses, such as skeptic or skeptic@heavy."),
    context: z
      .string()
      .trim()
      .default("")
      .describe("What its seats are told besides the question."),
  }),
);
export const panels = z.record(z.string(), panel).default({});

const settings = section({
  providers: z
    .record(z.string(), provider)
    .default({})
    .describe("Providers by name, besides those that the environment turns on."),
  models: z
    .array(model)
    .min(1)
    .optional()
    .describe("The models to seat, in order. Listing any turns discovery off."),
  referee: section(modelFields).optional().describe("The referee's model."),
  budget: budget.describe("Caps on spending."),
  access: access.describe("Who may use the bot, and where."),
  channels: z
    .record(z.string(), channel)
    .default({})
    .describe("Settings that differ by channel, under its id or terminal."),
  retentionDays: count
    .optional()
    .describe("Days after which a council's content is removed. Kept for ever unless set."),
  roundSeconds: z
    .number()
    .positive()
    .max(3600)
    .default(180)
    .describe("The time allowed for a round."),
  workerConcurrency: count
    .default(1_000)
    .describe("How many turns of one provider a worker takes at once."),
  lenses: name.optional().describe("A folder of your own lenses, relative to this file."),
  panels: panels.describe("Your own panels, by name."),
  notes: z
    .array(name)
    .optional()
    .describe("Text files that every seat reads, relative to this file."),
  ...defaults,
  ...reading,
  ...talk,
  replyTokens: z
    .int()
    .min(500)
    .max(64_000)
    .default(REPLY_TOKENS)
    .describe(
      "The limit on a reply, reasoning included. A critique or a map gets 400 more for each seat.",
    ),
  contextTokens: z
    .int()
    .min(1000)
    .default(12_000)
    .describe("A longer context is summarised first."),
  tier: z
    .enum([...TIERS, "auto"])
    .optional()
    .describe("The tier of a council that asks for none."),
  maxTier: z.enum(TIERS).default("heavy").describe("The highest tier that anyone may ask for."),
});

export type Settings = z.infer<typeof settings>;
export type ProviderEntry = z.infer<typeof provider>;
export type PanelEntry = z.infer<typeof panel>;
/** A model as council.yaml names it. The catalog works out a family or price that is left out. */
export type ListedModel = z.infer<typeof model>;

export const settingsFile = settings.superRefine((file, context) => {
  const report = (path: PropertyKey[], message: string): void =>
    context.addIssue({ code: "custom", path, message });

  for (const [key, { type, baseUrl }] of Object.entries(file.providers)) {
    if (!/^[\w.-]+$/.test(key)) {
      report(["providers", key], "needs a name made of letters, digits, dots and dashes");
    } else if (type === undefined && !isVendorType(key)) {
      report(["providers", key], "needs a type. Add one, such as type: openai-compatible");
    } else if (type === "openai-compatible" && baseUrl === undefined) {
      report(["providers", key], "needs a baseUrl. Add one, such as http://127.0.0.1:8080/v1");
    }
  }

  if (file.tier && file.tier !== "auto" && TIERS.indexOf(file.tier) > TIERS.indexOf(file.maxTier)) {
    report(["tier"], `is above maxTier, which is ${file.maxTier}. Lower it, or raise maxTier`);
  }

  const names = new Set([...Object.keys(file.providers), ...VENDOR_TYPES]);
  const unknown = `names no provider. Add it under providers, or use one of ${[...names].join(", ")}`;
  file.models?.forEach((listed, index) => {
    if (!names.has(listed.provider)) report(["models", index, "provider"], unknown);
  });
  for (const [id, own] of Object.entries(file.channels)) {
    // A channel's name here would match nothing, and leave that channel without its limits.
    if (!/^([CGD][A-Z\d]+|\d+|terminal)$/.test(id)) {
      report(
        ["channels", id],
        "must be a channel's id, such as C0123ABCD or 1234567890, or terminal. Copy it from the channel's details",
      );
    }
    own.providers?.forEach((listed, index) => {
      if (!names.has(listed) && listed !== "paste")
        report(["channels", id, "providers", index], unknown);
    });
  }
  if (file.referee && !names.has(file.referee.provider)) report(["referee", "provider"], unknown);
});
