import type { CouncilRecord } from "../council/record.ts";
import { hasEnded } from "../council/steps.ts";
import { Refusal } from "../errors.ts";
import type { Intent } from "../intent/intent.ts";
import { button } from "../views/actions.ts";
import { helpView, recentOffer } from "../views/notices.ts";
import { notice } from "../views/sections.ts";
import type { View } from "../views/view.ts";
import type { Chat, Incoming, Message } from "./chat.ts";
import { type Origin, requireQuestion } from "./convene.ts";
import { hasVerdict, requireVerdict } from "./decide.ts";
import { followUp } from "./follow-up.ts";
import { materialOf, readRecent, readThis } from "./material.ts";
import { conveneInThread, type Offer, saveOffer } from "./offers.ts";
import type { Service } from "./service.ts";
import { stop } from "./steer.ts";

export function sourceOf({ place, id }: Pick<Incoming, "place" | "id">): string {
  return [place.platform, place.workspace, place.channel, id].join(":");
}

/** Does what a message asks. Returns what to whisper back, if anything. */
export async function answerMessage(
  service: Service,
  chat: Chat,
  message: Incoming,
  intent: Intent,
): Promise<View | null> {
  switch (intent.intent) {
    case "convene":
      return answerConvene(service, chat, message, intent);
    case "follow-up": {
      const parent = await councilMeant(service, message, hasVerdict);
      const { question: words } = intent;
      if (!words) {
        requireVerdict(parent);
        return pointTo(parent, "Go deeper", "deeper");
      }
      await followUp(service, parent, originOf(message), { words, mentions: message.mentions });
      return null;
    }
    case "decide": {
      // A decision goes on record in the words that its maker confirms, never in our guess at them.
      const record = await councilMeant(service, message, hasVerdict);
      requireVerdict(record);
      return pointTo(record, "Record decision", "decide");
    }
    case "cancel": {
      const record = await councilMeant(service, message, (it) => !hasEnded(it));
      await stop(service, record.charter.id, message.author);
      return null;
    }
    case "help":
      return helpView();
    case "none":
      return null;
  }
}

async function answerConvene(
  service: Service,
  chat: Chat,
  message: Incoming,
  { question, useThread }: Extract<Intent, { intent: "convene" }>,
): Promise<View | null> {
  const offerOn = (read: Message[]): Offer => {
    const material = materialOf(question, message, read);
    requireQuestion(material.question);
    return { petition: { ...originOf(message), ...material, parent: null }, messageId: message.id };
  };
  // A question asked in a thread is asked about that thread, whether or not it says "this".
  const read = await readThis(chat, message);
  const recent = !read && useThread ? await readRecent(chat, message) : [];
  if (recent.length > 0) {
    return recentOffer(
      await saveOffer(service, offerOn(recent)),
      recent.map(({ text }) => text),
    );
  }
  await conveneInThread(service, chat, offerOn(read ?? []));
  return null;
}

/** The council whose message was replied to; otherwise the thread's latest, if possible one that suits. */
async function councilMeant(
  { store }: Service,
  { place, replyTo }: Incoming,
  suits: (record: CouncilRecord) => boolean,
): Promise<CouncilRecord> {
  const ids = await store.register.inThread(place);
  const records = await Promise.all(ids.map((id) => store.councils.load(id)));
  const repliedTo = records.find(({ posts }) =>
    Object.values(posts).some((post) => post.state === "posted" && post.messageId === replyTo),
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
