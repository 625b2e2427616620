// The letters that stand for seats in a prompt, so that no reader knows who wrote what.
import type { Charter } from "../../engine/record/charter.ts";
import { type Debate, answeringSeats } from "../debate.ts";
import type { Statement } from "../statements.ts";

const LETTERS = "ABCDEFGHI";
export const OWN_LETTER = "Y";

/** The letter under which one reader sees each seat, in the order shown. */
export type Labels = Map<string, string>;

/** Each critic starts with the seat after its own, so every answer is read in every position. */
export function criticLabels(charter: Charter, debate: Debate, critic: string): Labels {
  const ring = shuffledSeats(charter, debate);
  const others = rotate(ring, ring.indexOf(critic)).slice(1);
  return new Map([[critic, OWN_LETTER], ...lettered(others)]);
}

export function refereeLabels(charter: Charter, debate: Debate): Labels {
  return lettered(rotate(shuffledSeats(charter, debate), -1));
}

/** In a sequential round, the answers so far are read in the order in which they were given. */
export function sequentialLabels(debate: Debate): Labels {
  return lettered(answeringSeats(debate));
}

export function statementLabel(labels: Labels, statement: Statement): string {
  return `${labels.get(statement.seat)}${statement.number}`;
}

/** The seat that a reader means by "B", "b" or "Answer B". */
export function findSeatByLabel(labels: Labels, written: string): string | undefined {
  const letter = written.replace(/^(answer|seat)\s+/i, "").toUpperCase();
  return labels.keys().find((seat) => labels.get(seat) === letter);
}

/** Looks up what a reader means by "B2" or "b2." among the statements that it was shown. */
export function statementFinder(
  labels: Labels,
  shown: Statement[],
): (written: string) => Statement[] {
  const byLabel = new Map(shown.map((statement) => [statementLabel(labels, statement), statement]));
  return (written) =>
    (written.toUpperCase().match(/\b[A-Z]\d+\b/g) ?? []).flatMap(
      (label) => byLabel.get(label) ?? [],
    );
}

/** The seed, read as a number in the factorial base, picks one order of the seats. */
function shuffledSeats(charter: Charter, debate: Debate): string[] {
  const left = answeringSeats(debate);
  const ring: string[] = [];
  for (let seed = charter.seed; left.length > 0;) {
    const choices = left.length;
    ring.push(...left.splice(seed % choices, 1));
    seed = Math.floor(seed / choices);
  }
  return ring;
}

function rotate(ring: string[], start: number): string[] {
  return [...ring.slice(start), ...ring.slice(0, start)];
}

function lettered(seats: string[]): Labels {
  return new Map(seats.map((seat, index) => [seat, LETTERS.charAt(index)]));
}
