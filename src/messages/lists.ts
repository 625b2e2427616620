import { isSealed } from "../engine/seal.ts";
import { councilStatus } from "../engine/steps.ts";
import { type CouncilRecord, findOutcomeReview } from "../engine/record/record.ts";
import type { Place } from "../engine/record/place.ts";
import { councilTitle } from "../debate/verdict/title.ts";
import { isoDate, shownDate } from "../text/dates.ts";
import { present, smallPrint } from "../view/sections.ts";
import type { Fits, Section, View } from "../view/view.ts";
import { councilWording, decisionHeading, doneText } from "../report/wording.ts";
import { councilLink } from "./search.ts";
import { inWords, phrase, t } from "../words/words.ts";

const CHARACTERS = 120;

const WORDS = {
  open: { title: phrase("Still open"), none: phrase("Nothing is open here.") },
  mine: {
    title: phrase("Waiting for you"),
    none: phrase("Nothing that is shown here waits for you."),
  },
  decisions: {
    title: phrase("Recent decisions"),
    none: phrase("No decision is recorded here yet."),
  },
};

export interface CouncilList {
  name: keyof typeof WORDS;
  records: CouncilRecord[];
  /** How many to show, at most. */
  count: number;
  here: Place;
  hasOpenChannels: boolean;
}

/** Says so if it leaves any out. */
export function listView(list: CouncilList, fits: Fits): View {
  const now = Date.now();
  const { name, records, count, here, hasOpenChannels } = list;
  const title = inWords(WORDS[name].title);
  const entries = records.slice(0, count).map((record) => listEntry(record, here, now));
  const sections = [
    { heading: title, lines: entries[0]?.lines ?? [{ text: inWords(WORDS[name].none) }] },
    ...entries.slice(1),
    ...smallPrint([
      records.length === 0 &&
        hasOpenChannels &&
        t("I also looked in the open channels that you can read."),
      records.length > count && t("These are the latest {count}. Search finds more.", { count }),
    ]),
  ];
  const view = { title, sections, buttons: [] };
  return count <= 1 || fits(view) ? view : listView({ ...list, count: count - 1 }, fits);
}

function listEntry(record: CouncilRecord, here: Place, now: number): Section {
  const title = councilWording(record, CHARACTERS).say(councilTitle(record));
  const lines = [title, ...stateLines(record, now)].map((text) => ({ text }));
  return { lines: [...lines, councilLink(record, here)] };
}

function stateLines(record: CouncilRecord, now: number): string[] {
  const { choice, typed } = councilWording(record, CHARACTERS);
  const decision = record.decisions.at(-1);
  if (!decision)
    return [
      `${undecidedState(record)} ${t("Asked by {name}.", { name: typed(record.charter.asker.name) })}`,
    ];
  const { owner, dueOn, revisitOn, kind } = decision;
  const isRevisitDue = revisitOn && revisitOn <= isoDate(now) && !findOutcomeReview(record);
  return present([
    decisionHeading(decision) + (kind === "not-yet" ? "" : `: ${choice(decision)}`),
    present([
      owner && t("Owner: {name}", { name: typed(owner.name) }),
      dueOn && t("Due {date}", { date: shownDate(dueOn) }),
      doneText(decision),
      isRevisitDue && t("Revisit due since {date}", { date: shownDate(revisitOn) }),
    ]).join(" · "),
  ]);
}

function undecidedState(record: CouncilRecord): string {
  if (isSealed(record)) return t("Waiting for the team's views.");
  const status = councilStatus(record);
  if (status === "running") return t("Running.");
  return status === "waiting"
    ? t("Waiting for someone to go on with it.")
    : t("Waiting for a decision.");
}
