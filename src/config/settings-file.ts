import { z } from "zod";
import { TIERS } from "../council/options.ts";
import { access, budget, channel } from "./policy-file.ts";
import { count, name, section, usd } from "./section.ts";
import { httpUrl } from "./values.ts";
import { isVendorType, VENDOR_TYPES } from "./vendors.ts";

const provider = section({
  type: z.enum([...VENDOR_TYPES, "openai-compatible"]).optional(),
  baseUrl: httpUrl.optional(),
  apiKeyEnv: z
    .string()
    .regex(/^[A-Z_][A-Z\d_]*$/, "must name a variable, such as LAB_API_KEY. The key goes in .env")
    .optional(),
  concurrency: count.optional(),
  perMinute: count.optional(),
  structuredOutput: z.boolean().optional(),
});

const modelFields = {
  provider: name,
  id: name,
  family: name.optional(),
  price: section({ input: usd, output: usd }).optional(),
};
const model = section({ ...modelFields, tier: z.enum(TIERS).optional() });

// A panel with no context may be written as its list of seats.
const panel = z.preprocess(
  (entry) => (Array.isArray(entry) ? { seats: entry } : entry),
  section({ seats: z.array(name), context: z.string().trim().default("") }),
);
export const panels = z.record(z.string(), panel).default({});

const settings = section({
  providers: z.record(z.string(), provider).default({}),
  models: z.array(model).min(1).optional(),
  referee: section(modelFields).optional(),
  budget,
  access,
  channels: z.record(z.string(), channel).default({}),
  retentionDays: count.optional(),
  roundSeconds: z.number().positive().max(3600).default(180),
  workerConcurrency: count.default(64),
  lenses: name.optional(),
  panels,
  notes: z.array(name).optional(),
  contextTokens: z.int().min(1000).default(12_000),
  tier: z.enum([...TIERS, "auto"]).optional(),
  maxTier: z.enum(TIERS).default("heavy"),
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
