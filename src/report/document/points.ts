// What is agreed and disputed, and the referee's map. Its prose is always labelled as its own.
import { decisionInForce, latestRuling } from "../../engine/record/record.ts";
import type { Point } from "../../debate/verdict/checked-map.ts";
import { findDecidedChoice, letteredPaths } from "../../debate/verdict/choices.ts";
import { howSeatsConverged } from "../../debate/verdict/verdict.ts";
import { plainWords } from "../presentation/answer-lines.ts";
import type { Presentation } from "../presentation/presentation.ts";
import { type Block, group, labelled, paragraph } from "./blocks.ts";
import { evidenceBlocks } from "./statements.ts";
import { t } from "../../words/words.ts";

export function refereePoints(shown: Presentation, label: string, points: Point[] = []): Block[] {
  return points.flatMap(({ text, cites }) => [
    ...labelled(label, text),
    ...evidenceBlocks(shown, cites),
  ]);
}

export function cruxBlocks({ record, verdict }: Presentation): Block[] {
  const remarks = (verdict.map && latestRuling(record)?.map?.remarks) ?? [];
  return [
    ...labelled(t("What it turns on, in the referee's words"), verdict.map?.crux),
    ...group(
      t("The referee's prose, which cites nothing and is unchecked"),
      remarks.map((it) => paragraph(it)),
      "referee",
    ),
  ];
}

export function adviceBlocks(shown: Presentation): Block[] {
  const lean = shown.verdict.map?.lean;
  if (!lean) return [];
  return [
    ...labelled(t("The referee's advice, which is not the decision"), lean.text),
    ...labelled(t("Unless, says the referee"), lean.unless),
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
        ? [...labelled(t("{who} agree", { who }), plainWords(line)), ...evidence]
        : group(
            line.standing === "agreed blind"
              ? t("Agreed blind: {who}", { who })
              : t("Agreed after reading: {who}", { who }),
            [evidence],
          );
    }),
    ...verdict.commonGround.flatMap(({ text, cites }) =>
      group(
        t("Common ground, in the referee's reading"),
        [paragraph(text), evidenceBlocks(shown, cites)],
        "referee",
      ),
    ),
  ];
}

export function agreedBlindBlocks({ record, verdict }: Presentation): Block[] {
  const isOneChoice = howSeatsConverged(record) === "agreed blind";
  const hasBlindLine = verdict.agreements.some(({ line }) => line.standing === "agreed blind");
  return group(t("What “agreed blind” means"), [
    paragraph(isOneChoice && t("The bottom line was agreed blind.")),
    paragraph(
      (isOneChoice || hasBlindLine) &&
        t(
          "That label rests on the seats' own say-so: on reading the other first answers, they said that their own had made the same point. Each seat's page has its words.",
        ),
    ),
  ]);
}

export function disputeBlocks(shown: Presentation): Block[] {
  return (shown.verdict.map?.disputes ?? []).flatMap(({ point, stakes, resolver, sides }) =>
    group(
      t("Dispute, in the referee's words: {point}", { point }),
      [
        labelled(t("At stake"), stakes),
        sides.flatMap(({ text, seats, assumption, cites }) => [
          ...labelled(t("The side of {who}", { who: shown.wording.names(seats) }), text),
          ...labelled(t("Assumes"), assumption),
          ...evidenceBlocks(shown, cites),
        ]),
        labelled(t("To settle it"), resolver),
      ],
      "referee",
    ),
  );
}

export function disputedLineBlocks(shown: Presentation): Block[] {
  return shown.verdict.disputedLines.flatMap(({ line, notes, critics }) =>
    group(t("Claim {id}, disputed by {who}", { id: line.id, who: shown.wording.names(critics) }), [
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
        t("Option {letter}, in the referee's words: {name}", { letter, name }),
        [
          paragraph(letter === chosen && t("✓ Chosen"), "strong"),
          labelled(t("When"), when),
          evidenceBlocks(shown, cites),
        ],
        "referee",
      ),
  );
}
