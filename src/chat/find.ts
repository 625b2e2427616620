import { channelKey } from "../engine/record/place.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import { councilSubject } from "../debate/verdict/title.ts";
import { hasSubject } from "../debate/verdict/working-title.ts";
import { restoreNames } from "../text/aliases.ts";
import { Refusal } from "../lib/errors.ts";
import { reaches, readsOpenChannels } from "../service/access.ts";
import { readButtonState, saveButtonState } from "../service/actions/drafts.ts";
import { findDecisionOn, subjectIn } from "../service/actions/search.ts";
import { councilsInThread, latestTrackRecords } from "../service/actions/read.ts";
import { readBudget } from "../service/convene/budget.ts";
import { OFFER_DAYS } from "../service/convene/offers.ts";
import { shortHash } from "../service/ids.ts";
import type { Audience } from "../service/readable.ts";
import { type Action, button } from "../view/buttons.ts";
import { usageView } from "../messages/stats.ts";
import { decidedAlreadyView } from "../messages/search.ts";
import { trackRecordChart } from "../messages/track-record.ts";
import { smallPrint } from "../view/sections.ts";
import type { View } from "../view/view.ts";
import { eventKey } from "../service/inbox.ts";
import { type ChatContext, type Meaning, threadOf } from "./context.ts";
import type { Answer, Incoming } from "./contract.ts";
import {
  coversOpenChannels,
  type ListingRequest,
  showListing,
  outageNote,
  withNote,
} from "./listings.ts";
import { replyQuoting, tell } from "./replies.ts";
import { inWords, t } from "../words/words.ts";

const LISTED_AT_HOME = 5;
const COUNCILS_CHARTED = 100;
const LISTS = { pending: "open", decisions: "decisions" } as const;

interface SavedLookup {
  channel: string;
  lookup: ListingRequest;
}

export async function answerFind(
  context: ChatContext,
  message: Incoming,
  intent: Meaning<"search" | "show" | "revisit" | "pending" | "decisions">,
): Promise<View | null> {
  const lookup: ListingRequest =
    intent.intent === "pending" || intent.intent === "decisions"
      ? { intent: "list", name: LISTS[intent.intent] }
      : intent;
  const note = missingScopeNote(context);
  const finish = note
    ? (view: View): View => withNote(view, note)
    : await otherChannelsButton(context, message, lookup);
  const { records, view } = await showListing(context, lookup, replyAudience(context), (it) =>
    context.chat.fits(finish(it)),
  );
  const own = records.filter(({ charter }) => reaches(context.actor, charter.place));
  return replyQuoting(context, message, own, finish(view));
}

/** Shows a decision that already answers the question, if there is one, and then the offer. */
export async function offerAfterDecision(
  context: ChatContext,
  message: Incoming,
  { question, alsoCalled = [] }: Meaning<"offer">,
  offer: View | null,
): Promise<View | null> {
  if (!offer || !subjectIn(question)) return offer;
  const { service, actor } = context;
  const finish = await otherChannelsButton(context, message, {
    intent: "search",
    question,
    alsoCalled,
  });
  const record = await findDecisionOn(service, actor, question, replyAudience(context));
  if (!record) return finish(offer);
  const { title, sections: earlier } = decidedAlreadyView(record, actor.place);
  const sections = [...earlier, ...offer.sections];
  const own = reaches(actor, record.charter.place) ? [record] : [];
  return replyQuoting(context, message, own, finish({ ...offer, title, sections }));
}

/**
 * What to tell the asker of a council that has started: another channel's decision on its question.
 * The status names this channel's own, and has a button in place of a reply that everyone would see.
 */
export async function decidedElsewhere(
  context: ChatContext,
  started: CouncilRecord,
): Promise<View | null> {
  const { service, chat, actor } = context;
  if (
    chat.privateRepliesArePublic ||
    started.charter.parent ||
    !coversOpenChannels(context, "actor")
  )
    return null;
  const here = channelKey(actor.place);
  try {
    const record = await findDecisionOn(
      service,
      actor,
      askedIn(started),
      "actor",
      ({ channel }) => channel !== here,
    );
    return record ? decidedAlreadyView(record, actor.place) : null;
  } catch (error) {
    // The council runs all the same.
    service.log.warn({ err: error }, "could not look for an earlier decision");
    return null;
  }
}

/** The status's button. Whoever presses it is shown what they themselves may read. */
export async function pressEarlier(context: ChatContext, asked: CouncilRecord): Promise<Answer> {
  const { service, actor } = context;
  const inThread = await councilsInThread(service, { ...actor, place: asked.charter.place });
  const outage = await outageNote(context, "actor");
  const record = await findDecisionOn(service, actor, askedIn(asked), "actor", ({ id }) =>
    inThread.every(({ charter }) => charter.id !== id),
  );
  if (record) return { kind: "details", view: decidedAlreadyView(record, actor.place) };
  if (outage) return tell(outage);
  return tell(
    coversOpenChannels(context, "actor")
      ? t(
          "I found no other decision on this question, here or in the open channels that you can read.",
        )
      : t("I found no other decision on this question in this channel."),
  );
}

function askedIn(record: CouncilRecord): string {
  const subject = councilSubject(record);
  return hasSubject(subject) ? restoreNames(subject, record.charter.aliases) : "";
}

/** Whoever presses it is shown what they themselves may read. */
export async function pressFind(context: ChatContext, { id }: Action): Promise<Answer> {
  const saved = await readButtonState<SavedLookup>(context.service, "lookup", id);
  if (saved?.channel !== channelKey(context.actor.place))
    throw new Refusal(
      t("That search is over {days, plural, one {# day} other {# days}} old. Ask me again.", {
        days: OFFER_DAYS,
      }),
    );
  return { kind: "details", view: (await showListing(context, saved.lookup, "actor")).view };
}

/** For the actor alone, whose place is their direct message with the bot. */
export async function homeView(context: ChatContext): Promise<View> {
  const { service, actor } = context;
  const lists = await Promise.all(
    (["mine", "decisions"] as const).map((name) =>
      showListing(context, { intent: "list", name, count: LISTED_AT_HOME }, "actor"),
    ),
  );
  const { trackRecords, councils } = await latestTrackRecords(service, actor, COUNCILS_CHARTED);
  const { caps, spent, councilsPerPerson } = await readBudget(service, actor);
  return {
    title: "Council",
    sections: [
      ...lists.flatMap(({ view }) => view.sections),
      ...smallPrint([
        coversOpenChannels(context, "actor")
          ? t(
              "These lists cover your direct messages with me and the open channels that you can read. In a private channel, ask me “what's still open?”",
            )
          : t(
              "These lists cover only your direct messages with me. In a channel, ask me “what's still open?”",
            ),
        missingScopeNote(context),
      ]),
      ...trackRecordChart(trackRecords, councils),
      ...usageView(caps, spent, councilsPerPerson).sections,
    ],
    buttons: [button(t("Convene a council"), "convene", "new")],
  };
}

function missingScopeNote({ service, actor, chat }: ChatContext): string | null {
  const why = chat.whyNoOtherChannels;
  return why && readsOpenChannels(service, actor) ? inWords(why) : null;
}

function replyAudience({ chat, showPrivately }: ChatContext): Audience {
  return chat.privateRepliesArePublic && !showPrivately ? "channel" : "actor";
}

/**
 * What to add to a reply that the whole channel sees. No other channel has been looked at yet, so it
 * is the same whether or not there is anything to find.
 */
async function otherChannelsButton(
  context: ChatContext,
  message: Incoming,
  lookup: ListingRequest,
): Promise<(view: View) => View> {
  const { service, actor } = context;
  if (replyAudience(context) === "actor" || !readsOpenChannels(service, actor))
    return (view) => view;
  const id = shortHash(`find:${eventKey(message)}`);
  const place = threadOf(message);
  const saved: SavedLookup = { channel: channelKey(place), lookup };
  await saveButtonState(service, "lookup", id, place, saved);
  return (view) => ({
    ...withNote(view, t("Only you will see what is found in other channels.")),
    buttons: [...view.buttons, button(t("Look in other channels"), "find", id)],
  });
}
