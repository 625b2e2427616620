import type { z } from "zod";
import { anonymiser } from "./anonymise.ts";
import { type Debate, debateOf } from "./debate.ts";
import { criticLabels, type Labels, refereeLabels } from "./labels.ts";
import { critiquePrompt } from "./prompts/critique.ts";
import { openingPrompt } from "./prompts/opening.ts";
import { refereePrompt } from "./prompts/referee.ts";
import type { CouncilRecord } from "./record.ts";
import { readCritique, readMap, readOpening, readProseOpening } from "./replies.ts";
import { critiqueSchema, mapSchema, openingSchema } from "./schemas.ts";
import { statementsOf } from "./statements.ts";
import type { Step } from "./steps.ts";
import type { Content } from "./turn.ts";

/** What a step asks for, and how its reply is read. */
export interface Task {
  prompt(): string;
  /** The steps whose turns the prompt contains, in the order shown. */
  saw: string[];
  schema: z.ZodType;
  read(reply: string): Content | null;
  /** The last resort, for a reply that is still prose after its repair. */
  readProse?(reply: string): Content | null;
}

export function taskOf(record: CouncilRecord, step: Step): Task {
  const { charter } = record;
  const matter = { question: charter.question, context: charter.context };
  const debate = debateOf(record, step.round - 1);

  switch (step.kind) {
    case "opening":
      return {
        prompt: () => openingPrompt(matter, step.seat.lens),
        saw: [],
        schema: openingSchema,
        read: readOpening,
        readProse: readProseOpening,
      };
    case "critique": {
      const labels = criticLabels(charter, debate, step.seat.id);
      return {
        prompt: () =>
          critiquePrompt(matter, step.seat.lens, {
            debate,
            labels,
            anonymise: anonymiser(charter),
          }),
        saw: stepsShown(debate, labels),
        schema: critiqueSchema,
        read: (reply) => readCritique(reply, step.seat.id, debate, labels),
      };
    }
    case "referee": {
      const labels = refereeLabels(charter, debate);
      return {
        prompt: () => refereePrompt(matter, { debate, labels, anonymise: anonymiser(charter) }),
        saw: stepsShown(debate, labels),
        schema: mapSchema,
        read: (reply) => readMap(reply, debate, labels),
      };
    }
  }
}

function stepsShown(debate: Debate, labels: Labels): string[] {
  const statements = statementsOf(debate);
  const shown = [...labels.keys()].flatMap((seat) => statements.filter((it) => it.seat === seat));
  return [...new Set(shown.map(({ step }) => step))];
}
