import { isSealed } from "../engine/seal.ts";
import { councilStatus } from "../engine/steps.ts";
import { type CouncilRecord, findOutcomeReview, linkTo } from "../engine/record/record.ts";
import { channelKey, type Place } from "../engine/record/place.ts";
import { isoDate } from "../text/dates.ts";
import { plural } from "../text/text.ts";
import { campLead } from "../report/presentation/camps.ts";
import { presentCouncil } from "../report/presentation/presentation.ts";
import { currentStances, stanceLine } from "../report/presentation/stances.ts";
import { link, notice, section } from "../view/sections.ts";
import type { Fits, Line, Section, View } from "../view/view.ts";
import { decisionHeading, outcomeReviewText } from "../report/wording.ts";

const CHARACTERS = 200;
const CAMPS_SHOWN = 2;
const STANCES_SHOWN = 3;
const STANCE_CHARACTERS = 100;

export const STILL_INDEXING =
  "Older councils are still being indexed after an upgrade, so some may be missing.";

/** Best first. The last are left out if the platform has no room for them. */
export function searchView(records: CouncilRecord[], fits: Fits, here?: Place): View {
  if (records.length === 0) return notice("No council here matches that. Try other words.");
  const sections = records.flatMap((record) => resultSection(record, here));
  const view = { title: "What was decided", sections, buttons: [] };
  return records.length === 1 || fits(view) ? view : searchView(records.slice(0, -1), fits, here);
}

/** Links to the card, or to the status while there is none. */
export function councilLink(record: CouncilRecord, here?: Place): Line {
  const { id, place } = record.charter;
  const where = here && channelKey(here) !== channelKey(place) ? ", in another channel" : "";
  return link(
    `Council ${id}, ${isoDate(record.convenedAt)}${where}`,
    linkTo(record, "card") ?? linkTo(record, "status"),
  );
}

export function resultSection(record: CouncilRecord, here?: Place): Section[] {
  if (isSealed(record)) {
    return section(presentCouncil(record).title, [
      "The team is being asked first, so no answer or view is shown yet.",
      councilLink(record, here),
    ]);
  }
  const { camps, wording, title, verdict } = presentCouncil(record, CHARACTERS);
  const { say, models, typed, choice } = wording;
  const decision = record.decisions.at(-1);
  const stances = currentStances(record);
  const review = findOutcomeReview(record);
  const others = camps.length > 1 ? camps.filter(({ relation }) => relation !== "leaned-to") : [];
  const ordered = others.toSorted(
    (a, b) => Number(b.relation === "dissent") - Number(a.relation === "dissent"),
  );
  return section(title, [
    decision
      ? `${decisionHeading(decision)}: ${choice(decision)}`
      : `No decision is recorded. The council is ${councilStatus(record)}.`,
    decision?.reason && `Why: ${typed(decision.reason)}`,
    review && typed(outcomeReviewText(review)),
    ...[...camps.filter((it) => !others.includes(it)), ...ordered.slice(0, CAMPS_SHOWN)].map(
      (camp) => `${campLead(camp)} ${models(camp.seats)}: “${say(camp.position.bottomLine)}”`,
    ),
    others.length > CAMPS_SHOWN &&
      `And ${plural(others.length - CAMPS_SHOWN, "more answer")}, on the card.`,
    verdict.outcome === "one-camp" && "No model dissented.",
    ...stances.slice(0, STANCES_SHOWN).map((it) => stanceLine(it, STANCE_CHARACTERS)),
    stances.length > STANCES_SHOWN && "More people's views are on the card.",
    record.redoneIn && `It was redone as council ${record.redoneIn}.`,
    councilLink(record, here),
  ]);
}
