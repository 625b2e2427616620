import { outcomeReviewOf } from "../../council/verdict/index-row.ts";
import { type CouncilRecord, linkTo } from "../../council/record/record.ts";
import { statusOf } from "../../council/flow/steps.ts";
import { plural } from "../../text/text.ts";
import { verdictOf } from "../../council/verdict/verdict.ts";
import { link, notice, section } from "../sections.ts";
import type { Fits, Section, View } from "../view.ts";
import { dateOf } from "../dates.ts";
import { decisionHeading, outcomeReviewText, wordingOf } from "../words.ts";

const CHARACTERS = 200;
const CAMPS_SHOWN = 2;
const HEADINGS = {
  dissent: "Dissent",
  "also-held": "Also held",
  held: "Held",
  "leaned-to": "Lean",
};

/** Best first. The last are left out if the platform has no room for them. */
export function searchView(records: CouncilRecord[], fits: Fits): View {
  if (records.length === 0) return notice("No council here matches that. Try other words.");
  const view = { title: "What was decided", sections: records.flatMap(resultSection), buttons: [] };
  return records.length === 1 || fits(view) ? view : searchView(records.slice(0, -1), fits);
}

function resultSection(record: CouncilRecord): Section[] {
  const { id, question } = record.charter;
  const { say, names } = wordingOf(record, CHARACTERS);
  const decision = record.decisions.at(-1);
  const hindsight = outcomeReviewOf(record);
  const { camps } = verdictOf(record);
  const others = camps.length > 1 ? camps.filter(({ relation }) => relation !== "leaned-to") : [];
  const ordered = others.toSorted(
    (a, b) => Number(b.relation === "dissent") - Number(a.relation === "dissent"),
  );
  return section(say(question), [
    decision
      ? `${decisionHeading(decision)}: ${say(decision.choice)}`
      : `No decision is recorded. The council is ${statusOf(record)}.`,
    decision?.reason && `Why: ${say(decision.reason)}`,
    hindsight && say(outcomeReviewText(hindsight)),
    ...ordered
      .slice(0, CAMPS_SHOWN)
      .map(
        ({ relation, seats, position }) =>
          `${HEADINGS[relation]}, ${names(seats)}: “${say(position.text)}”`,
      ),
    others.length > CAMPS_SHOWN &&
      `And ${plural(others.length - CAMPS_SHOWN, "more camp")}, on the card.`,
    camps.length === 1 && "No seat dissented.",
    link(`Council ${id}, ${dateOf(record.convenedAt)}`, linkTo(record, "card")),
  ]);
}
