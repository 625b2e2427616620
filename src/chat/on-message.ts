import { isSealed } from "../engine/seal.ts";
import { hasEnded, hasVerdict } from "../engine/steps.ts";
import type { Intent } from "../intent/intent.ts";
import { requireVerdict } from "../service/change.ts";
import { councilsQuotedInExport, exportFile } from "../service/actions/export.ts";
import { refreshModels } from "../service/actions/models.ts";
import { forgetNote, listNotes, remember } from "../service/actions/notes.ts";
import { councilsInThread, statsForActor } from "../service/actions/read.ts";
import { stop } from "../service/actions/steer.ts";
import { convene } from "../service/convene/convene.ts";
import { saveOffer } from "../service/convene/offers.ts";
import type { ConveneRequest } from "../service/convene/request.ts";
import { requireQuestion } from "../service/limits.ts";
import { button } from "../view/buttons.ts";
import { statsView } from "../messages/stats.ts";
import {
  discoveryView,
  helpView,
  notesView,
  recentOffer,
  removedNoteView,
  startOffer,
} from "../messages/notices.ts";
import { notice } from "../view/sections.ts";
import type { View } from "../view/view.ts";
import { eventKey } from "../service/inbox.ts";
import { type ChatContext, type Meaning, messageOrigin, readerFindings } from "./context.ts";
import type { Incoming, Message } from "./contract.ts";
import { councilMeant, mainCouncilMeant, pointTo } from "./council-meant.ts";
import { answerDecide } from "./decisions.ts";
import { answerFind, decidedElsewhere, offerAfterDecision } from "./find.ts";
import { bringsContext, gatherThread, readRecent, readThis } from "./read-thread.ts";
import { noteQuoted, replyQuoting } from "./replies.ts";
import { answerStance } from "./stances.ts";
import { answerAsk, answerRedo, answerSummary, followUpTo, invert } from "./talk-back.ts";
import { answerUsage } from "./usage.ts";
import { threadOpener } from "./threads.ts";
import { unreadNamed } from "../engine/record/source.ts";
import { phrase, t } from "../words/words.ts";

/** Does what a message asks. Returns the private reply, if anything. */
export async function answerMessage(
  context: ChatContext,
  message: Incoming,
  intent: Intent,
): Promise<View | null> {
  const { service, chat, actor } = context;
  const { place } = message;
  switch (intent.intent) {
    case "convene":
      return answerConvene(context, message, intent);
    case "offer":
      return answerQuestion(context, message, intent);
    case "follow-up":
      return answerFollowUp(context, message, intent);
    case "invert": {
      const { charter } = await councilMeant(context, message, hasVerdict);
      await invert(context, charter.id);
      return null;
    }
    case "ask":
      return answerAsk(context, message, intent);
    case "summary":
      return answerSummary(context, message);
    case "redo":
      return answerRedo(context, message, intent);
    case "view":
    case "unseal":
      return answerStance(context, message, intent);
    case "decide":
      return answerDecide(context, message, intent);
    case "cancel": {
      const record = await councilMeant(context, message, (it) => !hasEnded(it));
      await stop(service, actor, record.charter.id);
      return null;
    }
    case "remember":
    case "notes":
    case "forget-note":
      return answerNotes(context, message, intent);
    case "invalid":
      return notice(intent.problem);
    case "search":
    case "pending":
    case "decisions":
    case "show":
    case "revisit":
      return answerFind(context, message, intent);
    case "export": {
      const record = await mainCouncilMeant(context, message, (it) => !it.forgotten);
      return noteQuoted(
        context,
        await councilsQuotedInExport(service, record, intent.format),
        await chat.upload(
          place,
          exportFile(record, intent.format, intent.context === false ? "none" : "quoted"),
        ),
      );
    }
    case "stats":
      return statsView(
        await statsForActor(service, actor),
        t("Councils in this channel"),
        chat.fits,
      );
    case "usage":
      return answerUsage(context);
    case "refresh": {
      const { models, problems, listed = false } = await refreshModels(service, actor);
      return discoveryView(models, problems, listed);
    }
    case "help":
      return helpView();
    case "none":
      return null;
  }
}

/** As `answerMessage`, for a command or a press, whose answer only the actor sees. */
export async function answerPrivately(
  context: ChatContext,
  message: Incoming,
  intent: Intent,
): Promise<View | null> {
  const shown: View[] = [];
  const showPrivately = (view: View): void => void shown.push(view);
  return (await answerMessage({ ...context, showPrivately }, message, intent)) ?? shown[0] ?? null;
}

async function answerFollowUp(
  context: ChatContext,
  message: Incoming,
  intent: Meaning<"follow-up">,
): Promise<View | null> {
  const parent = await councilMeant(context, message, hasVerdict);
  requireVerdict(parent);
  if (!intent.question && !intent.disputeId) {
    const view = pointTo(parent, [button(t("Go deeper"), "deeper", parent.charter.id)]);
    return replyQuoting(context, message, [parent], view);
  }
  await convene(context.service, context.actor, await followUpTo(context, parent, message, intent));
  return null;
}

async function answerNotes(
  { service, actor }: ChatContext,
  message: Incoming,
  intent: Intent,
): Promise<View> {
  if (intent.intent === "remember") {
    const number = await remember(service, actor, intent.note, eventKey(message));
    return notice(
      t("Saved as note {number}. Every council in this channel will read it.", { number }),
    );
  }
  if (intent.intent === "forget-note") {
    return removedNoteView(await forgetNote(service, actor, intent.which, eventKey(message)));
  }
  return notesView(await listNotes(service, actor), service.config.notes);
}

async function answerConvene(
  context: ChatContext,
  message: Incoming,
  intent: Omit<Meaning<"convene">, "intent">,
): Promise<View | null> {
  const { service, chat, actor } = context;
  const { question, options, useThread, confirm } = intent;
  // In mention-only mode a thread cannot be read, so a question that stands alone goes without it.
  const isUnread =
    service.config.access.mentionOnly &&
    !message.direct &&
    message.place.thread !== null &&
    !useThread &&
    question !== "";
  const requestOn = async (read: Message[]): Promise<ConveneRequest> => {
    const topic = await gatherThread(context, question, message, read);
    if (isUnread) topic.unread.push(unreadNamed(phrase("the thread"), "mention-only"));
    requireQuestion(topic.question);
    return {
      ...messageOrigin(message),
      ...topic,
      ...readerFindings(context, message, intent, topic.aliases),
      options,
      parent: null,
      under: { messageId: message.id },
    };
  };
  // A question asked in a thread is asked about that thread, whether or not it says "this".
  const read = isUnread ? [] : await (context.readAhead ?? readThis(chat, message));
  const isUnclear = !read && (useThread || (confirm && !question)) && !bringsContext(message);
  const recent = isUnclear ? await readRecent(chat, message) : [];
  if (recent.length > 0) {
    // A public reply stays in the channel, so it quotes nothing that might have to be forgotten.
    const excerpts = chat.privateRepliesArePublic ? [] : recent.map(({ text }) => text);
    return recentOffer(
      await saveOffer(service, actor, await requestOn(recent)),
      recent.length,
      excerpts,
    );
  }
  const request = await requestOn(read ?? []);
  if (confirm) return startOffer(await saveOffer(service, actor, request));
  return decidedElsewhere(context, await convene(service, actor, request, threadOpener(chat)));
}

/** A question that asked for no council is offered one. Under a card, that is a follow-up. */
async function answerQuestion(
  context: ChatContext,
  message: Incoming,
  intent: Meaning<"offer">,
): Promise<View | null> {
  const { service, actor } = context;
  const parent = (await councilsInThread(service, actor)).find(
    (it) => isSealed(it) || hasVerdict(it),
  );
  if (!parent) {
    const offer = await answerConvene(context, message, { ...intent, confirm: true });
    return offerAfterDecision(context, message, intent, offer);
  }
  return startOffer(
    await saveOffer(service, actor, await followUpTo(context, parent, message, intent)),
  );
}
