import { decisionInForce } from "../../council/record/decisions.ts";
import { type CouncilRecord, linkTo } from "../../council/record/record.ts";
import { headline, summaryLine } from "../presentation/answer.ts";
import { presentationOf } from "../presentation/presentation.ts";
import { objectionSection } from "../presentation/stances.ts";
import { link, section, smallPrint } from "../sections.ts";
import type { View } from "../view.ts";
import { decisionHeading } from "../words.ts";

const CHARACTERS = 240;

/** "tl;dr", from the record alone. */
export function summaryView(record: CouncilRecord): View {
  const shown = presentationOf(record, CHARACTERS);
  const { verdict, wording, title } = shown;
  const decision = decisionInForce(record);
  const lean = verdict.map?.lean;
  return {
    title: headline(shown),
    sections: [
      ...section(headline(shown), [
        title,
        summaryLine(shown),
        decision
          ? `${decisionHeading(decision)}: ${wording.choice(decision)}`
          : lean && `Referee's first step: ${wording.say(lean.text)}`,
      ]),
      ...objectionSection(record),
      ...smallPrint([
        !decision && "No decision is recorded yet.",
        link(`From the record of council ${record.charter.id}, at no cost`, linkTo(record, "card")),
      ]),
    ],
    buttons: [],
  };
}
