import type { Seat } from "./charter.ts";
import type { Model } from "./model.ts";
import type { CouncilRecord } from "./record.ts";

/** The model that played a seat, or the referee's if `seat` is null. It may be a stand-in. */
export function playedBy({ turns, charter }: CouncilRecord, seat: Seat | null): Model {
  const last = turns.findLast((it) =>
    seat ? it.seat === seat.id && it.kind !== "failed" : it.kind === "ruling",
  );
  return last?.model ?? seat?.model ?? charter.referee;
}
