import { parseText } from "./clauses.ts";
import { cue, has, partsOf } from "./cue.ts";
import { objectsNoMore } from "./reply-cues.ts";

const FIRMLY = "strongly|still|respectfully|really|do|must";
const objects = cue(
  `i|we ${FIRMLY}? ${FIRMLY}? object|disagree|dissent|oppose`,
  `im|i_am ${FIRMLY}? against|opposed`,
  "my objection|dissent",
);

/** Whether a view calls itself an objection. "I withdraw my objection" does not. */
export function saysItObjects(text: string): boolean {
  const parts = partsOf(parseText({ text, addressed: true, inCouncilThread: true }));
  return parts.some((part) => has([part], objects) && !has([part], objectsNoMore));
}
