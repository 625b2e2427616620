import type { Model } from "../engine/record/model.ts";

const SEES =
  /claude|gemini|gemma-?[3-9]|gpt-(4o|4\.\d|[5-9])|grok-[4-9]|pixtral|mistral-(medium|small|large)|llama-?4|llava|vision|vl\b/;
/** Variants that take text alone. */
const BLIND = /code|claude-3-5-haiku|gemma-?3\W(1b|270m)/;

/** What council.yaml states, or else what the model's name suggests. In doubt, it cannot. */
export function canSee({ id, vision }: Pick<Model, "id" | "vision">): boolean {
  return vision ?? (SEES.test(id.toLowerCase()) && !BLIND.test(id.toLowerCase()));
}
