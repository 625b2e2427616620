import { hasCard } from "../../council/flow/steps.ts";
import type { CouncilRecord, Slot } from "../../council/record/record.ts";
import { threadCardView } from "../card/card.ts";
import { listExchanges } from "../presentation/exchanges.ts";
import type { Fits, View } from "../view.ts";
import { answerView } from "./answer.ts";
import { decisionPosts } from "./decision-posts.ts";
import { statusView } from "./status.ts";

/** A council's lasting posts as they should now stand. The card is first: people are waiting for it. */
export function councilPosts(
  record: CouncilRecord,
  fits: Fits,
  now: number,
  followed: CouncilRecord[],
): [Slot, View][] {
  const card: [Slot, View][] = hasCard(record) ? [["card", threadCardView(record, fits)]] : [];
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
