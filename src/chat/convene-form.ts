import { configFor } from "../config/channels.ts";
import { researchAllowedIn } from "../config/research.ts";
import { Refusal } from "../lib/errors.ts";
import { within } from "../lib/async.ts";
import { modelName } from "../models/catalog.ts";
import { readButtonState, saveButtonState } from "../service/actions/drafts.ts";
import { NeedsConfirmation } from "../service/convene/budget.ts";
import { convene } from "../service/convene/convene.ts";
import { OFFER_DAYS } from "../service/convene/offers.ts";
import type { ConveneRequest, GatheredTopic } from "../service/convene/request.ts";
import { shortHash } from "../service/ids.ts";
import { requireWithin } from "../service/limits.ts";
import { clip } from "../text/text.ts";
import { type Action, encodeAction, button } from "../view/buttons.ts";
import {
  asksForMore,
  carriedOver,
  conveneForm,
  FORM_QUESTION_CHARACTERS,
  moreView,
  needsSecondForm,
  readOptions,
} from "../messages/forms/convene.ts";
import { notice } from "../view/sections.ts";
import type { Form } from "../view/view.ts";
import { eventKey } from "../service/inbox.ts";
import { type ChatContext, messageFor } from "./context.ts";
import {
  type Answer,
  ChatError,
  type Command,
  type Incoming,
  type Message,
  type Submission,
} from "./contract.ts";
import { decidedElsewhere } from "./find.ts";
import { gatherThread, readThis } from "./read-thread.ts";
import { DONE } from "./replies.ts";
import { threadOpener } from "./threads.ts";
import { unreadNamed } from "../engine/record/source.ts";
import { inWords, phrase, t } from "../words/words.ts";

/** A form must open within three seconds, and on Discord we allow ourselves 700 ms. */
const DISCOVERY_WAIT_MS = 250;

// An action's id is one of these two, or the id of the message that the form is about.
const COMMAND = "new";
const SAVED = "draft";
/** An action's detail when its message begins a thread, which Discord's submission does not say. */
const WITH_THREAD = "thread";

/** A form as it was left. */
interface SavedForm {
  channel: string;
  about: About;
  values: Record<string, string>;
}

type About = Pick<Action, "id" | "detail">;
type Draft = Omit<SavedForm, "channel">;

/** The form that a command or the shortcut opens. */
export function newConveneForm(
  context: ChatContext,
  { text, messageId, place }: Command,
): Promise<Form> {
  requireWithin(text, FORM_QUESTION_CHARACTERS, "question", t("Send it as a message instead."));
  const detail = messageId !== null && messageId === place.thread ? WITH_THREAD : "";
  const about = { id: messageId ?? COMMAND, detail };
  return formFor(context, { about, values: { question: text.trim() } });
}

/** For a button: on the Home tab, or for a form that came too late, was refused or goes on. */
export async function reopenForm(context: ChatContext, action: Action): Promise<Answer> {
  const draft =
    action.id === SAVED ? await loadDraft(context, action) : { about: action, values: {} };
  return { kind: "form", form: await formFor(context, draft, action) };
}

export async function submitConveneForm(
  context: ChatContext,
  submission: Submission,
  action: Action,
): Promise<Answer> {
  const draft = await submittedDraft(context, submission, action);
  const { about, values } = draft;
  if (asksForMore(values)) {
    const id = await saveDraft(context, submission, draft);
    return {
      kind: "notice",
      view: moreView(button(t("More options"), "convene", SAVED, id)),
      next: await formFor(context, draft, { id: SAVED, detail: id }),
    };
  }
  try {
    return await conveneFromForm(context, { ...submission, values }, about);
  } catch (error) {
    if (
      error instanceof NeedsConfirmation ||
      !(error instanceof Refusal || error instanceof ChatError)
    )
      throw error;
    const id = await saveDraft(context, submission, draft);
    const typed = values.question
      ? `\n${t("You wrote: {question}", { question: clip(values.question, 1_500) })}`
      : "";
    const problem = error instanceof ChatError ? inWords(error.phrase) : error.message;
    const view = notice(problem + typed, [button(t("Edit"), "convene", SAVED, id)]);
    return { kind: "invalid", field: "question", problem, view };
  }
}

async function submittedDraft(
  context: ChatContext,
  { values }: Submission,
  action: About,
): Promise<Draft> {
  if (action.id !== SAVED) return { about: action, values };
  const saved = await loadDraft(context, action);
  const earlier = carriedOver(saved.values, await formFor(context, saved));
  return { ...saved, values: { ...earlier, ...values } };
}

async function saveDraft(
  { service }: ChatContext,
  submission: Submission,
  draft: Draft,
): Promise<string> {
  const { place } = submission;
  const id = shortHash(`${SAVED}:${eventKey(submission)}`);
  const saved: SavedForm = { ...draft, channel: place.channel };
  await saveButtonState(service, "form", id, place, saved);
  return id;
}

async function loadDraft({ service, actor }: ChatContext, { detail }: About): Promise<Draft> {
  const saved = await readButtonState<SavedForm>(service, "form", detail);
  if (saved?.channel !== actor.place.channel) {
    throw new Refusal(
      t(
        "That form is over {days, plural, one {# day} other {# days}} old. Open a new one with /council.",
        { days: OFFER_DAYS },
      ),
    );
  }
  return saved;
}

/** A second form is submitted as `savedAs`, which leads back to the first one's values. */
async function formFor(
  { service, chat, actor }: ChatContext,
  { about, values }: Draft,
  savedAs = about,
): Promise<Form> {
  const { panels, lenses, defaults } = configFor(service.config, actor.place);
  const hasAllOptions = needsSecondForm(values);
  // The first form names no model, but starts the search for them.
  const catalog = await within(hasAllOptions ? DISCOVERY_WAIT_MS : 0, service.catalog());
  const models = catalog && [...new Set(catalog.models.map(modelName))];
  // A form cannot wait to learn whether the channel is shared. That is checked when it is sent.
  const { web, servers } = researchAllowedIn(service.config, actor.place, {
    isShared: actor.outsider,
    direct: actor.direct,
  });
  const hasResearch = web !== null || servers.length > 0;
  const { id, detail } = hasAllOptions ? savedAs : about;
  return conveneForm(
    { panels: [...panels], defaults, lenses: [...lenses.values()], models, hasResearch },
    {
      action: encodeAction("convene", id, detail || undefined),
      hasContext: about.id !== COMMAND || actor.place.thread !== null,
      isDirect: actor.direct,
      maxFields: chat.maxFormFields,
      values,
    },
  );
}

async function conveneFromForm(
  context: ChatContext,
  submission: Submission,
  about: About,
): Promise<Answer> {
  const { service, chat, actor } = context;
  const request = await buildRequest(context, submission, about);
  const started = await convene(service, actor, request, threadOpener(chat, context.isResumed));
  const view = await decidedElsewhere(context, started);
  return view ? { kind: "notice", view } : DONE;
}

/** In mention-only mode a thread cannot be read, so the form's question and message go without it. */
async function gatherFormTopic(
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
  const name = target ? phrase("the rest of the thread") : phrase("the thread");
  return { ...topic, unread: [...topic.unread, unreadNamed(name, "mention-only")] };
}

async function buildRequest(
  context: ChatContext,
  submission: Submission,
  about: About,
): Promise<ConveneRequest> {
  const { chat } = context;
  const { person, values } = submission;
  const options = readOptions(values);
  if (options.paste && options.seats?.some((seat) => /@(?!paste$)/.test(seat))) {
    throw new Refusal(
      t(
        "The paste-in panel uses no model. To mix the two, choose another panel, and Paste-in as the model of some seats.",
      ),
    );
  }
  const messageId = about.id === COMMAND ? null : about.id;
  const place = { ...submission.place, ...(about.detail === WITH_THREAD && { thread: messageId }) };
  // The id comes from the client, so it reaches only messages of the channel that the form is in.
  const target = messageId === null ? null : await chat.readMessage(submission.place, messageId);
  if (messageId !== null && !target) {
    throw new Refusal(t("That message has been deleted. Ask with /council instead."));
  }
  const asking = { ...messageFor(submission, place, values.question ?? ""), replyTo: messageId };
  const topic = await gatherFormTopic(context, asking, target);
  const anchor = messageId ?? place.thread;
  const under = anchor === null ? "a new message" : { messageId: anchor };
  return {
    idempotencyKey: eventKey(submission),
    asker: person,
    place,
    ...topic,
    options,
    parent: null,
    under,
  };
}
