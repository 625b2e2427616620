import { latestStatement } from "../debate/statements.ts";
import {
  type CouncilRecord,
  decisionInForce,
  findOutcomeReview,
  linkTo,
} from "../engine/record/record.ts";
import { councilTitle } from "../debate/verdict/title.ts";
import { button } from "../view/buttons.ts";
import { assignButton } from "./forms/decision.ts";
import { campLead } from "../report/presentation/camps.ts";
import { presentCouncil } from "../report/presentation/presentation.ts";
import { objectionSection } from "../report/presentation/stances.ts";
import { bullet, link, mention, present, section, smallPrint } from "../view/sections.ts";
import type { Button, Line, View } from "../view/view.ts";
import {
  assignmentText,
  councilWording,
  decisionHeading,
  outcomeReviewText,
  inQuotes,
} from "../report/wording.ts";
import { t } from "../words/words.ts";

const CHARACTERS = 240;
const WARNINGS_SHOWN = 4;

type Occasion = "outcome" | "put-off" | "due";

/** As a reminder, it mentions the decision's owner, or else whoever made it. */
export function revisitView(
  record: CouncilRecord,
  index: number,
  { isReminder = false } = {},
): View {
  const wasPutOff = record.decisions[index]?.kind === "not-yet";
  return lookBack(record, index, wasPutOff ? "put-off" : "outcome", isReminder);
}

export function dueView(record: CouncilRecord): View {
  const index = record.decisions.length - 1;
  const view = lookBack(record, index, "due", true);
  return { ...view, buttons: [...ownerButtons(record), ...view.buttons] };
}

/** For the latest decision, until it is done or its council is closed. */
export function ownerButtons(record: CouncilRecord): Button[] {
  const { charter, decisions, closed } = record;
  const { owner, dueOn, done } = decisionInForce(record) ?? {};
  if (done || closed) return [];
  return present([
    (owner ?? dueOn) && button(t("Done"), "done", charter.id, decisions.length - 1),
    assignButton(record),
  ]);
}

function lookBack(
  record: CouncilRecord,
  index: number,
  occasion: Occasion,
  isReminder: boolean,
): View {
  const { id } = record.charter;
  const { say, typed, choice } = councilWording(record, CHARACTERS);
  const decision = record.decisions[index];
  const review = findOutcomeReview(record, index);
  const title = say(councilTitle(record));
  const [heading, notification] = {
    outcome: [t("How did it turn out?"), t("How did it turn out? {title}", { title })] as const,
    "put-off": [
      t("You put this off until today"),
      t("You put this off until today: {title}", { title }),
    ] as const,
    due: [t("This is due"), t("This is due: {title}", { title })] as const,
  }[occasion];
  return {
    title: notification,
    sections: [
      ...section(heading, [
        isReminder && decision ? mention(decision.owner ?? decision.by, title) : title,
      ]),
      ...(decision
        ? section(decisionHeading(decision), [
            choice(decision),
            decision.reason && t("Why: {reason}", { reason: typed(decision.reason) }),
            assignmentText(decision),
          ])
        : []),
      ...section(t("The council had warned"), warningLines(record)),
      ...objectionSection(record),
      ...section(null, [review && typed(outcomeReviewText(review))]),
      ...smallPrint([link(t("Council {id}", { id }), linkTo(record, "card"))]),
    ],
    buttons: [
      decision?.kind === "not-yet"
        ? button(t("Record decision"), "decide", id)
        : button(t("Record the outcome"), "review", id, index),
    ],
  };
}

/** The dissent first. Where all were of one mind, the risk that the answer named stands in for it. */
function warningLines(record: CouncilRecord): Line[] {
  const { camps, verdict, wording } = presentCouncil(record, CHARACTERS);
  const lines = camps
    .toSorted(
      (a, b) =>
        Number(b.relation === "dissent") - Number(a.relation === "dissent") ||
        Number(a.relation === "leaned-to") - Number(b.relation === "leaned-to"),
    )
    .flatMap((camp) => {
      const { position, relation, seats } = camp;
      const who = wording.models([position.seat]);
      const [objection, premortem, risk] = (["objection", "pre-mortem", "risk"] as const).map(
        (kind) => latestStatement(verdict.statements, position.seat, kind),
      );
      if (relation === "leaned-to" || camps.length === 1) {
        const doubt = premortem ?? (position.seat === camp.answer.seat ? risk : undefined);
        return present([
          doubt &&
            t("{who}, on how its own advice could fail: “{doubt}”", {
              who,
              doubt: wording.say(doubt.text),
            }),
        ]);
      }
      const held = `${campLead(camp, wording.models(seats))}: ${inQuotes(wording.say(position.bottomLine))}`;
      return [
        objection
          ? `${held} ${t("Objected: “{objection}”", { objection: wording.say(objection.text) })}`
          : held,
      ];
    });
  return lines.slice(0, WARNINGS_SHOWN).map(bullet);
}
