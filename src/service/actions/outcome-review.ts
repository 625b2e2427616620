import type { OutcomeReview } from "../../council/record/decision.ts";
import { DECISION_CHARACTERS } from "../../council/record/decisions.ts";
import type { CouncilRecord } from "../../council/record/record.ts";
import { Refusal } from "../../lib/errors.ts";
import { councilFor } from "../access.ts";
import type { Actor } from "../actor.ts";
import { change } from "../change.ts";
import { requireWithin } from "../limits.ts";
import { cleanText } from "../secrets.ts";
import type { RecordService } from "../service.ts";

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
  requireWithin(note, DECISION_CHARACTERS, "The note", "Shorten it.");
  return change(service, id, ({ decisions, outcomeReviews }) => {
    const kind = decisions[review.decision]?.kind;
    if (!kind || kind === "not-yet")
      throw new Refusal(`Council ${id} has no decision to look back on. Record one first.`);
    const isRepeat = outcomeReviews.some(({ source }) => source === review.source);
    return isRepeat ? [] : [{ type: "reviewed", hindsight: review }];
  });
}
