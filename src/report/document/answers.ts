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
import { decisionHeading } from "../wording.ts";
import { type Block, group, labelled, list, paragraph, quoted } from "./blocks.ts";
import { attributed, citationBlocks } from "./statements.ts";

/** What the bottom lines may take between them, so that every side fits a phone's first screen. */
const SIDES_CHARACTERS = 360;

/** All that a reader who stops at the first screen must learn. */
export function summaryBlocks(shown: Presentation): Block[] {
  const { record, verdict, wording, camps } = shown;
  const decision = decisionInForce(record);
  const choice = decision && clip(wording.choice(decision), BOTTOM_LINE_CHARACTERS);
  const decided = decision ? labelled(decisionHeading(decision), choice) : [];
  const title =
    hasCard(record) && (verdict.best || camps.length === 0)
      ? headline(shown)
      : headline(shown, stateText(shown));
  const sides = camps.map((camp) => {
    const words = clip(wording.say(camp.position.bottomLine), SIDES_CHARACTERS / camps.length);
    return `${campStance(shown, camp)}: “${words}”`;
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
  if (!hasCard(record)) return record.stop ? "Stopped" : isSealed(record) ? "Sealed" : "Unfinished";
  return verdict.outcome === "split" ? "The models are split" : "Not compared";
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
    const author = wording.credits([answer.seat]);
    return group(
      isForOutsiders ? plainHeading(shown, camp) : campHeading(shown, camp),
      [
        isSummarised ? [] : paragraph(wording.say(position.bottomLine), "strong"),
        paragraph(camp.carried && `Carried from round ${position.round}.`, "quiet"),
        isSummarised
          ? []
          : paragraph(`${author} wrote this. ${checkedSentence(shown, answer)}`, "quiet"),
        answerBlocks(shown, answer),
        (isBest ? verdict.additions : []).flatMap(({ seat, text }) =>
          quoted(text, `${wording.credits([seat])} adds`),
        ),
        otherWordings.flatMap(({ seat, bottomLine }) =>
          quoted(bottomLine, `${wording.names([seat])} put it this way`),
        ),
        objections.flatMap(({ seat, text }) =>
          quoted(text, `${wording.names([seat])}'s main objection`),
        ),
      ],
      relation === "dissent" ? "dissent" : undefined,
    );
  });
}

function plainHeading({ wording }: Presentation, { seats, relation }: ShownCamp): string {
  return `${relation === "dissent" ? "Dissent from" : "The answer of"} ${wording.names(seats)}`;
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
    risk: "Risks",
    "pre-mortem": "If this fails",
    assumption: "What the models assumed",
    unknown: "What they did not know",
    "would change its mind": "What would change their minds",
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
  return group("As first asked", [
    paragraph(question !== NO_QUESTION && wording.say(question)),
    camps.flatMap(({ who, position, leanedTo }) =>
      quoted(position, leanedTo ? `${who}, whom the referee preferred` : who),
    ),
    paragraph(
      "This council asks it from the other side. If the two differ, the wording or chance steered the answer.",
      "quiet",
    ),
  ]);
}
