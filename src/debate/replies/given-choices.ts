// Where the asker gave the choices, every seat's bottom line must be one of them.
import { soleObjectIn } from "../../engine/raw-reply.ts";
import { type Position, isSameChoice, isSameWording } from "../positions.ts";
import { CHOICE_CHARACTERS, MAX_CHOICES } from "../../engine/record/options.ts";
import type { TurnContent } from "../../engine/record/turn.ts";
import { openingSchema, rebuttalSchema } from "./schemas.ts";

export const CHOICES_RULE = `2 to ${MAX_CHOICES} different choices of up to ${CHOICE_CHARACTERS} characters`;

export function areValidChoices(choices: string[]): boolean {
  return (
    choices.length >= 2 &&
    choices.length <= MAX_CHOICES &&
    choices.every(
      (it, index) =>
        /[\p{L}\p{N}]/u.test(it) &&
        it.length <= CHOICE_CHARACTERS &&
        choices.findIndex((other) => isSameWording(it, other)) === index,
    )
  );
}

/**
 * Holds a turn to the choices that were given. Null unless its reply plainly takes one of them, so
 * that it is asked again. `held` is each seat's position before this turn.
 */
export function keepToChoices(
  reply: string,
  content: TurnContent | null,
  choices: string[],
  seat: string,
  held: Map<string, Position>,
): TurnContent | null {
  if (content?.kind === "opening") {
    const bottomLine = choiceIn(content.opening.bottomLine, choices);
    if (!bottomLine || !saysOnly(bottomLine, reply, openingSchema.shape, choices)) return null;
    return { ...content, opening: { ...content.opening, bottomLine } };
  }
  if (content?.kind !== "critique") return content;

  const { critique } = content;
  const heldBy = (id: string | null): string | undefined =>
    choiceIn(held.get(id ?? "")?.bottomLine, choices);
  const backed = heldBy(critique.backs);
  const bottomLine = critique.bottomLine ? choiceIn(critique.bottomLine, choices) : backed;
  if (!bottomLine || !saysOnly(bottomLine, reply, rebuttalSchema.shape, choices)) return null;
  if (backed && backed !== bottomLine) return null;
  // A seat has not plainly moved if it still objects, and nobody is left to object to.
  const isAgreed = held.keys().every((id) => id === seat || heldBy(id) === bottomLine);
  const isDoubtful = critique.unclear || (isAgreed && critique.objection);
  if (bottomLine !== heldBy(seat) && isDoubtful) return null;

  const reviews = critique.reviews.map((it) => ({
    ...it,
    sameConclusion: isSameChoice(held.get(seat), held.get(it.seat)),
  }));
  const choice = bottomLine === backed ? { bottomLine: null } : { backs: null, bottomLine };
  return { ...content, critique: { ...critique, ...choice, reviews, unclear: false } };
}

export function choiceIn(words: string | null | undefined, choices: string[]): string | undefined {
  const bare = (words ?? "")
    .trim()
    .replace(/^[\p{Quotation_Mark}*]+|[\p{Quotation_Mark}*]+$/gu, "");
  return choices.find((it) => isSameWording(it, bare) || isSameWording(it, words ?? ""));
}

/** The lenient readers pass over whatever they do not expect, and another choice may stand there. */
function saysOnly(choice: string, reply: string, fields: object, choices: string[]): boolean {
  const object = soleObjectIn(reply);
  if (!object) return false;
  return Object.entries(object).every(([field, value]) => {
    if (!value) return true;
    const isText = typeof value === "string";
    if (!Object.hasOwn(fields, field)) return isText && choiceIn(value, choices) === choice;
    if (field === "bottomLine" || field === "stepAside") return isText;
    if (field !== "answer" && field !== "objection") return true;
    // A critic's answer is kept only under a bottom line.
    if (field === "answer" && !object.bottomLine) return false;
    const [firstClause] = openingSchema.shape.answer.parse(value).split(/[.:!。：！।\n]/);
    return (choiceIn(firstClause, choices) ?? choice) === choice;
  });
}
