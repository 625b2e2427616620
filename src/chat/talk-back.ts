// What people say to a council that has its card.
import { hasVerdict } from "../engine/steps.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import { requireVerdict } from "../service/change.ts";
import { askQuestion } from "../service/actions/later-work.ts";
import { convene } from "../service/convene/convene.ts";
import {
  type FollowUp,
  followUpRequest,
  inversionRequest,
  councilToRedo,
  redoRequest,
} from "../service/convene/follow-up.ts";
import type { Material } from "../service/convene/gather.ts";
import { saveOffer } from "../service/convene/offers.ts";
import type { ConveneRequest } from "../service/convene/request.ts";
import { button } from "../view/buttons.ts";
import { summaryView } from "../messages/summary.ts";
import { notice } from "../view/sections.ts";
import type { View } from "../view/view.ts";
import { withCurrentMessages } from "./changed-messages.ts";
import { eventKey } from "../service/inbox.ts";
import { type ChatContext, type Meaning, messageOrigin, readerFindings } from "./context.ts";
import type { Incoming, Message } from "./contract.ts";
import { councilMeant, idIn, mainCouncilMeant } from "./council-meant.ts";
import { threadMaterial, rereadThread, saidSince } from "./read-thread.ts";
import { replyQuoting } from "./replies.ts";
import { disputesById } from "../service/council-for-reader.ts";
import { unreadNamed } from "../engine/record/source.ts";
import { phrase, t } from "../words/words.ts";

export async function answerAsk(
  context: ChatContext,
  message: Incoming,
  { question, seatId }: Meaning<"ask">,
): Promise<View | null> {
  // Two bots that answered each other would never stop.
  if (message.sender !== "person") return null;
  const record = await councilMeant(context, message, hasVerdict);
  const input = {
    idempotencyKey: eventKey(message),
    text: question,
    mentions: message.mentions,
    seatId: idIn(context, record, seatId),
  };
  await askQuestion(context.service, context.actor, record.charter.id, input);
  return message.attachments.length > 0
    ? notice(
        t(
          "The answer comes from the record, so your file is not read. Say “@council redo” for a council that reads it.",
        ),
      )
    : null;
}

export async function answerSummary(context: ChatContext, message: Incoming): Promise<null> {
  const record = await councilMeant(context, message, hasVerdict);
  requireVerdict(record);
  return replyQuoting(context, message, [record], summaryView(record));
}

export async function answerRedo(
  context: ChatContext,
  message: Incoming,
  { fact, research, confirm }: Meaning<"redo">,
): Promise<View | null> {
  const { service, actor } = context;
  const parent = await councilToRedo(service, await mainCouncilMeant(context, message, hasVerdict));
  const thread = await rereadThread(context, message);
  const current = await withCurrentMessages(context.chat, parent, thread);
  const material = withThread(context, fact, message, thread && saidSince(thread, null));
  const redo = await redoRequest(service, actor, current, { material, hasThread: thread !== null });
  const options = { ...redo.options, ...(research !== undefined && { research }) };
  const request = { ...messageOrigin(message), ...redo, options };
  if (!confirm) return convene(service, actor, request).then(() => null);
  return notice(
    t(
      "A redo would put that to a new council, with the thread as it now stands. Nothing is spent until you start it.",
    ),
    [button(t("Redo"), "start", await saveOffer(service, actor, request))],
  );
}

/** `asking` is the message, or stands for the form, that asks for it. */
export async function followUpTo(
  context: ChatContext,
  parent: CouncilRecord,
  asking: Incoming,
  asked: Omit<Meaning<"follow-up">, "intent"> & Pick<FollowUp, "dispute">,
): Promise<ConveneRequest> {
  requireVerdict(parent);
  const thread = await rereadThread(context, asking);
  const current = await withCurrentMessages(context.chat, parent, thread);
  const { question, options, disputeId } = asked;
  const dispute = asked.dispute ?? disputesById(parent).get(idIn(context, parent, disputeId));
  const material = withThread(context, question, asking, thread && saidSince(thread, parent));
  const { service, actor } = context;
  const request = await followUpRequest(service, actor, current, { options, dispute, material });
  return {
    ...messageOrigin(asking),
    ...request,
    ...readerFindings(context, asking, asked, request.aliases),
  };
}

export async function invert(context: ChatContext, id: string): Promise<void> {
  const { service, chat, actor } = context;
  const request = await inversionRequest(service, actor, id, async (parent) =>
    withCurrentMessages(chat, parent, await rereadThread(context, { place: parent.charter.place })),
  );
  await convene(service, actor, request);
}

function withThread(
  context: ChatContext,
  words: string,
  asking: Incoming,
  thread: Message[] | null,
): Material {
  const material = threadMaterial(context, words, asking, thread ?? []);
  const isUnread = thread === null && context.chat.terms.needsPosts;
  return isUnread
    ? {
        ...material,
        unread: [...material.unread, unreadNamed(phrase("what was said since"), "mention-only")],
      }
    : material;
}
