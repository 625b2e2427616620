import { z } from "zod";
import { FLOWS, flowRules } from "../engine/flows.ts";
import {
  MAX_ROUNDS,
  MAX_SEATS,
  MIN_SEATS,
  TIERS,
  VERDICT_MODES,
} from "../engine/record/options.ts";
import { areValidChoices, CHOICES_RULE } from "../debate/replies/given-choices.ts";

// Strict, so that a misspelt option is refused and not dropped. Many models send null for an
// argument that they leave out.

export const conveneInput = z.strictObject({
  question: z.string().describe("The decision to be made, in a sentence or two."),
  context: z
    .string()
    .nullish()
    .describe("All that the seats need to know, such as a diff. They cannot open files."),
  choices: z
    .array(z.string().trim())
    .refine(areValidChoices, `Give ${CHOICES_RULE}.`)
    .nullish()
    .describe('The only bottom lines that a seat may take, such as ["merge", "block"].'),
  flow: z
    .enum(FLOWS.filter((flow) => !flowRules(flow).isSteered))
    .nullish()
    .describe("How the seats deliberate."),
  rounds: z.int().min(1).max(MAX_ROUNDS).nullish().describe("The first round is blind."),
  tier: z
    .enum([...TIERS, "auto"])
    .nullish()
    .describe("How strong the models are."),
  seats: z
    .array(z.string())
    .min(1)
    .nullish()
    .describe('Lenses or a named panel, such as ["skeptic", "pragmatist"].'),
  panel: z
    .union([z.int().min(MIN_SEATS).max(MAX_SEATS), z.literal("all")])
    .nullish()
    .describe('How many seats. "all" is one for each vendor.'),
  verdict: z.enum(VERDICT_MODES).nullish().describe("What the referee does."),
  referee: z.string().nullish().describe("The referee's tier, or its provider/model."),
  research: z
    .boolean()
    .nullish()
    .describe("True asks for look-ups, where they are set up. False forbids them."),
});

export const resultInput = z.strictObject({
  id: z.string().trim().describe("The council's id, from convene or search."),
});

export const searchInput = z.strictObject({
  text: z.string().describe("Words about the subject."),
  limit: z
    .int()
    .min(1)
    .max(20)
    .nullish()
    .describe("The most councils to return. The default is 5."),
});

export type ConveneInput = z.infer<typeof conveneInput>;
