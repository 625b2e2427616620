// What is agreed and disputed, and the referee's map. Its prose is always labelled as its own.
import { decisionInForce, latestRuling } from "../../engine/record/record.ts";
import type { Point } from "../../debate/verdict/checked-map.ts";
import { findDecidedChoice, letteredPaths } from "../../debate/verdict/choices.ts";
import { howSeatsConverged } from "../../debate/verdict/verdict.ts";
import { capitalise } from "../../text/text.ts";
import { plainWords } from "../presentation/answer-lines.ts";
import type { Presentation } from "../presentation/presentation.ts";
import { type Block, group, labelled, paragraph } from "./blocks.ts";
import { evidenceBlocks } from "./statements.ts";

export function refereePoints(shown: Presentation, label: string, points: Point[] = []): Block[] {
  return points.flatMap(({ text, cites }) => [
    ...labelled(label, text),
    ...evidenceBlocks(shown, cites),
  ]);
}

export function cruxBlocks({ record, verdict }: Presentation): Block[] {
  const remarks = (verdict.map && latestRuling(record)?.map?.remarks) ?? [];
  return [
    ...labelled("What it turns on, in the referee's words", verdict.map?.crux),
    ...group(
      "The referee's prose, which cites nothing and is unchecked",
      remarks.map((it) => paragraph(it)),
      "referee",
    ),
  ];
}

export function adviceBlocks(shown: Presentation): Block[] {
  const lean = shown.verdict.map?.lean;
  if (!lean) return [];
  return [
    ...labelled("The referee's advice, which is not the decision", lean.text),
    ...labelled("Unless, says the referee", lean.unless),
    ...evidenceBlocks(shown, lean.cites),
  ];
}

export function agreementBlocks(shown: Presentation): Block[] {
  const { verdict, wording, isForOutsiders } = shown;
  return [
    ...verdict.agreements.flatMap(({ line, cites, seats }) => {
      const who = wording.names(seats);
      const evidence = evidenceBlocks(shown, [line, ...cites.filter(({ id }) => id !== line.id)]);
      return isForOutsiders
        ? [...labelled(`${who} agree`, plainWords(line)), ...evidence]
        : group(`${capitalise(line.standing)}: ${who}`, [evidence]);
    }),
    ...verdict.commonGround.flatMap(({ text, cites }) =>
      group(
        "Common ground, in the referee's reading",
        [paragraph(text), evidenceBlocks(shown, cites)],
        "referee",
      ),
    ),
  ];
}

export function agreedBlindBlocks({ record, verdict }: Presentation): Block[] {
  const isOneChoice = howSeatsConverged(record) === "agreed blind";
  const hasBlindLine = verdict.agreements.some(({ line }) => line.standing === "agreed blind");
  return group("What “agreed blind” means", [
    paragraph(isOneChoice && "The bottom line was agreed blind."),
    paragraph(
      (isOneChoice || hasBlindLine) &&
        "That label rests on the seats' own say-so: on reading the other first answers, they said that their own had made the same point. Each seat's page has its words.",
    ),
  ]);
}

export function disputeBlocks(shown: Presentation): Block[] {
  return (shown.verdict.map?.disputes ?? []).flatMap(({ point, stakes, resolver, sides }) =>
    group(
      `Dispute, in the referee's words: ${point}`,
      [
        labelled("At stake", stakes),
        sides.flatMap(({ text, seats, assumption, cites }) => [
          ...labelled(`The side of ${shown.wording.names(seats)}`, text),
          ...labelled("Assumes", assumption),
          ...evidenceBlocks(shown, cites),
        ]),
        labelled("To settle it", resolver),
      ],
      "referee",
    ),
  );
}

export function disputedLineBlocks(shown: Presentation): Block[] {
  return shown.verdict.disputedLines.flatMap(({ line, notes, critics }) =>
    group(`Claim ${line.id}, disputed by ${shown.wording.names(critics)}`, [
      evidenceBlocks(shown, [line, ...notes]),
    ]),
  );
}

/** The referee's paths. Without them, the camps' answers are the options. */
export function pathBlocks(shown: Presentation): Block[] {
  const { record, verdict } = shown;
  const decision = decisionInForce(record);
  const chosen = decision && findDecidedChoice(decision, verdict)?.path?.letter;
  return (verdict.map?.paths.length ? letteredPaths(verdict) : []).flatMap(
    ({ letter, name, when, cites }) =>
      group(
        `Option ${letter}, in the referee's words: ${name}`,
        [
          paragraph(letter === chosen && "✓ Chosen", "strong"),
          labelled("When", when),
          evidenceBlocks(shown, cites),
        ],
        "referee",
      ),
  );
}
