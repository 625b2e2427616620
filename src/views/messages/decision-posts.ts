import type { CouncilRecord, Slot } from "../../council/record/record.ts";
import { revisitSlot, revisitsOf } from "../../council/record/revisit.ts";
import type { View } from "../view.ts";
import { revisitView } from "./revisit.ts";

/** The posts that follow from decisions, or from the lack of one. */
export function decisionPostsOf(record: CouncilRecord, now: number): [Slot, View][] {
  return revisitsOf(record, now).map((index) => [revisitSlot(index), revisitView(record, index)]);
}
