import { type CouncilRecord, type Event, type OutcomeReview } from "../../council/record/record.ts";
import { printable } from "../../text/text.ts";
import { Refusal } from "../../lib/errors.ts";
import { DECISION_CHARACTERS } from "../../views/forms/decision.ts";
import { requireWithin } from "../limits.ts";
import { maskSecrets } from "../secrets.ts";
import type { Service } from "../service.ts";

/** Records how a decision turned out. A later opinion is added beside an earlier one. */
export async function review(
  service: Pick<Service, "store" | "advance">,
  id: string,
  given: OutcomeReview,
): Promise<CouncilRecord> {
  const hindsight = { ...given, note: await maskSecrets(printable(given.note).trim()) };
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
