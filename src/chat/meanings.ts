// Acts on what a message was understood to ask, or lets its writer say with a button what they meant.
import { channelKey } from "../engine/record/place.ts";
import type { Intent } from "../intent/intent.ts";
import { Refusal } from "../lib/errors.ts";
import { requireRight } from "../service/access.ts";
import { readButtonState, saveButtonState } from "../service/actions/drafts.ts";
import { noteToForget } from "../service/actions/notes.ts";
import { OFFER_DAYS } from "../service/convene/offers.ts";
import { shortHash } from "../service/ids.ts";
import { eventKey } from "../service/inbox.ts";
import { clip, oneLine } from "../text/text.ts";
import { type Action, button } from "../view/buttons.ts";
import { notice, quote, section } from "../view/sections.ts";
import type { Button, View } from "../view/view.ts";
import { inWords, type Phrase, phrase, t } from "../words/words.ts";
import { RIGHTS } from "./access.ts";
import { type ChatContext, type Meaning, threadOf } from "./context.ts";
import type { Answer, Incoming } from "./contract.ts";
import { answerMessage, answerPrivately } from "./on-message.ts";
import { DONE } from "./replies.ts";
import type { Doubt, Understood } from "./understand.ts";

const MAX_BUTTONS = 3;
const QUOTED_CHARACTERS = 1_000;

/** Kept behind the buttons, each of which names one of the intents by its index. */
interface SavedMeanings extends Pick<Understood, "language" | "councilId"> {
  message: Incoming;
  intents: Intent[];
}

/** An intent with no label is never offered. */
const LABELS: Partial<Record<Intent["intent"], Phrase>> = {
  convene: phrase("Convene a council"),
  "follow-up": phrase("Go deeper"),
  search: phrase("Search past councils"),
  revisit: phrase("Revisit a decision"),
  ask: phrase("Ask this council"),
  redo: phrase("Redo"),
  view: phrase("Add my view"),
  decide: phrase("Record decision"),
  show: phrase("Show that council"),
  pending: phrase("List what is open"),
  decisions: phrase("List decisions"),
  unseal: phrase("Show the answers"),
  summary: phrase("Summarise"),
  remember: phrase("Save a note"),
  "forget-note": phrase("Remove a note"),
  export: phrase("Export this council"),
  invert: phrase("Invert the question"),
  notes: phrase("List notes"),
  stats: phrase("Show statistics"),
  usage: phrase("Show spending"),
  refresh: phrase("Look for new models"),
  cancel: phrase("Stop the council"),
  help: phrase("Show help"),
};

const DOUBTS: Record<Doubt, Phrase> = {
  unsure: phrase("I am not sure what you meant."),
  failed: phrase(
    "The model that reads messages did not answer, so I know only exact commands just now.",
  ),
  "no-model": phrase("No model is set up to read messages here, so I know only exact commands."),
  "too-long": phrase("That message is too long for me to work out what it asks."),
  "daily-cap": phrase(
    "You have reached today's limit on messages that a model reads for me, so I know only exact commands. An admin can raise budget.readingsPerPersonPerDay in council.yaml.",
  ),
  budget: phrase("The budget has no room for a model to read that, so I know only exact commands."),
};

/** Returns the private reply, if anything. */
export async function answerUnderstood(
  plain: ChatContext,
  message: Incoming,
  understood: Understood,
): Promise<View | null> {
  const { intent, doubt, others = [], unhonoured = [], language, councilId } = understood;
  const context = { ...plain, language, councilId, readAhead: understood.readAhead };
  const notes = unhonoured.map((option) => t("I have no option for “{option}”.", { option }));
  // An impossible option is worth saying whether or not the rest is clear.
  if (doubt && intent.intent !== "invalid")
    return offerMeanings(context, message, [intent, ...others], [inWords(DOUBTS[doubt]), ...notes]);
  if (notes.length === 0) return answerIntent(context, message, intent, answerMessage);
  const offer = await answerIntent(context, message, waitingToStart(intent), answerMessage);
  const lead = notice(notes.join("\n"));
  return offer ? { ...offer, sections: [...lead.sections, ...offer.sections] } : lead;
}

export async function pressMeaning(context: ChatContext, { id, detail }: Action): Promise<Answer> {
  const { service, actor } = context;
  const saved = await readButtonState<SavedMeanings>(service, "meanings", id);
  const intent = saved?.intents[Number(detail)];
  if (!saved || !intent || channelKey(saved.message.place) !== channelKey(actor.place)) {
    throw new Refusal(
      t(
        "I keep a message for {days, plural, one {# day} other {# days}}, and no longer have that one. Send it again.",
        { days: OFFER_DAYS },
      ),
    );
  }
  const { message, language, councilId } = saved;
  if (message.author.id !== actor.person.id)
    throw new Refusal(
      t("Only {name}, who wrote that, can say what it meant.", { name: message.author.name }),
    );
  // A button may sit outside the thread of the message that it is about.
  const asWriter = { ...context, actor: { ...actor, place: message.place }, language, councilId };
  const view = await answerIntent(asWriter, message, intent, answerPrivately);
  return view ? { kind: "notice", view } : DONE;
}

async function answerIntent(
  context: ChatContext,
  message: Incoming,
  intent: Intent,
  answer: typeof answerMessage,
): Promise<View | null> {
  await requireRight(context.service, context.actor, RIGHTS[intent.intent]);
  const isNote = intent.intent === "remember" || intent.intent === "forget-note";
  return isNote && intent.confirm
    ? confirmNote(context, message, intent)
    : answer(context, message, intent);
}

async function offerMeanings(
  context: ChatContext,
  message: Incoming,
  likeliest: Intent[],
  why: string[],
): Promise<View> {
  const offered = likeliest
    .map(asChosen)
    .filter((it, at, all) => all.findIndex(({ intent }) => intent === it.intent) === at)
    .flatMap((intent) => {
      const label = LABELS[intent.intent];
      return label ? { intent, label: inWords(label) } : [];
    });
  const help = { intent: { intent: "help" } as const, label: t("Show help") };
  const isShort = offered.length < 2 && !offered.some(({ intent }) => intent.intent === "help");
  const choices = isShort ? [...offered, help] : offered.slice(0, MAX_BUTTONS);
  const buttons = await meaningButtons(context, message, choices);
  return notice([...why, t("What would you like me to do?")].join(" "), buttons);
}

/** A press is the go-ahead for a council. Words to be stored are still shown first. */
function asChosen(intent: Intent): Intent {
  if (intent.intent === "offer" || intent.intent === "convene") {
    const { confirm: _confirm, ...asked } = { confirm: true, ...intent };
    return { ...asked, intent: "convene" };
  }
  return intent.intent === "redo" ? { ...intent, confirm: undefined } : intent;
}

/** A council that would lack something that was asked for is only offered. */
function waitingToStart(intent: Intent): Intent {
  if (intent.intent === "convene" || intent.intent === "redo") return { ...intent, confirm: true };
  return intent.intent === "follow-up" ? { ...intent, intent: "offer" } : intent;
}

/** A reply that stays in the channel quotes no note, since the note may have to be removed. */
async function confirmNote(
  context: ChatContext,
  message: Incoming,
  { confirm: _confirm, ...intent }: Meaning<"remember" | "forget-note">,
): Promise<View> {
  const { service, chat, actor } = context;
  const ask = async (question: string, words: string, label: string): Promise<View> => {
    const view = notice(question, await meaningButtons(context, message, [{ intent, label }]));
    const quoted = words ? [quote(clip(oneLine(words), QUOTED_CHARACTERS))] : [];
    return { ...view, sections: [...view.sections, ...section(null, quoted)] };
  };
  if (intent.intent === "remember")
    return ask(
      t("Save this as a note that every council in this channel reads?"),
      intent.note,
      t("Save note"),
    );
  const { note, number } = await noteToForget(service, actor, intent.which, eventKey(message));
  if (!note) return notice(t("That note has been removed."));
  return ask(
    t("Remove note {number}, by {name}?", { number, name: note.author }),
    chat.privateRepliesArePublic ? "" : note.text,
    t("Remove note"),
  );
}

async function meaningButtons(
  { service, language, councilId }: ChatContext,
  message: Incoming,
  choices: { intent: Intent; label: string }[],
): Promise<Button[]> {
  const intents = choices.map(({ intent }) => intent);
  const id = shortHash(JSON.stringify([eventKey(message), intents]));
  const saved: SavedMeanings = { message, intents, language, councilId: councilId ?? null };
  await saveButtonState(service, "meanings", id, threadOf(message), saved);
  return choices.map(({ label }, index) => button(label, "meant", id, index));
}
