import type { OutcomeReview } from "../../council/record/decision.ts";
import { DECISION_CHARACTERS } from "../../council/record/decisions.ts";
import type { CouncilRecord, Event } from "../../council/record/record.ts";
import { Refusal } from "../../lib/errors.ts";
import { printable } from "../../text/text.ts";
import { councilFor } from "../access.ts";
import type { Actor } from "../actor.ts";
import { requireWithin } from "../limits.ts";
import { maskSecrets } from "../secrets.ts";
import type { RecordService } from "../service.ts";

/** Records how a decision turned out. A later opinion is added beside an earlier one. */
export async function reviewOutcome(
  service: RecordService,
  actor: Actor,
  id: string,
  { idempotencyKey, ...given }: Omit<OutcomeReview, "by" | "source"> & { idempotencyKey: string },
): Promise<CouncilRecord> {
  await councilFor(service, actor, id, "decide");
  const note = await maskSecrets(printable(given.note).trim());
  const hindsight = { ...given, by: actor.person, source: idempotencyKey, note };
  requireWithin(hindsight.note, DECISION_CHARACTERS, "The note", "Shorten it.");
  const { record } = await service.store.councils.update(id, ({ decisions, outcomeReviews }) => {
    const kind = decisions[hindsight.decision]?.kind;
    if (!kind || kind === "not-yet")
      throw new Refusal(`Council ${id} has no decision to look back on. Record one first.`);
    const isRepeat = outcomeReviews.some(({ source }) => source === hindsight.source);
    const events: Event[] = isRepeat ? [] : [{ type: "reviewed", hindsight }];
    return { events };
  });
  await service.advance(record);
  return record;
}
