import { type ParentResult, seatNames } from "../record/charter.ts";
import type { CouncilRecord } from "../record/record.ts";
import { councilTitle } from "./title.ts";
import { computeVerdict } from "./verdict.ts";

/** How a council came out, for its inversion or its redo to keep. The camp leaned to comes first. */
export function resultAsParent(record: CouncilRecord): ParentResult {
  const camps = computeVerdict(record).camps.map(({ seats, position, relation }) => ({
    who: seatNames(record.charter, seats),
    position: position.bottomLine,
    leanedTo: relation === "leaned-to",
  }));
  return {
    question: councilTitle(record),
    camps: camps.toSorted((a, b) => Number(b.leanedTo) - Number(a.leanedTo)),
  };
}
