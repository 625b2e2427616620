import type { Step } from "../../engine/phases.ts";
import type { Charter } from "../../engine/record/charter.ts";
import { NO_QUESTION } from "../../engine/record/topic.ts";

const UNCHANGED =
  "Keep JSON keys, fixed values, ids, labels, given choices and quotations as they are.";

/**
 * What ends a prompt where "the language of the question" would be wrong: a language is set, or
 * the question is our own English stand-in for none. Otherwise it is empty.
 */
export function languageInstruction(charter: Charter, { kind }: Step): string {
  const { language = "en", isLanguageSet, question } = charter;
  // These two copy their material for other models, which must be able to quote it.
  if (kind === "summary" || kind === "image") return "";
  // A query is in whatever language finds the answer.
  if (kind === "look-ups" || kind === "further-reading") return "";
  const writeIn = (name: string): string =>
    `\n\nWhatever is said above about language, write all that people will read in ${name}. ${UNCHANGED}`;
  if (isLanguageSet)
    return writeIn(new Intl.DisplayNames("en", { type: "language" }).of(language) ?? language);
  const followsThread = question === NO_QUESTION && language !== "en" && kind !== "question";
  return followsThread ? writeIn("the language of the thread") : "";
}
