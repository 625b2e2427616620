// What a council hands on to a follow-up, an inversion or a redo.
import { anonymiser } from "./prompts/anonymise.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import { type Gathered, isLookedUp } from "../engine/record/source.ts";
import {
  currentTopic,
  gatheredSources,
  sourcesForSeats,
  typedQuestion,
} from "../engine/record/topic.ts";
import { councilTitle } from "./verdict/title.ts";
import { hasSubject } from "./verdict/working-title.ts";
import { type ParentResult, seatNames } from "../engine/record/charter.ts";
import { computeVerdict, type Verdict } from "./verdict/verdict.ts";
import { inEnglish, t } from "../words/words.ts";

/** Something that a follow-up can be about. */
export interface OpenDispute {
  point: string;
  sides: { view: string; assumption: string }[];
}

/** The referee's disputes; failing those, the lines that critics disputed. */
export function openDisputes({ map, disputedLines }: Verdict): OpenDispute[] {
  if (map?.disputes.length) {
    return map.disputes.map(({ point, sides }) => ({
      point,
      sides: sides.map(({ text, assumption }) => ({ view: text, assumption })),
    }));
  }
  return disputedLines.map(({ line, notes }) => ({
    point: `Is this true? ${line.text}`,
    sides: [line, ...notes].map(({ text }) => ({ view: text, assumption: "" })),
  }));
}

/** The parent's context and the sides of one dispute. Who took them, and the lean, stay out. */
export function followUpContext(
  record: CouncilRecord,
  dispute?: OpenDispute,
): Gathered & { point: string | undefined } {
  const parent = currentTopic(record);
  const { sources, unread } = withoutLookedUp(inheritedSources(record));
  const anonymise = anonymiser(record);
  const sides = (dispute?.sides ?? []).map(
    ({ view, assumption }) =>
      `Side: ${anonymise(view)}${assumption && ` It assumes: ${anonymise(assumption)}`}`,
  );
  const background = [
    `This narrows an earlier question: ${hasSubject(parent.question) ? parent.question : anonymise(councilTitle(record))}`,
    ...(dispute ? [`The point in dispute: ${anonymise(dispute.point)}`, ...sides] : []),
  ];
  return {
    point: dispute && anonymise(dispute.point),
    sources: [
      ...sources,
      {
        kind: "background",
        name: "",
        link: null,
        text: background.join("\n"),
        typed: typedQuestion(record.charter),
      },
    ],
    unread,
  };
}

export function followUpQuestion(words: string, point: string | undefined): string {
  if (/[?？]/.test(words)) return words;
  return point ?? t("What should we do about {subject}?", { subject: words });
}

/** What a council's seats read and could not read, for a later council on the same topic. */
export function inheritedSources(record: CouncilRecord): Gathered {
  const sources = sourcesForSeats(record)
    .filter(({ text }) => text)
    .map(({ id: _id, ...source }) => source);
  return { sources, unread: gatheredSources(record).unread };
}

/** A redo and a follow-up look again. */
export function withoutLookedUp({ sources, unread }: Gathered): Gathered {
  return { sources: sources.filter((it) => !isLookedUp(it)), unread };
}

/** How a council came out, for its inversion or its redo to keep. The camp leaned to comes first. */
export function resultAsParent(record: CouncilRecord): ParentResult {
  const camps = computeVerdict(record).camps.map(({ seats, position, relation }) => ({
    who: inEnglish(() => seatNames(record.charter, seats)),
    position: position.bottomLine,
    leanedTo: relation === "leaned-to",
  }));
  return {
    question: councilTitle(record),
    camps: camps.toSorted((a, b) => Number(b.leanedTo) - Number(a.leanedTo)),
  };
}
