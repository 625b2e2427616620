import { channelKey } from "../council/record/place.ts";
import type { CouncilRecord } from "../council/record/record.ts";
import { hasEnded } from "../council/flow/steps.ts";
import { Refusal } from "../lib/errors.ts";
import type { Intent } from "../intent/intent.ts";
import { button } from "../views/actions.ts";
import { helpView, notesView, recentOffer, startOffer } from "../views/messages/notices.ts";
import { searchView } from "../views/messages/search.ts";
import { notice } from "../views/sections.ts";
import { statsView } from "../views/messages/stats.ts";
import type { View } from "../views/view.ts";
import type { Chat, Incoming, Message } from "./contract.ts";
import { requireAskerOrAdmin } from "../service/access.ts";
import { usage } from "../service/convene/budget.ts";
import { convene } from "../service/convene/convene.ts";
import { requireQuestion } from "../service/limits.ts";
import type { Origin, ConveneRequest } from "../service/convene/request.ts";
import { hasVerdict, requireVerdict } from "../service/actions/decide.ts";
import { exportFile } from "../service/actions/export.ts";
import { followUpRequest, inversionRequest } from "../service/convene/follow-up.ts";
import { gather, readRecent, readThis } from "./read-thread.ts";
import { forgetNote, remember } from "../service/actions/notes.ts";
import { saveOffer } from "../service/convene/offers.ts";
import { search } from "../service/actions/search.ts";
import type { Service } from "../service/service.ts";
import { stop } from "../service/actions/steer.ts";

const RESULTS_SHOWN = 3;

type Meaning<Name> = Extract<Intent, { intent: Name }>;

export function sourceOf({ place, id }: Pick<Incoming, "place" | "id">): string {
  return `${channelKey(place)}:${id}`;
}

/** Does what a message asks. Returns what to replyPrivately back, if anything. */
export async function answerMessage(
  service: Service,
  chat: Chat,
  message: Incoming,
  intent: Intent,
): Promise<View | null> {
  const { place, author } = message;
  switch (intent.intent) {
    case "convene":
      return answerConvene(service, chat, message, intent);
    case "offer":
      return answerQuestion(service, chat, message, intent);
    case "follow-up": {
      const parent = await councilMeant(service, message, hasVerdict);
      requireVerdict(parent);
      if (!intent.question) return pointTo(parent, "Go deeper", "deeper");
      await convene(service, followUpTo(parent, message, intent));
      return null;
    }
    case "invert":
      await convene(
        service,
        await inversionRequest(service, await councilMeant(service, message, hasVerdict), author),
      );
      return null;
    case "decide": {
      // A decision goes on record in the words that its maker confirms, never in our guess at them.
      const record = await councilMeant(service, message, hasVerdict);
      requireVerdict(record);
      return pointTo(record, "Record decision", "decide");
    }
    case "cancel": {
      const record = await councilMeant(service, message, (it) => !hasEnded(it));
      await requireAskerOrAdmin(
        service.config,
        chat,
        { ...message, person: author },
        record.charter.asker,
      );
      await stop(service, record.charter.id, author);
      return null;
    }
    case "remember":
    case "notes":
    case "forget-note":
      return answerNotes(service, message, intent);
    case "invalid":
      return notice(intent.problem);
    case "search": {
      const found = await search(service.store, intent.question, place, RESULTS_SHOWN);
      return noteQuotingPost(
        service,
        found,
        await chat.replyPrivately(place, author, searchView(found, chat.fits), message.id),
      );
    }
    case "export": {
      const record = await councilMeant(service, message, (it) => !it.forgotten);
      return noteQuotingPost(
        service,
        [record],
        await chat.upload(place, exportFile(record, intent.format)),
      );
    }
    case "stats":
      return statsView(await service.store.stats(place, 0), "Councils in this channel");
    case "usage":
      return usage(service, place, author);
    case "help":
      return helpView();
    case "none":
      return null;
  }
}

async function answerNotes(service: Service, message: Incoming, intent: Intent): Promise<View> {
  const { place, author } = message;
  if (intent.intent === "remember") {
    const number = await remember(service, place, {
      source: sourceOf(message),
      text: intent.note,
      author: author.name,
    });
    return notice(`Saved as note ${number}. Every council in this channel will read it.`);
  }
  if (intent.intent === "forget-note")
    return notice(`Removed: ${(await forgetNote(service, place, intent.which)).text}`);
  return notesView(await service.store.notes.list(place), service.config.notes);
}

async function answerConvene(
  service: Service,
  chat: Chat,
  message: Incoming,
  intent: Omit<Meaning<"convene">, "intent">,
): Promise<View | null> {
  const { question, options, useThread, confirm } = intent;
  // In mention-only mode a thread cannot be read, so a question that stands alone goes without it.
  const isUnread =
    service.config.access.mentionOnly &&
    !message.direct &&
    message.place.thread !== null &&
    !useThread &&
    question !== "";
  const requestOn = async (read: Message[]): Promise<ConveneRequest> => {
    const material = await gather(chat, question, message, read);
    if (isUnread) material.sources.push("Not read: the thread");
    requireQuestion(material.question);
    return {
      ...originOf(message),
      ...material,
      options,
      parent: null,
      under: { messageId: message.id },
    };
  };
  // A question asked in a thread is asked about that thread, whether or not it says "this".
  const read = isUnread ? [] : await readThis(chat, message);
  const isUnclear =
    !read && (useThread || (confirm && !question)) && message.attachments.length === 0;
  const recent = isUnclear ? await readRecent(chat, message) : [];
  if (recent.length > 0) {
    // Where the offer would last, it repeats no words that might have to be forgotten.
    const excerpts = chat.privateRepliesArePublic ? [] : recent.map(({ text }) => text);
    return recentOffer(await saveOffer(service, await requestOn(recent)), recent.length, excerpts);
  }
  const request = await requestOn(read ?? []);
  if (confirm) return startOffer(await saveOffer(service, request));
  await convene(service, request, chat);
  return null;
}

/** A question that asked for no council is offered one. Under a card, that is a follow-up. */
async function answerQuestion(
  service: Service,
  chat: Chat,
  message: Incoming,
  intent: Meaning<"offer">,
): Promise<View | null> {
  const parent = (await councilsIn(service, message)).find(hasVerdict);
  if (!parent) return answerConvene(service, chat, message, { ...intent, confirm: true });
  return startOffer(await saveOffer(service, followUpTo(parent, message, intent)));
}

function followUpTo(
  parent: CouncilRecord,
  message: Incoming,
  { question: words, options }: Meaning<"follow-up" | "offer">,
): ConveneRequest {
  return followUpRequest(parent, originOf(message), {
    words,
    options,
    mentions: message.mentions,
  });
}

/** So that forgetting a council also removes this answer. */
async function noteQuotingPost(
  { store }: Service,
  quoted: CouncilRecord[],
  ref: string | null,
): Promise<null> {
  for (const { charter } of quoted)
    if (ref) await store.councils.append(charter.id, { type: "echoed", ref });
  return null;
}

async function councilsIn({ store }: Service, { place }: Incoming): Promise<CouncilRecord[]> {
  const ids = await store.queries.inThread(place);
  return Promise.all(ids.map((id) => store.councils.load(id)));
}

/** The council whose message was replied to; otherwise the thread's latest, if possible one that suits. */
async function councilMeant(
  service: Service,
  message: Incoming,
  suits: (record: CouncilRecord) => boolean,
): Promise<CouncilRecord> {
  const records = await councilsIn(service, message);
  const repliedTo = records.find(({ posts }) =>
    Object.values(posts).some(
      (post) => post?.state === "posted" && post.messageId === message.replyTo,
    ),
  );
  const record = repliedTo ?? records.find(suits) ?? records[0];
  if (!record) throw new Refusal("There is no council here. Say that in the council's own thread.");
  return record;
}

function pointTo({ charter }: CouncilRecord, label: string, verb: "decide" | "deeper"): View {
  return notice(`For council ${charter.id}:`, [button(label, verb, charter.id)]);
}

function originOf(message: Incoming): Origin {
  return { source: sourceOf(message), asker: message.author, place: message.place };
}
