import { isDeepStrictEqual } from "node:util";
import type { Assignment, Decision, OutcomeReview } from "../../engine/record/people.ts";
import {
  type CouncilRecord,
  type Dated,
  DECISION_CHARACTERS,
  decisionInForce,
  type Event,
  findOutcomeReview,
} from "../../engine/record/record.ts";
import type { Person } from "../../engine/record/place.ts";
import { type Choice, choiceText } from "../../debate/verdict/choices.ts";
import { InvalidField, Refusal } from "../../lib/errors.ts";
import { printable } from "../../text/text.ts";
import { councilFor } from "../access.ts";
import type { Actor, RecordService } from "../service.ts";
import { change, requireVerdict } from "../change.ts";
import { requireWithin } from "../limits.ts";
import { readDate } from "../read-date.ts";
import { cleanText, maskSecrets } from "../secrets.ts";
import { t } from "../../words/words.ts";

export interface DecisionInput {
  idempotencyKey: string;
  choice: Choice | "other" | "not-yet";
  /** The decision itself for `other`; beside any other choice, a remark on it. */
  other: string;
  reason: string;
  /** As it was typed. Like `owner` and `due`, it stays as it was if it is left out. */
  revisit?: string;
  /** Null for nobody. */
  owner?: Person | null;
  due?: string;
}

/** Appends the decision, and returns the ones that stood before it. */
export async function decide(
  service: RecordService,
  actor: Actor,
  id: string,
  input: DecisionInput,
): Promise<{ record: CouncilRecord; earlier: Dated<Decision>[] }> {
  await councilFor(service, actor, id, "decide");
  const [other, reason] = [await maskSecrets(input.other), await maskSecrets(input.reason)];
  const source = input.idempotencyKey;
  const record = await change(service, id, (before) => {
    requireVerdict(before);
    if (before.decisions.some((it) => it.source === source)) return [];
    const decision = validDecision(actor.person, { ...input, other, reason }, before);
    return decisionEvents(before, decision);
  });
  const index = record.decisions.findIndex((it) => it.source === source);
  return { record, earlier: record.decisions.slice(0, index) };
}

/** A new reason, remark, owner or date undoes neither what has been done nor how it turned out. */
function decisionEvents(record: CouncilRecord, decision: Decision): Event[] {
  const earlier = decisionInForce(record);
  if (!earlier || !isSameChoice(record, earlier, decision)) return [{ type: "decided", decision }];
  const { done } = earlier;
  const review = findOutcomeReview(record);
  const decided: Event = { type: "decided", decision: { ...decision, ...(done && { done }) } };
  if (!review) return [decided];
  return [
    decided,
    { type: "outcome-reviewed", review: { ...review, decision: record.decisions.length } },
  ];
}

function isSameChoice(record: CouncilRecord, earlier: Decision, later: Decision): boolean {
  const isSameOption = earlier.chosen && isDeepStrictEqual(earlier.chosen, later.chosen);
  return isSameOption || choiceText(record, earlier) === choiceText(record, later);
}

/** Sets the owner and due date of the latest decision, which `index` must name. What is left out is removed. */
export async function assign(
  service: RecordService,
  actor: Actor,
  id: string,
  { index, owner, due = "" }: { index: number; owner?: Person; due?: string },
): Promise<void> {
  await councilFor(service, actor, id, "decide");
  await change(service, id, (before) => {
    const decision = requireLatest(before, index);
    const dueOn = keptOrRead(decision.dueOn, due, "due");
    const isSame = owner?.id === decision.owner?.id && dueOn === (decision.dueOn ?? null);
    if (isSame) return [];
    const assigned: Event = { type: "assigned", decision: index, ...toAssignment(owner, dueOn) };
    if (!owner || owner.id === decision.owner?.id) return [assigned];
    return [
      assigned,
      { type: "handed-over", handover: { decision: index, owner, by: actor.person } },
    ];
  });
}

export function requireLatest({ decisions }: CouncilRecord, index: number): Decision {
  const decision = decisions[index];
  if (decision && index === decisions.length - 1) return decision;
  throw new Refusal(
    t("That decision has been changed since. Use the button under the latest one."),
  );
}

/** A date that has passed may stay, so that an overdue decision can be changed or change hands. */
function keptOrRead(
  kept: string | null | undefined,
  typed: string | undefined,
  field: "due" | "revisit",
): string | null {
  return typed === undefined || typed.trim() === kept ? (kept ?? null) : readDate(typed, field);
}

function toAssignment(owner: Person | null | undefined, dueOn: string | null): Assignment {
  return { ...(owner && { owner }), ...(dueOn && { dueOn }) };
}

function validDecision(
  by: Person,
  { idempotencyKey: source, choice, ...typed }: DecisionInput,
  record: CouncilRecord,
): Decision {
  // Putting it off withdraws the decision, with its owner and dates.
  const kept = choice === "not-yet" ? undefined : decisionInForce(record);
  const { owner = kept?.owner } = typed;
  const other = printable(typed.other).trim();
  const reason = printable(typed.reason).trim();
  requireWithin(other, DECISION_CHARACTERS, "decision");
  requireWithin(reason, DECISION_CHARACTERS, "reason");
  const common = {
    by,
    source,
    reason,
    revisitOn: keptOrRead(kept?.revisitOn, typed.revisit, "revisit"),
    ...toAssignment(owner, keptOrRead(kept?.dueOn, typed.due, "due")),
    announce: true as const,
  };
  if (choice === "other") {
    if (!other) throw new InvalidField("other", t("Say what you decided instead."));
    return { ...common, kind: "other", choice: other, cites: [] };
  }
  const remark = other && ` (${other})`;
  if (choice === "not-yet")
    return { ...common, kind: "not-yet", choice: `Not yet${remark}`, cites: [] };
  const cites = choice.cites.map(({ id }) => id);
  const chosen = choice.camp ? { camp: choice.camp.id } : { path: choice.name };
  return { ...common, kind: "path", choice: `${choice.name}${remark}`, chosen, cites };
}

/** Records how a decision turned out. A later opinion is added beside an earlier one. */
export async function reviewOutcome(
  service: RecordService,
  actor: Actor,
  id: string,
  { idempotencyKey, ...given }: Omit<OutcomeReview, "by" | "source"> & { idempotencyKey: string },
): Promise<CouncilRecord> {
  await councilFor(service, actor, id, "decide");
  const note = await cleanText(given.note);
  const review = { ...given, by: actor.person, source: idempotencyKey, note };
  requireWithin(note, DECISION_CHARACTERS, "note");
  return change(service, id, ({ decisions, outcomeReviews }) => {
    const kind = decisions[review.decision]?.kind;
    if (!kind || kind === "not-yet")
      throw new Refusal(
        t("Council {id} has no decision to look back on. Record one first.", { id }),
      );
    const isRepeat = outcomeReviews.some(({ source }) => source === review.source);
    return isRepeat ? [] : [{ type: "outcome-reviewed", review }];
  });
}
