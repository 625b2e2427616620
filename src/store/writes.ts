import { isDeepStrictEqual } from "node:util";
import { carryEvents } from "../debate/verdict/carry.ts";
import { applyEvent, type CouncilRecord, type Event } from "../engine/record/record.ts";
import type { EventRow } from "./events.ts";

/** Events that are about to be appended to one record. */
export interface Write {
  before: CouncilRecord;
  after: CouncilRecord;
  events: Event[];
  at: number;
}

export function appended(before: CouncilRecord, events: Event[], at: number): Write {
  return { before, after: applyAll(before, events, at), events, at };
}

export function applyAll(record: CouncilRecord, events: Event[], at: number): CouncilRecord {
  return events.reduce((result, event) => applyEvent(result, event, at), record);
}

/** The write itself, then those by which the other councils of its matter follow it. */
export function withMatter({ before, after, events, at }: Write, matter: CouncilRecord[]): Write[] {
  const others = matter.filter(({ charter }) => charter.id !== after.charter.id);
  const all = matter.map((it) => (others.includes(it) ? it : after));
  const following = (record: CouncilRecord): Event[] =>
    carryEvents(record, all, after).filter(
      (it) => it.type !== "carried" || !isDeepStrictEqual({ ...record, ...it.state }, record),
    );
  return [
    appended(before, [...events, ...following(after)], at),
    ...others.map((it) => appended(it, following(it), at)),
  ].filter((it) => it.events.length > 0);
}

export function eventRow({ before, events, at }: Write): EventRow {
  const number = before.revision + 1;
  return { council_id: before.charter.id, number, at, batch: JSON.stringify(events) };
}
