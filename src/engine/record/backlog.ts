import type { Backlog, ChatPart } from "./record.ts";
import type { Phrase } from "../../words/words.ts";

export interface Refused {
  part: ChatPart;
  problem: Phrase;
}

const RETRY_FOR_MS = 86_400_000;
const SHORTEST_PAUSE_MS = 1_000;
const LONGEST_PAUSE_MS = 3_600_000;

/** A part that is newly refused gets a whole day, and so does a try after the day has ended. */
export function backlogAfter(
  before: Backlog | null,
  refused: Refused[],
  now: number,
): Backlog | null {
  const [first] = refused;
  if (!first) return null;
  const parts = [...new Set(refused.map(({ part }) => part))];
  const fresh = { parts, problem: first.problem, since: now, isTold: false };
  if (!before?.problem || now > before.since + RETRY_FOR_MS) return fresh;
  const hasGrown = parts.some((part) => !before.parts.includes(part));
  return { ...fresh, since: hasGrown ? now : before.since, isTold: before.isTold };
}

/** Each pause is half of the time waited so far, so no count of tries is stored. Null after a day. */
export function nextRetry({ since }: Backlog, now: number): number | null {
  const pause = Math.min(Math.max((now - since) / 2, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS);
  const at = Math.round(now + pause);
  return at < lastRetryBy({ since }) ? at : null;
}

export function lastRetryBy({ since }: Pick<Backlog, "since">): number {
  return since + RETRY_FOR_MS;
}
