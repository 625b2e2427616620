import type { CharterDraft, Topic } from "./charter.ts";
import { type CouncilRecord, findTurn } from "./record.ts";
import {
  contextText,
  type Gathered,
  imageStepKey,
  isLookedUp,
  numbered,
  type NumberedSource,
  type Source,
  type SourceKind,
} from "./source.ts";
import type { Turn } from "./turn.ts";

/** What the seats are asked when people point at a thread and ask nothing. */
export const NO_QUESTION = "What should the team do about the matter that this thread discusses?";

/** The limit on a fact that a person adds to a council. */
export const FACT_CHARACTERS = 2_000;

/** What the seats are told. Facts are added only between phases, so a phase sees one topic. */
export function currentTopic(record: CouncilRecord): Topic {
  return {
    question: findFraming(record)?.question ?? record.charter.question,
    context: contextText(sourcesForSeats(record), record.charter.timeZone),
  };
}

/** Empty unless a person wrote it. Earlier releases did not say, and a model may have written a later council's. */
export function typedQuestion({ question, isQuestionTyped, parent }: CharterDraft): string {
  return (isQuestionTyped ?? !parent) ? question : "";
}

/** The turn in which a model reworded the question, for a guided council or an inversion. */
export function findFraming({
  turns,
}: CouncilRecord): Extract<Turn, { kind: "framing" }> | undefined {
  return turns.find((turn) => turn.kind === "framing");
}

/** What the seats read in place of a long context. Empty if there is none. */
export function contextSummary({ turns }: CouncilRecord): string {
  return turns.find((turn) => turn.kind === "summary")?.summary ?? "";
}

/** What the council was given, with the text that a model has written for each image. */
export function gatheredSources(record: CouncilRecord): Gathered {
  const unread = [...record.charter.unread];
  const sources = numbered(record.charter.sources).map((numberedSource) => {
    const { id: _id, ...source } = numberedSource;
    const turn = findTurn(record, imageStepKey(numberedSource) ?? "");
    if (turn?.kind === "failed") unread.push({ name: source.name, cause: "reading-failed" });
    return turn?.kind === "reading" ? { ...source, text: turn.text } : source;
  });
  return { sources, unread };
}

/** The sources that a council was given, then any summary, what it looked up, and the facts that people added. */
export function allSources(record: CouncilRecord): NumberedSource[] {
  const added = (kind: SourceKind, text: string): Source[] =>
    text ? [{ kind, name: "", link: null, text }] : [];
  return numbered([
    ...gatheredSources(record).sources,
    ...added("summary", contextSummary(record)),
    ...record.lookUps.flatMap(({ result }) => result?.sources ?? []),
    ...record.endedPauses.flatMap(({ fact }) => added("fact", fact)),
  ]);
}

/** A summary takes the place of all the sources before it, but for those that were looked up. */
export function sourcesForSeats(record: CouncilRecord): NumberedSource[] {
  const sources = allSources(record);
  const summaryAt = sources.findLastIndex(({ kind }) => kind === "summary");
  return sources.filter((source, index) => index >= summaryAt || isLookedUp(source));
}

/** The part of the topic that people wrote, which is all that may be quoted as theirs. */
export function peoplesWords(record: CouncilRecord): string[] {
  const written = allSources(record).filter(
    (it) => it.kind !== "summary" && it.kind !== "image" && !isLookedUp(it),
  );
  return [record.charter.question, ...written.map(({ text }) => text)];
}

/** The steps whose turns are part of the topic. */
export function topicSteps({ turns }: CouncilRecord): string[] {
  const context = turns.some(({ kind }) => kind === "summary") ? "summary" : "reading";
  return turns.filter(({ kind }) => kind === context || kind === "framing").map(({ step }) => step);
}
