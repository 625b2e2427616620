import type { Seat } from "../../engine/record/charter.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import { gatheredSources } from "../../engine/record/topic.ts";
import { type Presentation, presentCouncil } from "../presentation/presentation.ts";
import { readingLines, unreadText } from "../presentation/sources.ts";
import { campBlocks, cautionBlocks, firstAskedBlocks, summaryBlocks } from "./answers.ts";
import {
  caveatNotes,
  contextBlocks,
  gapNotes,
  legendBlocks,
  panelBlocks,
  questionBlocks,
  relatedBlocks,
  stageNotes,
} from "./background.ts";
import { type Block, list, paragraph } from "./blocks.ts";
import { movementBlocks, remainderBlocks, roundBlocks } from "./debate.ts";
import { lookUpBlocks, lookUpGaps } from "./look-ups.ts";
import { decisionBlocks, exchangeBlocks, viewBlocks } from "./people.ts";
import {
  adviceBlocks,
  agreedBlindBlocks,
  agreementBlocks,
  cruxBlocks,
  disputeBlocks,
  disputedLineBlocks,
  pathBlocks,
  refereePoints,
} from "./points.ts";
import { withoutContext, withQuotationsOnly } from "./without-context.ts";
import { inWords, phrase, t } from "../../words/words.ts";

/** How much of what the council read is shown. */
export type ContextShown = "whole" | "quoted" | "none";

const CONTEXT_NOTES = {
  quoted: phrase("Of the thread and its files, only the passages that the models quoted are here."),
  none: phrase("The thread is left out. The models' words may still quote it."),
};

export interface ReportOptions {
  context?: ContextShown;
  isForOutsiders?: boolean;
}

/**
 * All that there is to tell of one council, worded once. The full record, the briefing and the
 * Markdown exports only choose among its pieces, and put them in order.
 */
export type Report = ReturnType<typeof buildReport>;

export function buildReport(
  whole: CouncilRecord,
  { context = "whole", isForOutsiders = false }: ReportOptions = {},
) {
  const record =
    context === "whole"
      ? whole
      : (context === "quoted" ? withQuotationsOnly : withoutContext)(whole);
  const shown = presentationFor(record, isForOutsiders);
  const { map } = shown.verdict;
  const { unread } = gatheredSources(whole);
  const seatBlocks = isForOutsiders ? remainderBlocks : roundBlocks;
  return {
    shown,
    summary: summaryBlocks(shown),
    camps: campBlocks(shown),
    firstAsked: firstAskedBlocks(shown),
    cautions: cautionBlocks(shown),

    crux: cruxBlocks(shown),
    advice: adviceBlocks(shown),
    agreements: agreementBlocks(shown),
    agreedBlind: agreedBlindBlocks(shown),
    disputes: disputeBlocks(shown),
    disputedLines: disputedLineBlocks(shown),
    paths: pathBlocks(shown),
    risks: refereePoints(shown, t("A risk, in the referee's words"), map?.risks),
    unknowns: refereePoints(shown, t("An open question, in the referee's words"), map?.unknowns),

    seat: (seat: Seat): Block[] => seatBlocks(shown, seat),
    movement: movementBlocks(shown),

    decisions: decisionBlocks(shown),
    views: viewBlocks(shown),
    exchanges: exchangeBlocks(shown),

    question: questionBlocks(shown),
    context: context === "whole" ? contextBlocks(shown) : [],
    read: [
      ...paragraph(context !== "whole" && inWords(CONTEXT_NOTES[context])),
      ...list([...readingLines(record, Infinity), ...record.charter.remarks.map(inWords)]),
    ],
    // A file's name is part of the thread, but that something went unread is not.
    unread:
      context !== "none" || unread.length === 0
        ? unread.map(unreadText)
        : [
            t("{count, plural, one {# item} other {# items}} of the thread", {
              count: unread.length,
            }),
          ],
    lookUps: context === "none" ? [] : lookUpBlocks(shown),
    legend: legendBlocks(shown),
    related: relatedBlocks(shown),
    panel: panelBlocks(shown),
    stage: stageNotes(shown),
    gaps: [...gapNotes(shown), ...lookUpGaps(shown)],
    caveats: caveatNotes(shown),
  };
}

function presentationFor(record: CouncilRecord, isForOutsiders: boolean): Presentation {
  const shown = presentCouncil(record);
  const { models } = shown.wording;
  const wording = isForOutsiders
    ? { ...shown.wording, names: models, credits: models }
    : shown.wording;
  return { ...shown, wording, isForOutsiders };
}
