import {
  awaitsAnswer,
  decisionsToRevisit,
  dueSlot,
  nextDueReminder,
  nextNudge,
  revisitSlot,
} from "../engine/reminders.ts";
import { ownDecisionNumber } from "../engine/record/matter.ts";
import type { Decision, Handover } from "../engine/record/people.ts";
import { isSamePerson } from "../engine/record/place.ts";
import {
  type CouncilRecord,
  decisionInForce,
  findOutcomeReview,
  linkTo,
  sentSlots,
  type Slot,
} from "../engine/record/record.ts";
import { councilTitle } from "../debate/verdict/title.ts";
import { oneLine } from "../text/text.ts";
import { button } from "../view/buttons.ts";
import { link, mention, notice, present, section, smallPrint } from "../view/sections.ts";
import type { Line, Section, View } from "../view/view.ts";
import { assignmentText, closureHeading, councilWording } from "../report/wording.ts";
import { dueView, ownerButtons, revisitView } from "./revisit.ts";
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
      (it, index): [Slot, View] | false | undefined =>
        !it.carried &&
        it.announce && [
          `decided${ownDecisionNumber(record, index)}`,
          decidedView(record, it, index),
        ],
    ),
    ...record.handovers.map(
      (it, index): [Slot, View] | false =>
        !isSamePerson(it.owner, it.by) && [`handover${index}`, handoverView(record, it)],
    ),
    dueOn && isOwed(dueSlot(dueOn), nextDueReminder(record)) && [dueSlot(dueOn), dueView(record)],
    // A reminder that is no longer drawn anew could go on quoting a council of its matter that was forgotten.
    ...sentSlots(record)
      .filter((slot) => slot.startsWith("due") && (!dueOn || slot !== dueSlot(dueOn)))
      .map((slot): [Slot, View] => [
        slot,
        notice(t("This was due, but the date has been changed since.")),
      ]),
    ...decisionsToRevisit(record, now).map((index): [Slot, View] => [
      revisitSlot(record, index),
      revisitView(record, index, { isReminder: true }),
    ]),
  ]);
}

/** The post mentions the earlier decider, the earlier owner and a new owner, but never whoever decided. */
function decidedView(record: CouncilRecord, decision: Decision, index: number): View {
  const { choice } = councilWording(record, CHARACTERS);
  const previous = record.decisions[index - 1];
  const earlier = previous?.kind === "not-yet" ? undefined : previous;
  const overruled = earlier && !isSamePerson(earlier.by, decision.by) && earlier.by;
  const text = whatWasDone(decision, earlier, Boolean(overruled), choice(decision));
  const isLatest = index === record.decisions.length - 1;
  const wasHandedOver = record.handovers.some((it) => it.decision === index);
  return {
    title: text,
    sections: [
      ...section(null, [
        overruled ? mention(overruled, text) : text,
        earlier &&
          earlier.choice !== decision.choice &&
          t("It was: {choice}", { choice: choice(earlier) }),
        ...(isLatest ? reopenedTexts(record) : []),
        earlier && earlierOwnerLine(decision, earlier),
        !wasHandedOver && newOwnerLine(decision, previous),
      ]),
      ...decisionDetails(record, isLatest && decision),
    ],
    buttons: isLatest ? ownerButtons(record) : [],
  };
}

/** What the decision in force did not take over. Code cannot tell a mended typo from another choice. */
export function reopenedTexts(record: CouncilRecord): string[] {
  const decision = decisionInForce(record);
  if (!decision) return [];
  const previous = record.decisions.length - 2;
  return present([
    record.decisions[previous]?.done &&
      !decision.done &&
      t("The earlier decision was marked done. This one is open until it is marked done too."),
    findOutcomeReview(record, previous) &&
      !findOutcomeReview(record) &&
      t("The recorded outcome stays with the earlier decision. This one has none yet."),
  ]);
}

function earlierOwnerLine(decision: Decision, { owner, by, choice }: Decision): Line | null {
  // The earlier decider is mentioned already.
  if (!owner || isSamePerson(owner, decision.by) || isSamePerson(owner, by)) return null;
  if (!isSamePerson(owner, decision.owner))
    return mention(owner, t("You owned the earlier decision."));
  return choice === decision.choice
    ? null
    : mention(owner, t("The decision that you own has changed."));
}

function newOwnerLine({ owner, by, kind }: Decision, previous: Decision | undefined): Line | null {
  if (!owner || isSamePerson(owner, by)) return null;
  const isNowDecided = previous?.kind === "not-yet" && kind !== "not-yet";
  const isTold = isSamePerson(owner, previous?.owner) && !isNowDecided;
  return isTold ? null : mention(owner, t("You own this decision."));
}

function handoverView(record: CouncilRecord, { decision: index, owner, by }: Handover): View {
  const decision = record.decisions[index];
  if (!decision) return notice(t("This was about a decision that has been forgotten."));
  const text = t("{name} made you the owner of this decision: {choice}", {
    name: oneLine(by.name),
    choice: councilWording(record, CHARACTERS).choice(decision),
  });
  const isCurrent = index === record.decisions.length - 1 && isSamePerson(owner, decision.owner);
  return {
    title: text,
    sections: [
      ...section(null, [mention(owner, text)]),
      ...decisionDetails(record, isCurrent && decision),
    ],
    buttons: isCurrent ? ownerButtons(record) : [],
  };
}

/** `current` is the post's decision, if that still stands as the post has it. */
function decisionDetails(record: CouncilRecord, current: Decision | false): Section[] {
  const title = councilWording(record, CHARACTERS).say(councilTitle(record));
  const sharesThread = record.charter.parent !== null || record.children.length > 0;
  const details = present([
    current ? assignmentText(current) : t("Changed since"),
    sharesThread && t("On “{title}”", { title }),
  ]);
  return smallPrint([details.join(" · ")]);
}

function whatWasDone(
  decision: Decision,
  earlier: Decision | undefined,
  isAnothers: boolean,
  choice: string,
): string {
  const name = oneLine(decision.by.name);
  if (!earlier) {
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
  const { id, asker } = record.charter;
  if (record.closed) return notice(`${title}\n${closureHeading(record.closed)}`);
  if (!awaitsAnswer(record))
    return notice(
      t("“{title}” was waiting for a decision. See below for what came of it.", { title }),
    );
  const text = t("No decision is on record yet for “{title}”", { title });
  return {
    title: text,
    sections: [
      ...section(null, [mention(asker, text)]),
      ...smallPrint([
        t("I will not ask again."),
        link(t("Council {id}", { id }), linkTo(record, "card")),
      ]),
    ],
    buttons: [
      button(t("Record decision"), "decide", id),
      button(t("No decision needed"), "close", id),
    ],
  };
}
