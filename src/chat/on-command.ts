import { randomUUID } from "node:crypto";
import type { Place } from "../council/record/place.ts";
import { Refusal } from "../lib/errors.ts";
import { within } from "../lib/time-limit.ts";
import { modelName } from "../models/catalog.ts";
import { refreshModels } from "../service/actions/read.ts";
import { NeedsConfirmation } from "../service/convene/budget.ts";
import { convene } from "../service/convene/convene.ts";
import { OFFER_DAYS } from "../service/convene/offers.ts";
import type { ConveneRequest, GatheredTopic } from "../service/convene/request.ts";
import { shortHash } from "../service/ids.ts";
import { requireWithin } from "../service/limits.ts";
import { clip } from "../text/text.ts";
import { type Action, actionOf, button } from "../views/actions.ts";
import {
  conveneForm,
  discoveryView,
  FORM_QUESTION_CHARACTERS,
  readOptions,
} from "../views/forms/convene.ts";
import { notice } from "../views/sections.ts";
import { type ChatContext, idempotencyKeyOf } from "./context.ts";
import {
  type Answer,
  ChatError,
  type Command,
  type Incoming,
  type Message,
  type Press,
  type Submission,
} from "./contract.ts";
import { gatherThread, readThis } from "./read-thread.ts";
import { threadOpener } from "./threads.ts";

/** A form must open within three seconds, and on Discord we allow ourselves 700 ms. */
const DISCOVERY_WAIT_MS = 250;
/** Outlasts any redelivery. */
const CLAIM_MS = 3_600_000;

// An action's id is one of these two, or the id of the message that the form is about.
const COMMAND = "new";
const SAVED = "draft";
/** An action's detail when its message begins a thread, which Discord's submission does not say. */
const WITH_THREAD = "thread";

/** A form as it was left. */
interface SavedForm {
  channel: string;
  about: Pick<Action, "id" | "detail">;
  values: Record<string, string>;
}

export async function answerCommand(
  context: ChatContext,
  { text, messageId, place }: Command,
): Promise<Answer> {
  if (/^\W*refresh\W*$/i.test(text)) {
    const {
      models,
      problems,
      listed = false,
    } = await refreshModels(context.service, context.actor);
    return { kind: "notice", view: discoveryView(models, problems, listed) };
  }
  requireWithin(text, FORM_QUESTION_CHARACTERS, "The question", "Send it as a message instead.");
  const detail = messageId !== null && messageId === place.thread ? WITH_THREAD : "";
  const about = { id: messageId ?? COMMAND, detail };
  return formFor(context, place, { about, values: { question: text.trim() } });
}

/** For a form that came too late to open, or was refused. */
export async function reopenForm(
  context: ChatContext,
  { place }: Press,
  action: Action,
): Promise<Answer> {
  if (action.id !== SAVED) return formFor(context, place, { about: action, values: {} });
  const saved = await context.service.store.offers.find<SavedForm>(action.detail);
  if (saved?.channel !== place.channel) {
    throw new Refusal(`That form is over ${OFFER_DAYS} days old. Open a new one with /council.`);
  }
  return formFor(context, place, saved);
}

export async function submitConveneForm(
  context: ChatContext,
  submission: Submission,
  about: Action,
): Promise<Answer> {
  try {
    return await conveneFromForm(context, submission, about);
  } catch (error) {
    if (
      error instanceof NeedsConfirmation ||
      !(error instanceof Refusal || error instanceof ChatError)
    )
      throw error;
    const { place, values } = submission;
    const id = shortHash(`${SAVED}:${idempotencyKeyOf(submission)}`);
    await context.service.store.offers.save(id, place, {
      channel: place.channel,
      about,
      values,
    } satisfies SavedForm);
    const typed = values.question ? `\nYou wrote: ${clip(values.question, 1_500)}` : "";
    const view = notice(error.message + typed, [button("Edit", "convene", SAVED, id)]);
    return { kind: "invalid", field: "question", problem: error.message, view };
  }
}

async function formFor(
  { service, chat }: ChatContext,
  place: Place,
  { about, values }: Pick<SavedForm, "about" | "values">,
): Promise<Answer> {
  const { panels, lenses } = service.config;
  const catalog = await within(DISCOVERY_WAIT_MS, service.catalog());
  const models = catalog && [...new Set(catalog.models.map(modelName))];
  const form = conveneForm(
    { panels: [...panels], lenses: [...lenses.values()], models },
    {
      action: actionOf("convene", about.id, about.detail || undefined),
      hasContext: about.id !== COMMAND || place.thread !== null,
      maxFields: chat.maxFormFields,
      values,
    },
  );
  return { kind: "form", form };
}

async function conveneFromForm(
  context: ChatContext,
  submission: Submission,
  about: Action,
): Promise<Answer> {
  const { service, chat, actor } = context;
  const request = await requestOf(context, submission, about);
  // Never released, so that a second delivery stops here. The prefix is stored, and so stays.
  const key = `summons.${shortHash(request.idempotencyKey)}`;
  if (await service.store.leases.acquire(key, randomUUID(), CLAIM_MS))
    await convene(service, actor, request, threadOpener(chat));
  return { kind: "done" };
}

/** In mention-only mode a thread cannot be read, so the form's question and message go without it. */
async function topicOf(
  context: ChatContext,
  asking: Incoming,
  target: Message | null,
): Promise<GatheredTopic> {
  const { text, direct, place } = asking;
  const isThreadHidden = context.service.config.access.mentionOnly && !direct && place.thread;
  if (!isThreadHidden || !(target ?? text))
    return gatherThread(context, text, asking, (await readThis(context.chat, asking)) ?? []);
  const messages = target && target.sender !== "self" ? [target] : [];
  const topic = await gatherThread(context, text, asking, messages);
  const name = target ? "the rest of the thread" : "the thread";
  return { ...topic, unread: [...topic.unread, { name, cause: "mention-only" }] };
}

async function requestOf(
  context: ChatContext,
  submission: Submission,
  about: Action,
): Promise<ConveneRequest> {
  const { chat } = context;
  const { person, values, direct } = submission;
  const options = readOptions(values);
  if (options.paste && options.seats?.some((seat) => /@(?!paste$)/.test(seat))) {
    throw new Refusal(
      "The paste-in panel uses no model. To mix the two, choose another panel, and Paste-in as the model of some seats.",
    );
  }
  const messageId = about.id === COMMAND ? null : about.id;
  const place = { ...submission.place, ...(about.detail === WITH_THREAD && { thread: messageId }) };
  // The id comes from the client, so it reaches only messages of the channel that the form is in.
  const target = messageId === null ? null : await chat.readMessage(submission.place, messageId);
  if (messageId !== null && !target) {
    throw new Refusal("That message has been deleted. Ask with /council instead.");
  }
  const asking: Incoming = {
    id: submission.id,
    author: person,
    sender: "person",
    text: values.question ?? "",
    mentions: [],
    attachments: [],
    parts: [],
    place,
    direct,
    outsider: submission.outsider,
    addressed: true,
    replyTo: messageId,
  };
  const topic = await topicOf(context, asking, target);
  const anchor = messageId ?? place.thread;
  const under = anchor === null ? "a new message" : { messageId: anchor };
  return {
    idempotencyKey: idempotencyKeyOf(submission),
    asker: person,
    place,
    ...topic,
    options,
    parent: null,
    under,
  };
}
