import { isSealed } from "../engine/seal.ts";
import { type CouncilRecord, decisionInForce } from "../engine/record/record.ts";
import { reaches } from "../service/access.ts";
import {
  councilsInThread,
  listCouncils,
  type ListName,
  lookUpCouncil,
} from "../service/actions/read.ts";
import { searchCouncils, subjectIn } from "../service/actions/search.ts";
import type { Audience, Found } from "../service/reader.ts";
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

/** Saved behind a button, so these names are stored. */
export type Lookup =
  | Meaning<"search" | "show" | "revisit">
  | { intent: "list"; name: ListName; count?: number };

export interface Shown extends Found {
  view: View;
}

/** `fits` is the platform's, unless more is to go in the same message. */
export async function lookUp(
  context: ChatContext,
  lookup: Lookup,
  audience: Audience,
  fits = context.chat.fits,
): Promise<Shown> {
  const note = inWords(STILL_INDEXING);
  const shown = await answer(context, lookup, audience, (view) => fits(withNote(view, note)));
  return shown.isPartial ? { ...shown, view: withNote(shown.view, note) } : shown;
}

export function withNote(view: View, note: string): View {
  return { ...view, sections: [...view.sections, ...smallPrint([note])] };
}

async function answer(
  context: ChatContext,
  lookup: Lookup,
  audience: Audience,
  fits: Fits,
): Promise<Shown> {
  const { service, actor } = context;
  const here = actor.place;
  switch (lookup.intent) {
    case "search": {
      const wanted = { limit: RESULTS_SHOWN, audience };
      const found = await searchByAnyName(context, lookup, wanted);
      return { ...found, view: searchView(found.records, fits, here) };
    }
    case "list": {
      const { name, count = LISTED } = lookup;
      // One more than is shown tells whether there are more.
      const found = await listCouncils(service, actor, name, { limit: count + 1, audience });
      const view = listView({ name, records: found.records, count, here }, fits);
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
      return { ...found, view: lookBack(context, found.records[0]) };
    }
  }
}

/** The reader's other words for the subject are tried only when the person's own find nothing. */
async function searchByAnyName(
  { service, actor }: ChatContext,
  { question, alsoCalled = [] }: Meaning<"search" | "revisit">,
  wanted: Parameters<typeof searchCouncils>[3],
): Promise<Found> {
  const found = await searchCouncils(service, actor, question, wanted);
  return found.records.length > 0 || alsoCalled.length === 0
    ? found
    : searchCouncils(service, actor, alsoCalled.join(" "), wanted);
}

function nothing(view: View): Shown {
  return { records: [], isPartial: false, view };
}

/** With no subject named, it is the thread's own. */
async function decisionMeant(
  context: ChatContext,
  subject: Meaning<"revisit">,
  audience: Audience,
): Promise<Found> {
  if (subjectIn(subject.question))
    return searchByAnyName(context, subject, { limit: 1, onlyDecided: true, audience });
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
