import { choicesOf, namesOf } from "../council/verdict/choices.ts";
import { openDisputesOf } from "../council/verdict/paths.ts";
import { stepToPaste } from "../council/flow/paste.ts";
import { type CouncilRecord, RESULTS } from "../council/record/record.ts";
import { clip, listOf, oneLine } from "../text/text.ts";
import { verdictOf } from "../council/verdict/verdict.ts";
import { Refusal } from "../lib/errors.ts";
import type { Action } from "../views/actions.ts";
import { decisionForm, deeperForm, optionValue } from "../views/forms/decision.ts";
import { recordFile } from "../views/full-record/markdown.ts";
import { factForm, handOver, pasteForm, replyIn } from "../views/messages/pauses.ts";
import { recordPage } from "../views/full-record/pages.ts";
import { reviewForm } from "../views/messages/revisit.ts";
import { notice } from "../views/sections.ts";
import { ceilingText } from "../views/words.ts";
import type { Answer, Submission } from "./contract.ts";
import { exportedFile } from "./exported-file.ts";
import { convene } from "../service/convene/convene.ts";
import { decide, InvalidField, requireVerdict } from "../service/actions/decide.ts";
import { followUpRequest, inversionRequest } from "../service/convene/follow-up.ts";
import { takeOffer } from "../service/convene/offers.ts";
import { reviewOutcome } from "../service/actions/outcome-review.ts";
import {
  continueWithout,
  paste,
  proceed,
  retryReferee,
  repost,
  stop,
} from "../service/actions/steer.ts";
import { type ChatContext, idempotencyKeyOf } from "./context.ts";
import { readCouncil } from "../service/actions/read.ts";
import { threadOpener } from "./threads.ts";

const DONE: Answer = { kind: "done" };

export async function answerPress(
  context: ChatContext,
  { verb, id, detail }: Action,
): Promise<Answer> {
  const { service, chat, actor } = context;
  if (verb === "start") return takeOffer(service, actor, id, threadOpener(chat)).then(() => DONE);
  const record = await loadFor(context, id);
  switch (verb) {
    case "stop":
      await stop(service, actor, id);
      return DONE;
    case "decide":
      requireVerdict(record);
      return { kind: "form", form: decisionForm(record) };
    case "deeper":
      requireVerdict(record);
      return { kind: "form", form: deeperForm(record) };
    case "record":
      return { kind: "details", view: recordPage(record, detail, chat.fits) };
    case "download":
      return {
        kind: "file",
        private: true,
        view: notice(`The record of council ${id}`),
        file: recordFile(record),
      };
    case "export":
      return {
        kind: "file",
        private: true,
        view: notice(`An export of council ${id}`),
        file: exportedFile(record, detail),
      };
    case "review":
      return { kind: "form", form: reviewForm(record, detail) };
    case "recall": {
      const retried = await retryReferee(service, actor, id);
      return tell(`The referee is trying again. In all: ${ceilingText(retried)}.`);
    }
    case "repost":
      await repost(service, actor, id);
      return DONE;
    case "invert":
      await convene(service, actor, await inversionRequest(service, actor, id));
      return DONE;
    case "proceed":
      await proceed(service, actor, id, detail);
      return DONE;
    case "skip":
      await continueWithout(service, actor, id, detail);
      return DONE;
    case "fact":
      return { kind: "form", form: factForm(record, detail) };
    case "prompt":
      return { kind: "file", private: true, ...handOver(record, stepToPaste(record, detail)) };
    case "paste":
      return {
        kind: "form",
        form: pasteForm(record, stepToPaste(record, detail), chat.maxFormFields),
      };
    case "convene":
      throw new Refusal("Open that form with /council.");
  }
}

export async function answerSubmission(
  context: ChatContext,
  submission: Submission,
  { verb, id, detail }: Action,
): Promise<Answer> {
  const { service, actor } = context;
  const record = await loadFor(context, id);
  if (verb === "decide") return submitDecision(context, record, submission, Number(detail));
  if (verb === "deeper") return submitDeeper(context, record, submission);
  const { values } = submission;
  if (verb === "proceed") {
    await proceed(service, actor, id, detail, values.fact);
    return DONE;
  }
  const result = RESULTS.find((it) => it === values.result);
  if (verb === "review" && result) {
    await reviewOutcome(service, actor, id, {
      decision: Number(detail),
      result,
      note: values.reason ?? "",
      idempotencyKey: idempotencyKeyOf(submission),
    });
    return DONE;
  }
  if (verb === "paste") return submitPaste(context, id, detail, submission);
  throw new Refusal("I do not know that form. Open it again from the card.");
}

async function submitDecision(
  { service, actor }: ChatContext,
  record: CouncilRecord,
  submission: Submission,
  decisionsSeen: number,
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
  const unseen = earlier.slice(decisionsSeen);
  const latest = unseen.at(-1);
  if (!latest) return DONE;
  const names = listOf([...new Set(unseen.map(({ by }) => by.name))]);
  return tell(
    `${names} recorded a decision while your form was open: ${clip(oneLine(latest.choice), 200)}\nBoth stay in the record. Yours is the later one, so the card leads with it.`,
  );
}

async function submitPaste(
  { service, actor }: ChatContext,
  id: string,
  step: string,
  { values }: Submission,
): Promise<Answer> {
  const answeredBy = oneLine(values.model ?? "") || null;
  try {
    await paste(service, actor, id, step, { reply: replyIn(values), answeredBy });
    return DONE;
  } catch (error) {
    throw error instanceof Refusal ? new InvalidField("reply1", error.message) : error;
  }
}

async function submitDeeper(
  { service, actor }: ChatContext,
  record: CouncilRecord,
  submission: Submission,
): Promise<Answer> {
  const { dispute: chosen, question: words = "" } = submission.values;
  const dispute = openDisputesOf(verdictOf(record)).find(
    ({ point }) => optionValue(point) === chosen,
  );
  if (!dispute && !words.trim()) {
    throw new InvalidField("question", "Choose a dispute, or write a question.");
  }
  const origin = {
    idempotencyKey: idempotencyKeyOf(submission),
    asker: submission.person,
    place: record.charter.place,
  };
  await convene(
    service,
    actor,
    followUpRequest(record, origin, { words, mentions: [], dispute, options: {} }),
  );
  return DONE;
}

async function loadFor({ service, actor }: ChatContext, id: string): Promise<CouncilRecord> {
  const record = await readCouncil(service, actor, id);
  if (record.forgotten) throw new Refusal(`Council ${id} has been forgotten.`);
  return record;
}

function tell(text: string): Answer {
  return { kind: "notice", view: notice(text) };
}
