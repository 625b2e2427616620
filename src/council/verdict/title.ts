import { clip, oneLine, sentencesOf } from "../../text/text.ts";
import type { CouncilRecord } from "../record/record.ts";
import { NO_QUESTION, topicOf } from "../record/topic.ts";
import { verdictOf } from "./verdict.ts";

const TITLE_CHARACTERS = 160;
const FIRST_WORDS_CHARACTERS = 80;

/** What a council is called wherever people see it. People are in it by label. */
export function titleOf(record: CouncilRecord): string {
  const { question } = topicOf(record);
  if (question === NO_QUESTION)
    return verdictOf(record).map?.title || firstWordsOf(record.charter.context);
  const isLong = oneLine(question).length > TITLE_CHARACTERS;
  return clip(oneLine(isLong ? askingPartOf(question) : question), TITLE_CHARACTERS);
}

function askingPartOf(question: string): string {
  return sentencesOf(question).findLast((it) => it.endsWith("?")) ?? question;
}

function firstWordsOf(context: string): string {
  return clip(oneLine(context), FIRST_WORDS_CHARACTERS);
}
