import { keywordStems } from "../../text/keywords.ts";
import { isSameWording } from "../debate/answers.ts";
import type { Choice } from "./choices.ts";

const LETTER = /^(?:path|option) ([a-z])$/i;
/** Beside one of these, a thing may be named only to be turned down. */
const CONTRAST =
  /n['’]t\b|\b(?:no|not|never|without|avoid|drop|skip|stop|leave|replace|reject|instead|rather|over|from|off|until|unless|before|later|then)\b/i;

/** The choice that a person's words plainly name. In any doubt, none. */
export function choiceMeant(words: string, choices: Choice[]): Choice | undefined {
  const letter = LETTER.exec(words)?.[1]?.toUpperCase();
  if (letter) return choices.find(({ path }) => path?.letter === letter);
  const same = choices.find(({ name }) => isSameWording(name, words));
  const stems = keywordStems(words);
  if (same || stems.size === 0 || CONTRAST.test(words)) return same;
  const naming = choices.filter(({ name }) => stems.isSubsetOf(keywordStems(name)));
  const bottomLines = naming.filter(({ camp }) => camp);
  const [only, another] = bottomLines.length > 0 ? bottomLines : naming;
  return only && !another && !CONTRAST.test(only.name) ? only : undefined;
}
