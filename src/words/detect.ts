import { detectAll } from "tinyld/light";

/** Enough to tell a language by. More only takes longer. */
const SAMPLE_CHARACTERS = 600;
/** Scores are out of 1. A question of a few product names scores under 0.2 for some language or other. */
const CLEAR_SCORE = 0.5;

/** The language that a text is written in, or null in doubt. */
export function detectLanguage(text: string): string | null {
  const [likeliest] = detectAll(text.slice(0, SAMPLE_CHARACTERS));
  return likeliest && likeliest.accuracy >= CLEAR_SCORE ? likeliest.lang : null;
}
