import type { Charter, Topic } from "../../engine/record/charter.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import { contextText, numbered } from "../../engine/record/source.ts";
import { gatheredSources, NO_QUESTION, currentTopic } from "../../engine/record/topic.ts";
import { computeVerdict } from "./verdict.ts";
import { askingPart, hasSubject, workingTitle } from "./working-title.ts";

/** What a council is called wherever people see it. People are in it by label. */
export function councilTitle(record: CouncilRecord): string {
  if (record.forgotten) return "";
  return (
    record.charter.title ??
    askingPart(currentTopic(record).question) ??
    loneWord(record.charter) ??
    (computeVerdict(record).title || workingTitle(record.charter))
  );
}

/** A question such as "Kafka?" is its own subject when there is no thread for it to be about. */
function loneWord({ question, sources }: Charter): string | null {
  const isAlone = question !== NO_QUESTION && sources.every(({ kind }) => kind === "note");
  return isAlone && !hasSubject(question) ? workingTitle({ question, sources }) : null;
}

/** What a council is found and compared by: its whole question, if that names a subject. */
export function councilSubject(record: CouncilRecord): string {
  const { question } = record.charter;
  return hasSubject(question) ? question : councilTitle(record);
}

/** The question and the context as people gave them. The question is empty if they asked none. */
export function topicAsAsked(record: CouncilRecord): Topic {
  const { question } = record.charter;
  const context = contextText(numbered(gatheredSources(record).sources), record.charter.timeZone);
  return {
    question: question === NO_QUESTION ? "" : question,
    // An older follow-up quotes its parent's question.
    context: context.replaceAll(NO_QUESTION, "(none was asked)"),
  };
}

/** The question in a model's words, or empty if no model changed it. */
export function rewordedQuestion(record: CouncilRecord): string {
  const { question } = currentTopic(record);
  return question === record.charter.question ? "" : question;
}
