import { sealedUntil } from "../council/flow/seal.ts";
import { hasEnded, hasVerdict, councilStatus } from "../council/flow/steps.ts";
import type { CouncilRecord } from "../council/record/record.ts";
import { Refusal } from "../lib/errors.ts";

export function requireVerdict(record: CouncilRecord): void {
  if (hasVerdict(record)) return;
  const { id } = record.charter;
  const until = sealedUntil(record);
  if (until) throw new Refusal(`Council ${id} is asking the team first, so that waits ${until}.`);
  if (!hasEnded(record)) throw new Refusal(`Council ${id} is still at work. Wait for its card.`);
  const how = record.stop ? `was ${councilStatus(record)}` : "got no answer";
  throw new Refusal(`Council ${id} ${how}, so it has no verdict. Convene a new one.`);
}
