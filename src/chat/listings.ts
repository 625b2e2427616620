import { isSealed } from "../engine/seal.ts";
import { type CouncilRecord, decisionInForce } from "../engine/record/record.ts";
import { homeChannel } from "../engine/record/place.ts";
import { reaches, readsOpenChannels } from "../service/access.ts";
import {
  councilsInThread,
  listCouncils,
  type ListName,
  lookUpCouncil,
} from "../service/actions/read.ts";
import {
  asksOnlyWhatWasDecided,
  mattersInThread,
  searchCouncils,
  searchedWords,
  subjectIn,
} from "../service/actions/search.ts";
import type { Audience, Found } from "../service/readable.ts";
import { inQuotes } from "../report/wording.ts";
import { clip, joinWithAnd } from "../text/text.ts";
import { button } from "../view/buttons.ts";
import { listView } from "../messages/lists.ts";
import { forgottenView } from "../messages/notices.ts";
import { revisitView } from "../messages/revisit.ts";
import { resultSection, searchView, STILL_INDEXING } from "../messages/search.ts";
import { notice, smallPrint } from "../view/sections.ts";
import type { Fits, View } from "../view/view.ts";
import type { ChatContext, Meaning } from "./context.ts";
import { inWords, t } from "../words/words.ts";

const RESULTS_SHOWN = 3;
const LISTED = 8;
const WORDS_CHARACTERS = 100;

/** Saved behind a button, so these names are stored. */
export type ListingRequest =
  | Meaning<"search" | "show" | "revisit">
  | { intent: "list"; name: ListName; count?: number };

export interface Shown extends Found {
  view: View;
}

/** `fits` is the platform's, unless more is to go in the same message. */
export async function showListing(
  context: ChatContext,
  lookup: ListingRequest,
  audience: Audience,
  fits = context.chat.fits,
): Promise<Shown> {
  const outage = await outageNote(context, audience);
  const finish = (view: View): View => (outage ? withNote(view, outage) : view);
  const note = inWords(STILL_INDEXING);
  const shown = await answer(context, lookup, outage ? "channel" : audience, (view) =>
    fits(finish(withNote(view, note))),
  );
  return { ...shown, view: finish(shown.isPartial ? withNote(shown.view, note) : shown.view) };
}

/** Tries the platform's check on the actor's own channel, so that word of a failure says nothing of any other. */
export async function outageNote(context: ChatContext, audience: Audience): Promise<string | null> {
  if (!coversOpenChannels(context, audience)) return null;
  const { service, actor } = context;
  try {
    await actor.canRead({ ...actor.place, channel: homeChannel(actor.place), thread: null });
    return null;
  } catch (error) {
    service.log.warn({ err: error }, "could not check who may read a channel");
    return t(
      "I could not check which other channels you can read, so I left them out. Try again in a minute.",
    );
  }
}

export function withNote(view: View, note: string): View {
  return { ...view, sections: [...view.sections, ...smallPrint([note])] };
}

async function answer(
  context: ChatContext,
  lookup: ListingRequest,
  audience: Audience,
  fits: Fits,
): Promise<Shown> {
  const { service, actor } = context;
  const here = actor.place;
  switch (lookup.intent) {
    case "search": {
      if (asksOnlyWhatWasDecided(lookup.question)) return decidedHere(context, audience, fits);
      const wanted = { limit: RESULTS_SHOWN, audience, alsoCalled: lookup.alsoCalled };
      const found = await searchCouncils(service, actor, lookup.question, wanted);
      const view = searchView(found.records, fits, here);
      return sayingWhere(context, lookup, audience, { ...found, view });
    }
    case "list": {
      const { name, count = LISTED } = lookup;
      // One more than is shown tells whether there are more.
      const found = await listCouncils(service, actor, name, { limit: count + 1, audience });
      const hasOpenChannels = coversOpenChannels(context, audience);
      const view = listView({ name, records: found.records, count, here, hasOpenChannels }, fits);
      return { ...found, records: found.records.slice(0, count), view };
    }
    case "show": {
      const record = await lookUpCouncil(service, actor, lookup.id.toLowerCase(), audience);
      if (!record) return nothing(notice(t("There is no such council here.")));
      if (record.forgotten) return nothing(forgottenView(record));
      const { id, place } = record.charter;
      const hasButton = reaches(actor, place) && !isSealed(record);
      const buttons = hasButton ? [button(t("Full record"), "record", id)] : [];
      const view = {
        title: t("Council {id}", { id }),
        sections: resultSection(record, here),
        buttons,
      };
      return { records: [record], isPartial: false, view };
    }
    case "revisit": {
      const found = await decisionMeant(context, lookup, audience);
      const view = lookBack(context, found.records[0]);
      return sayingWhere(context, lookup, audience, { ...found, view });
    }
  }
}

/** With no subject named, it is the thread's own, or else the latest decisions. */
async function decidedHere(context: ChatContext, audience: Audience, fits: Fits): Promise<Shown> {
  const { service, actor } = context;
  const records = (await mattersInThread(service, actor)).slice(0, RESULTS_SHOWN);
  if (records.length === 0)
    return answer(context, { intent: "list", name: "decisions" }, audience, fits);
  return { records, isPartial: false, view: searchView(records, fits, actor.place) };
}

/** Whether anything beyond the actor's own channel is looked at. */
export function coversOpenChannels(
  { service, actor, chat }: ChatContext,
  audience: Audience,
): boolean {
  return audience === "actor" && readsOpenChannels(service, actor) && !chat.whyNoOtherChannels;
}

/** An empty result says where it looked, and for which words. */
function sayingWhere(
  context: ChatContext,
  { intent, question, alsoCalled = [] }: Meaning<"search" | "revisit">,
  audience: Audience,
  shown: Shown,
): Shown {
  if (shown.records.length > 0 || (intent === "revisit" && !subjectIn(question))) return shown;
  const words = joinWithAnd(
    [searchedWords(question).join(" "), ...alsoCalled].map((it) =>
      inQuotes(clip(it, WORDS_CHARACTERS)),
    ),
  );
  const note = coversOpenChannels(context, audience)
    ? t("I looked for {words} here and in the open channels that you can read.", { words })
    : t("I looked for {words} here, and in no other channel.", { words });
  return { ...shown, view: withNote(shown.view, note) };
}

function nothing(view: View): Shown {
  return { records: [], isPartial: false, view };
}

/** With no subject named, it is the thread's own. */
async function decisionMeant(
  context: ChatContext,
  { question, alsoCalled }: Meaning<"revisit">,
  audience: Audience,
): Promise<Found> {
  const wanted = { limit: 1, onlyDecided: true, audience, alsoCalled };
  if (subjectIn(question)) return searchCouncils(context.service, context.actor, question, wanted);
  const inThread = await councilsInThread(context.service, context.actor);
  return { records: inThread.filter((it) => decisionInForce(it)).slice(0, 1), isPartial: false };
}

function lookBack({ actor }: ChatContext, record: CouncilRecord | undefined): View {
  if (!record)
    return notice(t("No decision here matches that. Name it, as in “revisit the queue decision”."));
  const view = revisitView(record, record.decisions.length - 1);
  if (reaches(actor, record.charter.place)) return view;
  const note = t(
    "It is in another channel. To record how it turned out, say “revisit” to me there.",
  );
  return withNote({ ...view, buttons: [] }, note);
}
