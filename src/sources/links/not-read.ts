import type { UnreadCause } from "../../council/record/source.ts";

/** Ends the reading of one link. */
export class NotRead extends Error {
  override name = "NotRead";
  readonly why: { cause: UnreadCause; detail?: string };

  constructor(cause: UnreadCause, detail?: string) {
    super(detail ?? cause);
    this.why = { cause, ...(detail && { detail }) };
  }
}
