import { isoTime } from "../text/dates.ts";
import { oneLine } from "../text/text.ts";
import type { CouncilRecord, Dated } from "./record/record.ts";
import type { Stance } from "./record/people.ts";
import { t } from "../words/words.ts";

/** When a sealed council opens by itself. Null if it is not sealed. */
export function sealEndsAt({ charter, convenedAt, unsealed, stop }: CouncilRecord): number | null {
  return charter.sealMs === undefined || unsealed || stop ? null : convenedAt + charter.sealMs;
}

/** Only an event opens a seal, never the clock, so that every process and the search index agree. */
export function isSealed(record: CouncilRecord): boolean {
  return sealEndsAt(record) !== null;
}

/** People's stances, or none while the council is sealed. */
export function visibleStances(record: CouncilRecord): Dated<Stance>[] {
  return isSealed(record) ? [] : record.stances;
}

/** Who can open a sealed council, and when it opens by itself, in UTC. Null if it is not sealed. */
export function sealOpening(record: CouncilRecord): { asker: string; time: string } | null {
  const at = sealEndsAt(record);
  if (at === null) return null;
  const time = isoTime(at).slice(0, 16).replace("T", " ");
  return { asker: oneLine(record.charter.asker.name), time };
}

/** `until Ada opens it, or 2027-01-05 09:30 UTC at the latest`. Null if it is not sealed. */
export function sealedUntil(record: CouncilRecord): string | null {
  const opening = sealOpening(record);
  if (!opening) return null;
  const { asker, time } = opening;
  return t("until {asker} opens it, or {time} UTC at the latest", { asker, time });
}
