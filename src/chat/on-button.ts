import { stepToPaste } from "../engine/paste.ts";
import { DISSENT_RESULTS, RESULTS } from "../engine/record/people.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import { openDisputes } from "../debate/follow-up.ts";
import { computeVerdict } from "../debate/verdict/verdict.ts";
import { InvalidField, Refusal } from "../lib/errors.ts";
import { requireVerdict } from "../service/change.ts";
import { retryReferee } from "../service/actions/later-work.ts";
import { reviewOutcome } from "../service/actions/decide.ts";
import { closeCouncil, markDone } from "../service/actions/finish.ts";
import { readCouncil } from "../service/actions/read.ts";
import { continueWithout, paste, proceed, repost, stop } from "../service/actions/steer.ts";
import { convene } from "../service/convene/convene.ts";
import { takeOffer } from "../service/convene/offers.ts";
import { oneLine } from "../text/text.ts";
import type { Action, Verb } from "../view/buttons.ts";
import { deeperForm } from "../messages/forms/deeper.ts";
import { optionValue } from "../messages/forms/decision.ts";
import { reviewForm } from "../messages/forms/review.ts";
import { recordFile } from "../report/full-record/chapters.ts";
import { recordPage } from "../report/full-record/pages.ts";
import { factForm, pasteForm, replyIn } from "../messages/forms/pauses.ts";
import { answersView } from "../messages/all-answers.ts";
import { handOver } from "../messages/pauses.ts";
import { notice } from "../view/sections.ts";
import { ceilingText } from "../report/wording.ts";
import { withCurrentSources } from "./changed-messages.ts";
import { eventKey } from "../service/inbox.ts";
import { type ChatContext, messageFor } from "./context.ts";
import type { Answer, Submission } from "./contract.ts";
import { reopenForm, submitConveneForm } from "./convene-form.ts";
import { pressDecision, submitDecision } from "./decisions.ts";
import { DONE, exportedFile, tell } from "./replies.ts";
import { decidedElsewhere, pressEarlier, pressFind } from "./find.ts";
import { rereadThread } from "./read-thread.ts";
import { withLastingId, withRevision } from "./resent-forms.ts";
import { pressStance, submitStance } from "./stances.ts";
import { followUpTo, invert } from "./talk-back.ts";
import { threadOpener } from "./threads.ts";
import { pressMeaning } from "./meanings.ts";
import { t } from "../words/words.ts";

export async function answerPress(context: ChatContext, action: Action): Promise<Answer> {
  const { verb, id } = action;
  if (verb === "start") return startOffered(context, id);
  if (verb === "meant") return pressMeaning(context, action);
  if (verb === "find") return pressFind(context, action);
  if (verb === "convene") return reopenForm(context, action);
  const record = await loadFor(context, id);
  return withRevision(await pressOnCouncil(context, record, { ...action, verb }), record);
}

/** An offer holds the thread as it was when the offer was made, up to a week ago. */
async function startOffered(context: ChatContext, id: string): Promise<Answer> {
  const { service, chat, actor } = context;
  const started = await takeOffer(service, actor, id, threadOpener(chat), async (request) =>
    request.place.thread === null
      ? request
      : withCurrentSources(chat, request, await rereadThread(context, { place: request.place })),
  );
  const view = await decidedElsewhere(context, started);
  return view ? { kind: "notice", view } : DONE;
}

async function pressOnCouncil(
  context: ChatContext,
  record: CouncilRecord,
  action: Action & { verb: Exclude<Verb, "start" | "meant" | "find" | "convene"> },
): Promise<Answer> {
  const { verb, id, detail } = action;
  const { service, chat, actor } = context;
  switch (verb) {
    case "stop":
      await stop(service, actor, id);
      return DONE;
    case "decide":
    case "assign":
      return pressDecision(context, record, action);
    case "done":
      await markDone(service, actor, id, Number(detail));
      return DONE;
    case "close":
      await closeCouncil(service, actor, id);
      return DONE;
    case "view":
    case "unseal":
      return pressStance(context, record, action);
    case "deeper":
      requireVerdict(record);
      return { kind: "form", form: deeperForm(record) };
    case "earlier":
      return pressEarlier(context, record);
    case "record":
      return { kind: "details", view: recordPage(record, detail, chat.fits) };
    case "answers":
      requireVerdict(record);
      return { kind: "long", view: answersView(record, detail) };
    case "download":
      return {
        kind: "file",
        private: true,
        view: notice(t("The record of council {id}", { id })),
        file: recordFile(record),
      };
    case "export":
      return {
        kind: "file",
        private: true,
        view: notice(t("An export of council {id}", { id })),
        file: exportedFile(record, detail),
      };
    case "review":
      return { kind: "form", form: reviewForm(record, detail) };
    case "recall": {
      const retried = await retryReferee(service, actor, id);
      return tell(
        t("The referee is trying again. In all: {ceiling}.", { ceiling: ceilingText(retried) }),
      );
    }
    case "repost":
      await repost(service, actor, id);
      return DONE;
    case "invert":
      await invert(context, id);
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
  }
}

export async function answerSubmission(
  context: ChatContext,
  submission: Submission,
  action: Action,
): Promise<Answer> {
  const { verb, id, detail } = action;
  const { service, actor } = context;
  if (verb === "convene") return submitConveneForm(context, submission, action);
  const record = await loadFor(context, id);
  if (verb === "decide" || verb === "assign")
    return submitDecision(context, record, withLastingId(submission), action);
  if (verb === "view") return submitStance(context, record, withLastingId(submission), action);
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
      dissentWasRight: DISSENT_RESULTS.find((it) => it === values.dissent),
      note: values.reason ?? "",
      idempotencyKey: eventKey(withLastingId(submission)),
    });
    return DONE;
  }
  if (verb === "paste") return submitPaste(context, id, detail, submission);
  throw new Refusal(t("I do not know that form. Open it again from the card."));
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
  context: ChatContext,
  record: CouncilRecord,
  submission: Submission,
): Promise<Answer> {
  const { dispute: chosen, question: words = "" } = submission.values;
  const dispute = openDisputes(computeVerdict(record)).find(
    ({ point }) => optionValue(point) === chosen,
  );
  if (!dispute && !words.trim()) {
    throw new InvalidField("question", t("Choose a dispute, or write a question."));
  }
  const asking = messageFor(submission, record.charter.place, words);
  await convene(
    context.service,
    context.actor,
    await followUpTo(context, record, asking, { question: words, dispute, options: {} }),
  );
  return DONE;
}

async function loadFor({ service, actor }: ChatContext, id: string): Promise<CouncilRecord> {
  const record = await readCouncil(service, actor, id);
  if (record.forgotten) throw new Refusal(t("Council {id} has been forgotten.", { id }));
  return record;
}
