import type { Gathered, UnreadCause } from "../engine/record/source.ts";
import type { Phrase } from "../words/words.ts";

/** Ends the reading of one file or link. */
export class NotRead extends Error {
  override name = "NotRead";
  readonly why: { cause: UnreadCause; detail?: Phrase };

  constructor(cause: UnreadCause, detail?: Phrase) {
    super(cause);
    this.why = { cause, ...(detail && { detail }) };
  }
}

export function notRead(name: string, cause: UnreadCause, detail?: Phrase): Gathered {
  return { sources: [], unread: [{ name, cause, ...(detail && { detail }) }] };
}
