import type { Config } from "../config/config.ts";
import type { Vocabulary } from "../intent/intent.ts";

const vocabularies = new WeakMap<Config, Vocabulary>();

/** The same object each time, so that the parser builds its grammar once. */
export function vocabularyOf(config: Config): Vocabulary {
  const vocabulary = vocabularies.get(config) ?? {
    lenses: [...config.lenses.values()],
    panels: [...config.panels.keys()],
  };
  vocabularies.set(config, vocabulary);
  return vocabulary;
}
