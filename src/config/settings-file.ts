import { z } from "zod";
import { TIERS } from "../engine/record/options.ts";
import { defaults } from "./defaults.ts";
import { access, budget, channel, language, reading, talk, timeZone } from "./policy-file.ts";
import { research } from "./research-file.ts";
import {
  CHAT_CHANNEL,
  count,
  isAbove,
  maxTier,
  name,
  settingsSection,
  tier,
  usd,
  variable,
} from "./schema-parts.ts";
import { httpUrl } from "./values.ts";
import { CLOUD_TYPES, isCloudType, isVendorType, VENDOR_TYPES } from "./vendors.ts";

const provider = settingsSection({
  type: z
    .enum([...VENDOR_TYPES, ...CLOUD_TYPES, "openai-compatible"])
    .optional()
    .describe("The API that it speaks. The provider's name unless set."),
  baseUrl: httpUrl
    .optional()
    .describe("The API's address. Required for openai-compatible and azure."),
  apiKeyEnv: variable
    .optional()
    .describe("The name of the variable that holds the key, never the key itself."),
  accessKeyEnv: settingsSection({
    id: variable.describe("The variable that holds the access key id."),
    secret: variable.describe("The variable that holds the secret access key."),
    sessionToken: variable.optional().describe("The variable that holds a session token."),
  })
    .optional()
    .describe("For bedrock: an IAM access key, in place of an API key."),
  region: z
    .string()
    .regex(/^[a-z][a-z\d-]*$/, "must be a region's id, such as us-east-1 or europe-west4")
    .optional()
    .describe("Where the models run. Required for bedrock and vertex."),
  project: z
    .string()
    .regex(/^[a-z\d.:-]+$/, "must be a project's id, such as acme-prod, and not its name")
    .optional()
    .describe("The Google Cloud project. Required for vertex."),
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
  baseModel: name
    .optional()
    .describe("The model behind a deployment or an alias. It gives the family, tier and price."),
  family: name.optional().describe("The name shown on the card. Taken from the id unless set."),
  vision: z
    .boolean()
    .optional()
    .describe("Whether it takes images. Guessed from its name unless set."),
  windowTokens: z
    .int()
    .min(1000)
    .optional()
    .describe("Its context window, in tokens. Looked up unless set."),
  price: settingsSection({
    input: usd.describe("USD per million input tokens."),
    output: usd.describe("USD per million output tokens."),
  })
    .optional()
    .describe("What it costs. Looked up unless set."),
};
const model = settingsSection({
  ...modelFields,
  tier: z.enum(TIERS).optional().describe("How strong it is. Worked out unless set."),
});

// A panel with no context may be written as its list of seats.
const panel = z.preprocess(
  (entry) => (Array.isArray(entry) ? { seats: entry } : entry),
  settingsSection({
    seats: z.array(name).describe("Its lenses, such as skeptic or skeptic@heavy."),
    context: z
      .string()
      .trim()
      .default("")
      .describe("What its seats are told besides the question."),
  }),
);
export const panels = z.record(z.string(), panel).default({});

const settings = settingsSection({
  providers: z
    .record(z.string(), provider)
    .default({})
    .describe("Providers by name, besides those that the environment turns on."),
  models: z
    .array(model)
    .min(1)
    .optional()
    .describe("The models to seat, in order. Listing any turns discovery off."),
  referee: settingsSection(modelFields).optional().describe("The referee's model."),
  budget: budget.describe("Caps on spending."),
  access: access.describe("Who may use the bot, and where."),
  channels: z
    .record(z.string(), channel)
    .default({})
    .describe("Settings that differ by channel, under its id, terminal or mcp."),
  retentionDays: count
    .optional()
    .describe("Days after which a council's content is removed. Kept for ever unless set."),
  roundSeconds: z
    .number()
    .positive()
    .max(3600)
    .optional()
    .describe("The time allowed for a round. It follows the tier unless set."),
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
  timeZone: timeZone.optional(),
  language: language.optional(),
  ...reading,
  research: research.describe("What a council may look up before it answers. Nothing unless set."),
  ...talk,
  mcp: settingsSection({
    channels: z
      .array(name.pipe(z.string().regex(CHAT_CHANNEL, "must be a channel's id, such as C0123ABCD")))
      .default([])
      .describe("Ids of the chat channels whose councils coding agents may read."),
  })
    .prefault({})
    .describe("What council mcp shows."),
  replyTokens: z
    .int()
    .min(500)
    .max(64_000)
    .optional()
    .describe("The limit on a reply, reasoning included. It follows the tier unless set."),
  contextTokens: z
    .int()
    .min(1000)
    .optional()
    .describe(
      "A longer context is summarised first. Unless set, the models' windows and the budget decide.",
    ),
  tier: tier.optional(),
  maxTier: maxTier.default("heavy"),
});

export type Settings = z.infer<typeof settings>;
export type ProviderEntry = z.infer<typeof provider>;
export type PanelEntry = z.infer<typeof panel>;
/** A model as council.yaml names it. The catalog works out a family or price that is left out. */
export type ListedModel = z.infer<typeof model>;

/** What each cloud must be told, with an example. */
const CLOUD_NEEDS = {
  azure: [["baseUrl", "https://acme.openai.azure.com"]],
  bedrock: [["region", "us-east-1"]],
  vertex: [
    ["project", "acme-prod"],
    ["region", "global"],
  ],
} as const;

function problemWith(key: string, entry: ProviderEntry): string | undefined {
  const type = entry.type ?? key;
  if (!/^[\w.-]+$/.test(key)) return "needs a name made of letters, digits, dots and dashes";
  if (entry.accessKeyEnv && (type !== "bedrock" || entry.apiKeyEnv)) {
    return "has accessKeyEnv, which is for bedrock, in place of apiKeyEnv. Remove one of them";
  }
  if (entry.region && type !== "bedrock" && type !== "vertex") {
    return "has a region, which only bedrock and vertex take. Choose its region with baseUrl";
  }
  if (entry.project && type !== "vertex")
    return "has a project, which only vertex takes. Remove it";
  if (isCloudType(type)) {
    const need = [...CLOUD_NEEDS[type]].find(([setting]) => entry[setting] === undefined);
    return need && `needs a ${need[0]}. Add one, such as ${need[1]}`;
  }
  if (entry.type === undefined && !isVendorType(key)) {
    return "needs a type. Add one, such as type: openai-compatible";
  }
  return type === "openai-compatible" && entry.baseUrl === undefined
    ? "needs a baseUrl. Add one, such as http://127.0.0.1:8080/v1"
    : undefined;
}

export const settingsFile = settings.superRefine((file, context) => {
  const report = (path: PropertyKey[], message: string): void =>
    context.addIssue({ code: "custom", path, message });

  for (const [key, entry] of Object.entries(file.providers)) {
    const problem = problemWith(key, entry);
    if (problem) report(["providers", key], problem);
  }

  if (file.tier && file.tier !== "auto" && isAbove(file.tier, file.maxTier)) {
    report(
      ["tier"],
      `is above maxTier, which is ${file.maxTier}. Lower it. An admin can raise maxTier`,
    );
  }

  const names = new Set([...Object.keys(file.providers), ...VENDOR_TYPES]);
  const unknown = `names no provider. Add it under providers, or use one of ${[...names].join(", ")}`;
  file.models?.forEach((listed, index) => {
    if (!names.has(listed.provider)) report(["models", index, "provider"], unknown);
  });
  for (const [id, own] of Object.entries(file.channels)) {
    // A channel's name here would match nothing, and leave that channel without its limits.
    if (!CHAT_CHANNEL.test(id) && id !== "terminal" && id !== "mcp") {
      report(
        ["channels", id],
        "must be a channel's id, such as C0123ABCD or 1234567890, or terminal or mcp. Copy it from the channel's details",
      );
    }
    own.providers?.forEach((listed, index) => {
      if (!names.has(listed) && listed !== "paste")
        report(["channels", id, "providers", index], unknown);
    });
  }
  if (file.referee && !names.has(file.referee.provider)) report(["referee", "provider"], unknown);
});

/** council.yaml as editors check it. Rules that span several settings are left to the command. */
export function jsonSchema(): object {
  const schema = z.toJSONSchema(settingsFile, {
    // The draft that editors' YAML support knows best.
    target: "draft-7",
    io: "input",
    override({ jsonSchema: node, path }) {
      if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
      if (path.at(-1) !== "panels") return;
      // zod cannot see that a panel may also be written as its list of seats.
      const list: z.core.JSONSchema.JSONSchema = { type: "array", items: { type: "string" } };
      const panel = node.additionalProperties;
      if (typeof panel === "object") node.additionalProperties = { anyOf: [list, panel] };
    },
  });
  return { title: "council.yaml", ...schema };
}
