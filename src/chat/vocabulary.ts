import type { Config } from "../config/config.ts";
import { memo } from "../lib/memo.ts";
import type { Vocabulary } from "../intent/intent.ts";

/** The same object each time, so that the parser builds its grammar once. */
export const seatVocabulary = memo((config: Config): Vocabulary => ({
  lenses: [...config.lenses.values()],
  panels: [...config.panels.keys()],
}));
