import { hasCard } from "../engine/steps.ts";
import type { CouncilRecord, Slot } from "../engine/record/record.ts";
import { cardView, threadCardView } from "../report/card/card.ts";
import { listExchanges } from "../report/presentation/exchanges.ts";
import type { Fits, View } from "../view/view.ts";
import { answerView } from "./answer.ts";
import { decisionPosts } from "./decision-posts.ts";
import { statusView } from "./status.ts";
import { costBlocks } from "../report/document/background.ts";
import { blockSections } from "../report/render/sections.ts";
import { forgottenView } from "./notices.ts";

/** A council's lasting posts as they should now stand. The card is first: people are waiting for it. */
export function councilPosts(
  record: CouncilRecord,
  fits: Fits,
  now: number,
  followed: CouncilRecord[],
  { isCardCurrent = false } = {},
): [Slot, View][] {
  const card: [Slot, View][] =
    hasCard(record) && !isCardCurrent ? [["card", threadCardView(record, fits)]] : [];
  const answers = listExchanges(record).flatMap((it, index): [Slot, View][] =>
    // An answer never changes, so one that has been posted is left alone.
    (it.response ?? it.failure) && record.posts[`answer${index}`]?.state !== "posted"
      ? [[`answer${index}`, answerView(record, it, fits)]]
      : [],
  );
  return [
    ...card,
    ...answers,
    ["status", statusView(record)],
    ...decisionPosts(record, now, followed),
  ];
}

/** The card, or what stands in its place. */
export function currentView(record: CouncilRecord): Pick<View, "sections"> {
  if (record.forgotten)
    return { sections: [...forgottenView(record).sections, ...blockSections(costBlocks(record))] };
  return hasCard(record) ? cardView(record) : statusView(record);
}
