import { hasCard } from "../../council/flow/steps.ts";
import type { CouncilRecord } from "../../council/record/record.ts";
import { cardView } from "../card/card.ts";
import { costBlocks } from "../report/background.ts";
import { blockSections } from "../report/render/sections.ts";
import type { View } from "../view.ts";
import { forgottenView } from "./notices.ts";
import { statusView } from "./status.ts";

/** The card, or what stands in its place. */
export function currentView(record: CouncilRecord): Pick<View, "sections"> {
  if (record.forgotten)
    return { sections: [...forgottenView(record).sections, ...blockSections(costBlocks(record))] };
  return hasCard(record) ? cardView(record) : statusView(record);
}
