import { sealedUntil } from "../../council/flow/seal.ts";
import type { CouncilRecord } from "../../council/record/record.ts";

/** Ends a sentence that says why no answer is shown. */
export function withheldUntil(record: CouncilRecord): string {
  return sealedUntil(record) ?? "until the first round closes";
}
