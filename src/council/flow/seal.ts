import type { CouncilRecord, Dated } from "../record/record.ts";
import type { Stance } from "../record/stance.ts";

/** When a sealed council opens by itself. Null if it is not sealed. */
export function sealEndsAt({ charter, convenedAt, unsealed, stop }: CouncilRecord): number | null {
  return charter.sealMs === undefined || unsealed || stop ? null : convenedAt + charter.sealMs;
}

/** Only an event opens it, never the clock alone, so that every process and the search index agree. */
export function isSealed(record: CouncilRecord): boolean {
  return sealEndsAt(record) !== null;
}

/** What may be shown or indexed of people's stances. Read them through this. */
export function visibleStances(record: CouncilRecord): Dated<Stance>[] {
  return isSealed(record) ? [] : record.stances;
}
