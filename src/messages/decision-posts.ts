import {
  decisionsToRevisit,
  dueSlot,
  nextDueReminder,
  nextNudge,
  revisitSlot,
} from "../engine/reminders.ts";
import type { Decision } from "../engine/record/people.ts";
import { type CouncilRecord, linkTo, type Slot } from "../engine/record/record.ts";
import { councilTitle } from "../debate/verdict/title.ts";
import { oneLine } from "../text/text.ts";
import { button } from "../view/buttons.ts";
import { assignButton } from "./forms/decision.ts";
import { link, mention, notice, present, section, smallPrint } from "../view/sections.ts";
import type { View } from "../view/view.ts";
import { assignmentText, councilWording } from "../report/wording.ts";
import { dueView, revisitView } from "./revisit.ts";
import { t } from "../words/words.ts";

const CHARACTERS = 120;

/** The posts that follow from decisions, or from the lack of one. */
export function decisionPosts(
  record: CouncilRecord,
  now: number,
  followed: CouncilRecord[],
): [Slot, View][] {
  const isOwed = (slot: Slot, at: number | null): boolean =>
    slot in record.posts || (at !== null && at <= now);
  const dueOn = record.decisions.at(-1)?.dueOn;
  return present<[Slot, View]>([
    isOwed("nudge", nextNudge(record, followed)) && ["nudge", nudgeView(record)],
    ...record.decisions.map(
      (it, index): [Slot, View] | undefined =>
        it.announce && [`decided${index}`, decidedView(record, it, index)],
    ),
    dueOn && isOwed(dueSlot(dueOn), nextDueReminder(record)) && [dueSlot(dueOn), dueView(record)],
    ...decisionsToRevisit(record, now).map((index): [Slot, View] => [
      revisitSlot(index),
      revisitView(record, index, { isReminder: true }),
    ]),
  ]);
}

/** The post mentions the earlier decider, if someone else has changed their decision. */
function decidedView(record: CouncilRecord, decision: Decision, index: number): View {
  const { say, choice } = councilWording(record, CHARACTERS);
  const earlier = record.decisions[index - 1];
  const overruled = earlier?.kind !== "not-yet" && earlier?.by.id !== decision.by.id && earlier?.by;
  const text = whatWasDone(decision, earlier, Boolean(overruled), choice(decision));
  const isLatest = index === record.decisions.length - 1;
  const sharesThread = record.charter.parent !== null || record.children.length > 0;
  const details = present([
    isLatest ? assignmentText(decision) : t("Changed since"),
    sharesThread && t("On “{title}”", { title: say(councilTitle(record)) }),
  ]);
  return {
    title: text,
    sections: [
      ...section(null, [overruled ? mention(overruled, text) : text]),
      ...smallPrint([details.join(" · ")]),
    ],
    buttons: isLatest ? [assignButton(record)] : [],
  };
}

function whatWasDone(
  decision: Decision,
  earlier: Decision | undefined,
  isAnothers: boolean,
  choice: string,
): string {
  const name = oneLine(decision.by.name);
  if (!earlier || earlier.kind === "not-yet") {
    return decision.kind === "not-yet"
      ? t("{name} put this off: {choice}", { name, choice })
      : t("{name} decided: {choice}", { name, choice });
  }
  if (decision.choice === earlier.choice) {
    return isAnothers
      ? t("{name} recorded your decision anew: {choice}", { name, choice })
      : t("{name} recorded the decision anew: {choice}", { name, choice });
  }
  return isAnothers
    ? t("{name} changed your decision to: {choice}", { name, choice })
    : t("{name} changed the decision to: {choice}", { name, choice });
}

function nudgeView(record: CouncilRecord): View {
  const title = councilWording(record, CHARACTERS).say(councilTitle(record));
  if (record.decisions.length > 0 || record.redoneIn)
    return notice(
      t("“{title}” was waiting for a decision. See below for what came of it.", { title }),
    );
  const text = t("No decision is on record yet for “{title}”", { title });
  return {
    title: text,
    sections: [
      ...section(null, [link(text, linkTo(record, "card"))]),
      ...smallPrint([t("I will not ask again.")]),
    ],
    buttons: [button(t("Record decision"), "decide", record.charter.id)],
  };
}
