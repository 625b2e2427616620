import { hasVerdict } from "../council/flow/steps.ts";
import type { CouncilRecord } from "../council/record/record.ts";
import { choicesOf, namesOf } from "../council/verdict/choices.ts";
import { verdictOf } from "../council/verdict/verdict.ts";
import { decide, InvalidField, requireVerdict } from "../service/actions/decide.ts";
import { clip, listOf, oneLine } from "../text/text.ts";
import type { Action } from "../views/actions.ts";
import { decisionForm, optionValue } from "../views/forms/decision.ts";
import type { View } from "../views/view.ts";
import { type ChatContext, idempotencyKeyOf, type Meaning } from "./context.ts";
import type { Answer, Incoming, Submission } from "./contract.ts";
import { mainCouncilMeant, pointTo } from "./council-meant.ts";
import { DONE, replyQuoting, tell } from "./replies.ts";

export async function answerDecide(
  context: ChatContext,
  message: Incoming,
  _intent: Meaning<"decide">,
): Promise<View | null> {
  // A decision goes on record in the words that its maker confirms, never in our guess at them.
  const record = await mainCouncilMeant(context, message, hasVerdict);
  requireVerdict(record);
  return replyQuoting(context, message, [record], pointTo(record, "Record decision", "decide"));
}

export async function pressDecision(
  _context: ChatContext,
  record: CouncilRecord,
  _action: Action,
): Promise<Answer> {
  requireVerdict(record);
  return { kind: "form", form: decisionForm(record) };
}

export async function submitDecision(
  { service, actor }: ChatContext,
  record: CouncilRecord,
  submission: Submission,
  { detail }: Action,
): Promise<Answer> {
  const { choice: chosen, other = "", reason = "", revisit = "" } = submission.values;
  const offered = choicesOf(verdictOf(record)).find((it) =>
    namesOf(it).some((name) => optionValue(name) === chosen),
  );
  const choice = chosen === "other" || chosen === "not-yet" ? chosen : offered;
  if (!choice)
    throw new InvalidField("choice", "That choice is no longer offered. Open the form again.");

  const { earlier } = await decide(service, actor, record.charter.id, {
    idempotencyKey: idempotencyKeyOf(submission),
    choice,
    other,
    reason,
    revisit,
  });
  const unseen = earlier.slice(Number(detail));
  const latest = unseen.at(-1);
  if (!latest) return DONE;
  const names = listOf([...new Set(unseen.map(({ by }) => by.name))]);
  return tell(
    `${names} recorded a decision while your form was open: ${clip(oneLine(latest.choice), 200)}\nBoth stay in the record. Yours is the later one, so the card leads with it.`,
  );
}
