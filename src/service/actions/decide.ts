import type { Assignment, Decision, OutcomeReview } from "../../engine/record/people.ts";
import {
  type CouncilRecord,
  type Dated,
  DECISION_CHARACTERS,
  type Event,
} from "../../engine/record/record.ts";
import type { Person } from "../../engine/record/place.ts";
import type { Choice } from "../../debate/verdict/choices.ts";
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
  /** As it was typed. */
  revisit: string;
  owner?: Person;
  /** As it was typed. */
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
  const decision = validDecision(actor.person, { ...input, other, reason });
  const record = await change(service, id, (before) => {
    requireVerdict(before);
    const isRepeat = before.decisions.some(({ source }) => source === decision.source);
    return isRepeat ? [] : [{ type: "decided", decision }];
  });
  const index = record.decisions.findIndex(({ source }) => source === decision.source);
  return { record, earlier: record.decisions.slice(0, index) };
}

/** Sets the owner and due date of the latest decision, which `index` must name. What is left out is removed. */
export async function assign(
  service: RecordService,
  actor: Actor,
  id: string,
  { index, owner, due = "" }: Pick<DecisionInput, "owner" | "due"> & { index: number },
): Promise<void> {
  await councilFor(service, actor, id, "decide");
  await change(service, id, (before) => {
    const decision = requireLatest(before, index);
    // A date that has passed may stay, so that an overdue decision can change hands.
    const dueOn = due.trim() === decision.dueOn ? decision.dueOn : readDate(due, "due");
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

function toAssignment(owner: Person | undefined, dueOn: string | null): Assignment {
  return { ...(owner && { owner }), ...(dueOn && { dueOn }) };
}

function validDecision(
  by: Person,
  { idempotencyKey: source, choice, ...typed }: DecisionInput,
): Decision {
  const other = printable(typed.other).trim();
  const reason = printable(typed.reason).trim();
  requireWithin(other, DECISION_CHARACTERS, "decision");
  requireWithin(reason, DECISION_CHARACTERS, "reason");
  const common = {
    by,
    source,
    reason,
    revisitOn: readDate(typed.revisit, "revisit"),
    ...toAssignment(typed.owner, readDate(typed.due ?? "", "due")),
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
