import type { Topic } from "../record/charter.ts";
import type { CouncilRecord } from "../record/record.ts";
import { contextOf, numbered } from "../record/source.ts";
import { gatheredOf, NO_QUESTION, topicOf } from "../record/topic.ts";
import { verdictOf } from "./verdict.ts";
import { askingPartOf, hasSubject, workingTitleOf } from "./working-title.ts";

/** What a council is called wherever people see it. People are in it by label. */
export function titleOf(record: CouncilRecord): string {
  if (record.forgotten) return "";
  return (
    askingPartOf(topicOf(record).question) ??
    (verdictOf(record).title || workingTitleOf(record.charter))
  );
}

/** What a council is found and compared by: its whole question, if that names a subject. */
export function subjectOf(record: CouncilRecord): string {
  const { question } = record.charter;
  return hasSubject(question) ? question : titleOf(record);
}

/** The question and the context as people gave them. The question is empty if they asked none. */
export function askedOf(record: CouncilRecord): Topic {
  const { question } = record.charter;
  const context = contextOf(numbered(gatheredOf(record).sources), record.charter.timeZone);
  return {
    question: question === NO_QUESTION ? "" : question,
    // An older follow-up quotes its parent's question.
    context: context.replaceAll(NO_QUESTION, "(none was asked)"),
  };
}

/** The question in a model's words, or empty if no model changed it. */
export function rewordingOf(record: CouncilRecord): string {
  const { question } = topicOf(record);
  return question === record.charter.question ? "" : question;
}
