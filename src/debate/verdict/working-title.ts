// What a council can be called before the referee has named it.
import { extractKeywords } from "../../text/keywords.ts";
import { clip, oneLine, splitSentences } from "../../text/text.ts";
import type { Charter } from "../../engine/record/charter.ts";
import type { Source } from "../../engine/record/source.ts";
import { NO_QUESTION } from "../../engine/record/topic.ts";
import { t } from "../../words/words.ts";

const TITLE_CHARACTERS = 160;
const FIRST_WORDS_CHARACTERS = 80;
const ENDS_ASKING = /[?？؟][!?"'”’)*_]*$/;

/** False for a question as short as "thoughts?", which means nothing away from its thread. */
export function hasSubject(question: string): boolean {
  return question !== NO_QUESTION && extractKeywords(question).length > 1;
}

/** The question, or of a long one the sentences with a question mark. Null if none has a subject. */
export function askingPart(question: string): string | null {
  const whole = oneLine(question);
  if (whole.length <= TITLE_CHARACTERS) return hasSubject(whole) ? whole : null;
  const asking = splitSentences(question.replace(/\n(?=\p{Ll})/gu, " "))
    .map(oneLine)
    .filter((it) => ENDS_ASKING.test(it) && hasSubject(it));
  const fitting = [asking.join(" "), ...asking].find((it) => it.length <= TITLE_CHARACTERS);
  return fitting || null;
}

export function workingTitle({
  title,
  question,
  sources,
}: Pick<Charter, "title" | "question" | "sources">): string {
  const opening = hasSubject(question) ? question : firstWordsIn(sources);
  return (
    title ??
    askingPart(question) ??
    (clip(oneLine(opening), FIRST_WORDS_CHARACTERS) || untitled(question))
  );
}

function untitled(question: string): string {
  return question === NO_QUESTION
    ? t("Untitled council")
    : clip(oneLine(question), TITLE_CHARACTERS);
}

/** The first source that says something. Notes and the background for the seats name no council. */
function firstWordsIn(sources: Source[]): string {
  const texts = sources
    .filter(({ kind }) => kind !== "note" && kind !== "background")
    .flatMap(({ kind, name, text, spans }) => {
      if (spans) return spans.entries.map((span) => text.slice(...span));
      return text || (kind === "image" ? name : "");
    });
  return texts.find(hasSubject) ?? "";
}
