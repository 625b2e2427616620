// Every query, with what it found and when.
import { listLookUps } from "../../engine/look-ups.ts";
import { type NumberedSource, sourceName } from "../../engine/record/source.ts";
import { allSources } from "../../engine/record/topic.ts";
import { isoTime } from "../../text/dates.ts";
import { t } from "../../words/words.ts";
import { failedLookUps, lookUpText } from "../presentation/look-ups.ts";
import type { Presentation } from "../presentation/presentation.ts";
import { safeLink } from "../presentation/sources.ts";
import { type Block, linked, paragraph, quoted } from "./blocks.ts";

/** A problem may tell an admin what to set, so outsiders learn only that there was one. */
export function lookUpBlocks({ record, isForOutsiders }: Presentation): Block[] {
  const sources = allSources(record);
  return listLookUps(record).flatMap((it) => [
    ...paragraph(lookUpText(isForOutsiders ? { ...it, problem: null } : it), "strong"),
    ...sources.filter(({ id }) => it.sources.includes(id)).flatMap(sourceBlocks),
  ]);
}

/** The warning names no query, so that it can stay where the thread is left out. */
export function lookUpGaps({ record }: Presentation): string[] {
  const count = failedLookUps(record).length;
  if (count === 0) return [];
  return [
    t(
      "{count, plural, one {# look-up failed or was refused.} other {# look-ups failed or were refused.}}",
      { count },
    ),
  ];
}

function sourceBlocks(source: NumberedSource): Block[] {
  const { id, link, readAt, text } = source;
  const name = `${sourceName(source)} [${id}]`;
  const time = readAt && isoTime(readAt).slice(0, 16).replace("T", " ");
  const lead = time ? t("{source}, read at {time} UTC", { source: name, time }) : name;
  return [...linked(lead, safeLink(link)), ...quoted(text)];
}
