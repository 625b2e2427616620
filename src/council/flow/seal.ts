import type { CouncilRecord } from "../record/record.ts";

/** When a sealed council opens by itself. Null if it is not sealed. */
export function sealEndsAt({ charter, convenedAt, unsealed, stop }: CouncilRecord): number | null {
  return charter.sealMs === undefined || unsealed || stop ? null : convenedAt + charter.sealMs;
}
