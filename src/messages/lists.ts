import { isSealed } from "../engine/seal.ts";
import { councilStatus } from "../engine/steps.ts";
import { type CouncilRecord, findOutcomeReview } from "../engine/record/record.ts";
import type { Place } from "../engine/record/place.ts";
import { councilTitle } from "../debate/verdict/title.ts";
import { isoDate } from "../text/dates.ts";
import { present, smallPrint } from "../view/sections.ts";
import type { Fits, Section, View } from "../view/view.ts";
import { councilWording, decisionHeading } from "../report/wording.ts";
import { councilLink } from "./search.ts";

const CHARACTERS = 120;

const WORDS = {
  open: { title: "Still open", none: "Nothing is open here." },
  mine: { title: "Waiting for you", none: "Nothing that is shown here waits for you." },
  decisions: { title: "Recent decisions", none: "No decision is recorded here yet." },
};

export interface CouncilList {
  name: keyof typeof WORDS;
  records: CouncilRecord[];
  /** How many to show, at most. */
  count: number;
  here: Place;
}

/** Says so if it leaves any out. */
export function listView(list: CouncilList, fits: Fits): View {
  const now = Date.now();
  const { name, records, count, here } = list;
  const { title, none } = WORDS[name];
  const entries = records.slice(0, count).map((record) => listEntry(record, here, now));
  const sections = [
    { heading: title, lines: entries[0]?.lines ?? [{ text: none }] },
    ...entries.slice(1),
    ...smallPrint([records.length > count && `These are the latest ${count}. Search finds more.`]),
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
  if (!decision) return [`${undecidedState(record)} Asked by ${typed(record.charter.asker.name)}.`];
  const { owner, dueOn, revisitOn, kind } = decision;
  const isRevisitDue = revisitOn && revisitOn <= isoDate(now) && !findOutcomeReview(record);
  return present([
    decisionHeading(decision) + (kind === "not-yet" ? "" : `: ${choice(decision)}`),
    present([
      owner && `Owner: ${typed(owner.name)}`,
      dueOn && `Due ${dueOn}`,
      isRevisitDue && `Revisit due since ${revisitOn}`,
    ]).join(" · "),
  ]);
}

function undecidedState(record: CouncilRecord): string {
  if (isSealed(record)) return "Waiting for the team's views.";
  const status = councilStatus(record);
  if (status === "running") return "Running.";
  return status === "waiting" ? "Waiting for someone to go on with it." : "Waiting for a decision.";
}
