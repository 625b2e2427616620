import type { Gathered, UnreadCause } from "../engine/record/source.ts";

/** Ends the reading of one file or link. */
export class NotRead extends Error {
  override name = "NotRead";
  readonly why: { cause: UnreadCause; detail?: string };

  constructor(cause: UnreadCause, detail?: string) {
    super(detail ?? cause);
    this.why = { cause, ...(detail && { detail }) };
  }
}

export function notRead(name: string, cause: UnreadCause, detail?: string): Gathered {
  return { sources: [], unread: [{ name, cause, ...(detail && { detail }) }] };
}
