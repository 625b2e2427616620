import { withoutReasoning } from "./raw-reply.ts";
import { Refusal } from "../lib/errors.ts";
import { NOTHING } from "./ceiling.ts";
import { isPasted } from "./record/model.ts";
import type { Person } from "./record/place.ts";
import { type Step, turnEvent } from "./phases.ts";
import type { CouncilRecord, Event } from "./record/record.ts";
import { dueSteps } from "./steps.ts";
import { taskForStep } from "../debate/tasks.ts";
import { oneLine } from "../text/text.ts";
import { t } from "../words/words.ts";

export interface Paste {
  by: Person;
  reply: string;
  /** The model that the person says wrote it. */
  answeredBy: string | null;
}

export function stepsToPaste(record: CouncilRecord): Step[] {
  return dueSteps(record).filter(({ model }) => isPasted(model));
}

export function stepToPaste(record: CouncilRecord, key: string): Step {
  const step = stepsToPaste(record).find((it) => it.key === key);
  if (step) return step;
  throw new Refusal(
    t("Council {id} is not waiting for {step}. Its status shows what it needs.", {
      id: record.charter.id,
      step: key,
    }),
  );
}

/** A reply that cannot be used is refused whole, so that the person can paste it again. */
export function pasteReply(
  record: CouncilRecord,
  key: string,
  { by, reply, answeredBy }: Paste,
): Event[] {
  const step = stepToPaste(record, key);
  const task = taskForStep(record, step);
  const prompt = task.prompt();
  if (oneLine(reply).startsWith(oneLine(prompt).slice(0, 60))) {
    throw new Refusal(
      t("That is the prompt. Give it to a model, and paste what the model replies."),
    );
  }
  const answer = withoutReasoning(reply);
  const content = task.read(answer) ?? task.readProse(answer);
  if (!content) {
    throw new Refusal(
      t(
        "That reply is empty, a refusal, or JSON that is cut off or meant for another turn. Paste the whole reply to this prompt.",
      ),
    );
  }
  const { model } = step;
  const shown = { prompt, saw: task.saw };
  const request = {
    step: key,
    number: 1,
    purpose: "first" as const,
    model,
    ...shown,
    structured: false,
    worstCase: NOTHING,
    pastedBy: by,
  };
  const result = { raw: reply, answeredBy, usage: null, costUsd: 0, failure: null };
  return [
    { type: "requested", request },
    { type: "ended", step: key, number: 1, result },
    turnEvent(step, model, content),
  ];
}
