import { type ParentResult, seatNames } from "../record/charter.ts";
import type { CouncilRecord } from "../record/record.ts";
import { titleOf } from "./title.ts";
import { verdictOf } from "./verdict.ts";

/** How a council came out, for its inversion or its redo to keep. The camp leaned to comes first. */
export function resultOf(record: CouncilRecord): ParentResult {
  const camps = verdictOf(record).camps.map(({ seats, position, relation }) => ({
    who: seatNames(record.charter, seats),
    position: position.bottomLine,
    leanedTo: relation === "leaned-to",
  }));
  return {
    question: titleOf(record),
    camps: camps.toSorted((a, b) => Number(b.leanedTo) - Number(a.leanedTo)),
  };
}
