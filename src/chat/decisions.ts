import { type Action, decideButton } from "../view/buttons.ts";
import { hasVerdict } from "../engine/steps.ts";
import type { Decision, Draft } from "../engine/record/people.ts";
import {
  type CouncilRecord,
  DECISION_CHARACTERS,
  decisionInForce,
} from "../engine/record/record.ts";
import { canBePicked, type Person } from "../engine/record/place.ts";
import { decisionChoices } from "../debate/verdict/choices.ts";
import { computeVerdict } from "../debate/verdict/verdict.ts";
import { assign, decide, requireLatest } from "../service/actions/decide.ts";
import { closeCouncil } from "../service/actions/finish.ts";
import { readDate } from "../service/read-date.ts";
import { requireVerdict } from "../service/change.ts";
import { InvalidField } from "../lib/errors.ts";
import { readDraft, saveDraft } from "../service/actions/drafts.ts";
import { requireWithin } from "../service/limits.ts";
import { clip, joinWithAnd, oneLine } from "../text/text.ts";
import {
  assignButton,
  assignForm,
  choiceInForce,
  decisionForm,
  optionValue,
} from "../messages/forms/decision.ts";
import { present } from "../view/sections.ts";
import type { View } from "../view/view.ts";
import { eventKey } from "../service/inbox.ts";
import type { ChatContext, Meaning } from "./context.ts";
import type { Answer, Incoming, Submission } from "./contract.ts";
import { idIn, mainCouncilMeant, pointTo } from "./council-meant.ts";
import { DONE, replyQuoting, tell } from "./replies.ts";
import { choicesById } from "../service/council-for-reader.ts";
import { t } from "../words/words.ts";

export async function answerDecide(
  context: ChatContext,
  message: Incoming,
  intent: Meaning<"decide">,
): Promise<View | null> {
  // A decision goes on record in the words that its maker confirms, never in our guess at them.
  const record = await mainCouncilMeant(context, message, hasVerdict);
  requireVerdict(record);
  const named = choicesById(record).get(idIn(context, record, intent.choiceId));
  if (!named && !intent.choice && !intent.due) {
    const buttons = present([
      decideButton(record),
      decisionInForce(record) && assignButton(record),
    ]);
    return replyQuoting(context, message, [record], pointTo(record, buttons));
  }

  const { draft, problem } = draftFromWords(intent);
  const id = await saveDraft(
    context.service,
    context.actor,
    { council: record.charter.id, form: "decision" },
    named ? { ...draft, option: optionValue(named.name) } : draft,
    eventKey(message),
  );
  const notes = present([
    t("I have filled in the form. Nothing is recorded until you confirm it."),
    problem,
  ]);
  const view = pointTo(record, [decideButton(record, id)], notes);
  return replyQuoting(context, message, [record], view);
}

/** A date that cannot be read does not cost the person the rest. */
function draftFromWords({ choice = "", due = "" }: Meaning<"decide">): {
  draft: Draft;
  problem?: string;
} {
  requireWithin(choice, DECISION_CHARACTERS, "decision");
  const draft = choice ? { choice } : {};
  try {
    return { draft: { ...draft, dueOn: readDate(due, "due") ?? undefined } };
  } catch (error) {
    if (!(error instanceof InvalidField)) throw error;
    return { draft, problem: t("I left the due date out: {reason}", { reason: error.message }) };
  }
}

export async function pressDecision(
  { service, actor, chat }: ChatContext,
  record: CouncilRecord,
  { verb, id, detail }: Action,
): Promise<Answer> {
  requireVerdict(record);
  if (verb === "assign")
    return { kind: "form", form: assignForm(record, requireLatest(record, Number(detail))) };
  const draft = detail
    ? await readDraft(service, actor, { council: id, form: "decision" }, detail)
    : {};
  return { kind: "form", form: decisionForm(record, chat.maxFormFields, draft) };
}

export async function submitDecision(
  context: ChatContext,
  record: CouncilRecord,
  submission: Submission,
  { verb, detail }: Action,
): Promise<Answer> {
  if (verb === "assign") return submitAssignment(context, record, submission, Number(detail));
  if (submission.values.choice === "close") return submitClosure(context, record, submission);
  const { service, actor } = context;
  const { choice: chosen, other = "", reason = "", revisit = "", due = "" } = submission.values;
  const [seen, ...leftOut] = detail.split("-");
  const offered = decisionChoices(computeVerdict(record)).find(
    ({ name }) => optionValue(name) === chosen,
  );
  const choice = chosen === "other" || chosen === "not-yet" ? chosen : offered;
  if (!choice)
    throw new InvalidField("choice", t("That choice is no longer offered. Open the form again."));

  // The words that the form opened with belong to the earlier choice, and are no remark on a new one.
  const filled = choiceInForce(record);
  const isLeftOver = chosen !== "other" && chosen !== filled.value && other === filled.other;
  const kept = decisionInForce(record);
  const isOldReason = chosen !== filled.value && reason !== "" && reason === kept?.reason;
  const owner = ownerIn(submission) ?? ownerNotShown(record, kept) ?? null;
  const { earlier } = await decide(service, actor, record.charter.id, {
    idempotencyKey: eventKey(submission),
    choice,
    other: isLeftOver ? "" : other,
    reason: isOldReason ? "" : reason,
    revisit,
    ...(!leftOut.includes("owner") && { owner }),
    ...(!leftOut.includes("due") && { due }),
  });
  const notes = present([
    overtakenText(earlier.slice(Number(seen))),
    isOldReason &&
      t(
        "Recorded without the reason, which was given for the earlier choice. To give one, change the decision.",
      ),
  ]);
  return notes.length > 0 ? tell(notes.join("\n")) : DONE;
}

function overtakenText(unseen: Decision[]): string | null {
  const latest = unseen.at(-1);
  if (!latest) return null;
  const names = joinWithAnd([...new Set(unseen.map(({ by }) => by.name))]);
  return t(
    "{names} recorded a decision while your form was open: {choice}\nBoth stay in the record. Yours is the later one, so the card leads with it.",
    { names, choice: clip(oneLine(latest.choice), 200) },
  );
}

async function submitClosure(
  { service, actor }: ChatContext,
  { charter }: CouncilRecord,
  { values }: Submission,
): Promise<Answer> {
  const needless = ["revisit", "owner", "due"].find((name) => values[name]?.trim());
  if (needless)
    throw new InvalidField(
      needless,
      t("With no decision there is no owner or date. Clear this, or choose “Not yet”."),
    );
  await closeCouncil(service, actor, charter.id, present([values.other, values.reason]).join("\n"));
  return DONE;
}

async function submitAssignment(
  { service, actor }: ChatContext,
  record: CouncilRecord,
  submission: Submission,
  index: number,
): Promise<Answer> {
  const { id } = record.charter;
  const owner = ownerIn(submission) ?? ownerNotShown(record, record.decisions[index]);
  await assign(service, actor, id, { index, owner, due: submission.values.due });
  return DONE;
}

/** The picker cannot show an owner who was named from the command line, so they stay if it is left empty. */
function ownerNotShown({ charter }: CouncilRecord, decision?: Decision): Person | undefined {
  return decision?.owner && !canBePicked(decision.owner, charter.place)
    ? decision.owner
    : undefined;
}

function ownerIn({ values, people }: Submission): Person | undefined {
  if (values.owner && !people?.owner)
    throw new InvalidField("owner", t("An app cannot own a decision. Pick a person."));
  return people?.owner;
}
