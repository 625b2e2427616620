import { inEnglish, inWords, type Phrase } from "../words/words.ts";

/** Ends one look-up. A channel sees `phrase`, so it holds no key, query or setting's name. */
export class LookUpFailed extends Error {
  override name = "LookUpFailed";
  readonly phrase: Phrase;
  /** What the service billed, or may have, before the look-up failed. */
  readonly costUsd: number;

  constructor(phrase: Phrase, costUsd = 0) {
    super(inEnglish(() => inWords(phrase)));
    this.phrase = phrase;
    this.costUsd = costUsd;
  }
}

/** The search service refused its key, has none, or is out of credit. */
export class SearchKeyFailed extends LookUpFailed {}
