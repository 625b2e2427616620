// What each arm is asked, and by which models.
import { fence, datedTopic, NOT_INSTRUCTIONS, topicText } from "../debate/prompts/parts.ts";
import { languageInstruction } from "../debate/prompts/output-language.ts";
import { withCeiling } from "../engine/ceiling.ts";
import { DEFAULT_FLOW, flowRules } from "../engine/flows.ts";
import { plannedSteps, refereeStep } from "../engine/phases.ts";
import type { Charter } from "../engine/record/charter.ts";
import { isPasted } from "../engine/record/model.ts";
import { openRecord } from "../engine/record/record.ts";
import { Refusal, UsageError } from "../lib/errors.ts";
import { modelName } from "../models/catalog.ts";
import { plannerFor } from "../service/convene/plan-charter.ts";
import type { Origin } from "../service/convene/request.ts";
import type { Service } from "../service/service.ts";
import type { EvalCase } from "./cases.ts";

export const ARMS = ["alone", "threeSeats", "panel"] as const;
export type Arm = (typeof ARMS)[number];

/** The model alone is asked on the terms of `threeSeats`, whose referee it also is. */
export interface PlannedCase {
  evalCase: EvalCase;
  threeSeats: Charter;
  panel: Charter;
}

const LENSES = ["pragmatist", "visionary", "skeptic"];

/** `model` is the one that the panel is compared with: by default, that of its first seat. */
export async function planCase(
  service: Service,
  origin: Origin,
  evalCase: EvalCase,
  model?: string,
): Promise<PlannedCase> {
  const { id, question, context, choices } = evalCase;
  const plan = await plannerFor(service, {
    ...origin,
    question,
    sources: context ? [{ kind: "file", name: "document", link: null, text: context }] : [],
    unread: [],
    aliases: [],
    parent: null,
    options: {},
    needsPosts: false,
    capped: false,
    timeZone: service.config.timeZone,
  }).catch((error: unknown) => {
    throw error instanceof Refusal ? new UsageError(`Case ${id}: ${error.message}`) : error;
  });
  const usual = plan({ choices });
  // Nobody is there to open a guided council's phases.
  const panel = flowRules(usual.flow).isSteered ? plan({ choices, flow: DEFAULT_FLOW }) : usual;
  if (plannedSteps(panel).some((step) => isPasted(step.model)))
    throw new UsageError("The default panel has a pasted seat. Set a panel that models play.");

  const referee = model ?? modelName(panel.seats[0]?.model ?? panel.referee);
  const seats = LENSES.map((lens) => `${lens}@${referee}`);
  const flow = flowRules(panel.flow).hasGroups ? DEFAULT_FLOW : panel.flow;
  const same = plan({ choices, flow, seats, referee, tier: panel.tier ?? undefined });
  if (isPasted(same.referee)) throw new UsageError("Give --model as provider/model.");
  if ((panel.summaryWords ?? same.summaryWords) !== null)
    throw new UsageError(`Case ${id} is too long for every arm to read it whole. Shorten it.`);
  return {
    evalCase,
    threeSeats: withCeiling({ ...same, standIns: [] }),
    // A named panel's own note would give one arm more to read.
    panel: withCeiling({ ...panel, sources: same.sources }),
  };
}

export function plainPrompt(charter: Charter): string {
  const { choices } = charter.options;
  const choose = choices
    ? `\nBegin with a line that holds only one of these, word for word, and then explain:\n${fence("choices", choices.join("\n"))}`
    : "";
  return `You are a team's assistant in its chat. Answer its question, in the language of the question.

${topicText(datedTopic(openRecord(charter, Date.now()), { round: 1 }))}
${NOT_INSTRUCTIONS}${choose}${languageInstruction(charter, refereeStep(charter))}`;
}
