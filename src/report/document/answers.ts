// What the council came to: who is on which side, and each side's whole answer.
import { isSameWording } from "../../debate/positions.ts";
import type { SeatAnswer } from "../../debate/answers.ts";
import { isSealed } from "../../engine/seal.ts";
import { hasCard } from "../../engine/steps.ts";
import { decisionInForce } from "../../engine/record/record.ts";
import { NO_QUESTION, allSources } from "../../engine/record/topic.ts";
import { clip } from "../../text/text.ts";
import { answerSections } from "../presentation/answer-lines.ts";
import type { ShownCamp } from "../presentation/camps.ts";
import {
  BOTTOM_LINE_CHARACTERS,
  campStance,
  checkedSentence,
  headline,
  otherCamps,
  summaryLine,
} from "../presentation/headline.ts";
import { campHeading, type Presentation } from "../presentation/presentation.ts";
import type { Citation } from "../presentation/sources.ts";
import { closureHeading, decisionHeading, inQuotes } from "../wording.ts";
import { type Block, group, labelled, list, paragraph, quoted } from "./blocks.ts";
import { attributed, citationBlocks } from "./statements.ts";
import { t } from "../../words/words.ts";

/** What the bottom lines may take between them, so that every side fits a phone's first screen. */
const SIDES_CHARACTERS = 360;

/** All that a reader who stops at the first screen must learn. */
export function summaryBlocks(shown: Presentation): Block[] {
  const { record, verdict, wording, camps } = shown;
  const decision = decisionInForce(record);
  const choice = decision && clip(wording.choice(decision), BOTTOM_LINE_CHARACTERS);
  const decided = decision
    ? labelled(decisionHeading(decision), choice)
    : paragraph(record.closed && closureHeading(record.closed));
  const title =
    hasCard(record) && (verdict.best || camps.length === 0)
      ? headline(shown)
      : headline(shown, stateText(shown));
  const sides = camps.map((camp) => {
    const words = clip(wording.say(camp.position.bottomLine), SIDES_CHARACTERS / camps.length);
    return campStance(shown, camp, inQuotes(words));
  });
  return [
    ...paragraph(title, "headline"),
    ...(hasSummaryLine(shown) ? paragraph(summaryLine(shown)) : list(sides)),
    ...decided,
  ];
}

/** The card's sentence suits one answer and one dissent. More sides are easier to read as a list. */
function hasSummaryLine(shown: Presentation): boolean {
  return hasCard(shown.record) && shown.verdict.best !== null && otherCamps(shown).length < 2;
}

function stateText({ record, verdict }: Presentation): string {
  if (hasCard(record))
    return verdict.outcome === "split" ? t("The models are split") : t("Not compared");
  if (record.stop) return t("Stopped");
  return isSealed(record) ? t("Sealed") : t("Unfinished");
}

/** Every camp, whatever the referee wrote. The dissent is last. */
export function campBlocks(shown: Presentation): Block[] {
  const { verdict, wording, isForOutsiders } = shown;
  return shown.camps.flatMap((camp) => {
    const { answer, position, positions, objections, relation } = camp;
    const isBest = answer === verdict.best;
    const isSummarised = isForOutsiders && isBest && hasSummaryLine(shown);
    const otherWordings = positions.filter(
      ({ bottomLine }) => !isSameWording(bottomLine, position.bottomLine),
    );
    const byline = t("{who} wrote this.", { who: wording.credits([answer.seat]) });
    return group(
      isForOutsiders ? plainHeading(shown, camp) : campHeading(shown, camp),
      [
        isSummarised ? [] : paragraph(wording.say(position.bottomLine), "strong"),
        paragraph(
          camp.carried && t("Carried from round {round}.", { round: position.round }),
          "quiet",
        ),
        isSummarised ? [] : paragraph(`${byline} ${checkedSentence(shown, answer)}`, "quiet"),
        answerBlocks(shown, answer),
        (isBest ? verdict.additions : []).flatMap(({ seat, text }) =>
          quoted(text, t("{who} adds", { who: wording.credits([seat]) })),
        ),
        otherWordings.flatMap(({ seat, bottomLine }) =>
          quoted(bottomLine, t("{who} put it this way", { who: wording.names([seat]) })),
        ),
        objections.flatMap(({ seat, text }) =>
          quoted(text, t("{who}''s main objection", { who: wording.names([seat]) })),
        ),
      ],
      relation === "dissent" ? "dissent" : undefined,
    );
  });
}

function plainHeading({ wording }: Presentation, { seats, relation }: ShownCamp): string {
  const who = wording.names(seats);
  return relation === "dissent"
    ? t("Dissent from {who}", { who })
    : t("The answer of {who}", { who });
}

/** A whole answer, then each quotation that none of its lines points to, such as a false one. */
export function answerBlocks(shown: Presentation, answer: SeatAnswer): Block[] {
  const sections = answerSections(shown, answer);
  const cites = sections
    .flatMap(({ lines }) => lines)
    .flatMap(({ spans = [] }) => spans.flatMap(({ cite }) => cite ?? []));
  const sources = allSources(shown.record);
  const all = answer.evidence.map((it) => ({
    ...it,
    from: sources.find(({ id }) => id === it.source),
  }));
  const isCited = ({ source, quote }: Citation): boolean =>
    cites.some((cite) => cite.source === source && cite.quotes.includes(quote));
  return [
    { kind: "answer", sections, citations: all.filter(isCited) },
    ...citationBlocks(all.filter((it) => !isCited(it))),
  ];
}

/** What the seats said might go wrong, whether or not the referee took it up. */
export function cautionBlocks(shown: Presentation): Block[] {
  const headings = {
    risk: t("Risks"),
    "pre-mortem": t("If this fails"),
    assumption: t("What the models assumed"),
    unknown: t("What they did not know"),
    "would change its mind": t("What would change their minds"),
  };
  return Object.entries(headings).flatMap(([kind, heading]) =>
    group(
      heading,
      shown.verdict.statements.filter((it) => it.kind === kind).map((it) => attributed(shown, it)),
    ),
  );
}

/** An inversion stands beside its parent, whose words are in that council's record. */
export function firstAskedBlocks({ record, wording }: Presentation): Block[] {
  const { parent } = record.charter;
  if (parent?.relation !== "inversion") return [];
  const { question, camps } = parent.upshot;
  return group(t("As first asked"), [
    paragraph(question !== NO_QUESTION && wording.say(question)),
    camps.flatMap(({ who, position, leanedTo }) =>
      quoted(position, leanedTo ? t("{who}, whom the referee preferred", { who }) : who),
    ),
    paragraph(
      t(
        "This council asks it from the other side. If the two differ, the wording or chance steered the answer.",
      ),
      "quiet",
    ),
  ]);
}
