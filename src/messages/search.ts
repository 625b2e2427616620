import { isSealed } from "../engine/seal.ts";
import { councilStatus } from "../engine/steps.ts";
import { type CouncilRecord, findOutcomeReview, linkTo } from "../engine/record/record.ts";
import { channelKey, type Place } from "../engine/record/place.ts";
import { shownDate } from "../text/dates.ts";
import { campLead } from "../report/presentation/camps.ts";
import { presentCouncil } from "../report/presentation/presentation.ts";
import { currentStances, stanceLine } from "../report/presentation/stances.ts";
import { link, notice, section } from "../view/sections.ts";
import type { Fits, Line, Section, View } from "../view/view.ts";
import {
  assignmentText,
  closureHeading,
  decisionHeading,
  outcomeReviewText,
  inQuotes,
} from "../report/wording.ts";
import { phrase, t } from "../words/words.ts";

const CHARACTERS = 200;
const CAMPS_SHOWN = 2;
const STANCES_SHOWN = 3;
const STANCE_CHARACTERS = 100;

export const STILL_INDEXING = phrase(
  "Older councils are still being indexed after an upgrade, so some may be missing.",
);

/** Best first. The last are left out if the platform has no room for them. */
export function searchView(records: CouncilRecord[], fits: Fits, here?: Place): View {
  if (records.length === 0) return notice(t("No council here matches that. Try other words."));
  const sections = records.flatMap((record) => resultSection(record, here));
  const view = { title: t("What was decided"), sections, buttons: [] };
  return records.length === 1 || fits(view) ? view : searchView(records.slice(0, -1), fits, here);
}

export function decidedAlreadyView(record: CouncilRecord, here: Place): View {
  const title = t("This may have been decided already.");
  return {
    title,
    sections: [...section(null, [title]), ...resultSection(record, here)],
    buttons: [],
  };
}

/** Links to the card, or to the status while there is none. */
export function councilLink(record: CouncilRecord, here?: Place): Line {
  const { id, place } = record.charter;
  const date = shownDate(record.convenedAt);
  return link(
    here && channelKey(here) !== channelKey(place)
      ? t("Council {id}, {date}, in another channel", { id, date })
      : t("Council {id}, {date}", { id, date }),
    linkTo(record, "card") ?? linkTo(record, "status"),
  );
}

export function resultSection(record: CouncilRecord, here?: Place): Section[] {
  if (isSealed(record)) {
    return section(presentCouncil(record).title, [
      t("The team is being asked first, so no answer or view is shown yet."),
      councilLink(record, here),
    ]);
  }
  const { camps, wording, title, verdict } = presentCouncil(record, CHARACTERS);
  const { say, models, typed, choice } = wording;
  const decision = record.closed ? undefined : record.decisions.at(-1);
  const stances = currentStances(record);
  const review = findOutcomeReview(record);
  const others = camps.length > 1 ? camps.filter(({ relation }) => relation !== "leaned-to") : [];
  const ordered = others.toSorted(
    (a, b) => Number(b.relation === "dissent") - Number(a.relation === "dissent"),
  );
  return section(title, [
    decision
      ? `${decisionHeading(decision)}: ${choice(decision)}`
      : record.closed
        ? closureHeading(record.closed)
        : t(
            "No decision is recorded. {status, select, running {The council is running.} waiting {The council is waiting.} stopped {The council is stopped.} failed {The council failed.} other {The council is finished.}}",
            { status: councilStatus(record) },
          ),
    decision?.reason && t("Why: {reason}", { reason: typed(decision.reason) }),
    decision && assignmentText(decision),
    review && typed(outcomeReviewText(review)),
    ...[...camps.filter((it) => !others.includes(it)), ...ordered.slice(0, CAMPS_SHOWN)].map(
      (camp) => `${campLead(camp, models(camp.seats))}: ${inQuotes(say(camp.position.bottomLine))}`,
    ),
    others.length > CAMPS_SHOWN &&
      t("And {count, plural, one {# more answer} other {# more answers}}, on the card.", {
        count: others.length - CAMPS_SHOWN,
      }),
    verdict.outcome === "one-camp" && t("No model dissented."),
    ...stances.slice(0, STANCES_SHOWN).map((it) => stanceLine(it, STANCE_CHARACTERS)),
    stances.length > STANCES_SHOWN && t("More people's views are on the card."),
    record.redoneIn && t("It was redone as council {id}.", { id: record.redoneIn }),
    councilLink(record, here),
  ]);
}
