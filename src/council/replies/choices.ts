import { type Answer, isSameChoice, isSameWording } from "../debate/answers.ts";
import { CHOICE_CHARACTERS, MAX_CHOICES } from "../record/options.ts";
import type { TurnContent } from "../record/turn.ts";

export const CHOICES_RULE = `2 to ${MAX_CHOICES} different choices of up to ${CHOICE_CHARACTERS} characters`;

export function areChoices(choices: string[]): boolean {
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
 * Holds a turn to the choices that were given. Null if it takes none of them, so that it is asked
 * again. `held` is each seat's answer before this turn.
 */
export function keptToChoices(
  content: TurnContent | null,
  choices: string[],
  seat: string,
  held: Map<string, Answer>,
): TurnContent | null {
  const choiceIn = (words: string | null | undefined): string | undefined =>
    choices.find((it) => isSameWording(it, (words ?? "").replace(/^["'“‘*]+|["'”’*]+$/g, "")));

  if (content?.kind === "opening") {
    const bottomLine = choiceIn(content.opening.bottomLine);
    return bottomLine ? { ...content, opening: { ...content.opening, bottomLine } } : null;
  }
  if (content?.kind !== "critique") return content;

  const { critique } = content;
  const backed = choiceIn(held.get(critique.backs ?? "")?.bottomLine);
  // What a seat names wins over whom it points to, so that no change of mind is lost.
  const bottomLine = critique.bottomLine ? choiceIn(critique.bottomLine) : backed;
  if (!bottomLine) return null;
  const reviews = critique.reviews.map((it) => ({
    ...it,
    sameConclusion: isSameChoice(held.get(seat), held.get(it.seat)),
  }));
  const choice = bottomLine === backed ? { bottomLine: null } : { backs: null, bottomLine };
  return { ...content, critique: { ...critique, ...choice, reviews, unclear: false } };
}
