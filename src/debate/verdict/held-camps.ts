// Which answer speaks for each camp, and which of them is on the card.
import { isSameWording } from "../positions.ts";
import { type Camp, saidItDiffers } from "../camps.ts";
import type { Debate } from "../debate.ts";
import { answerBehind, disputedInAnswer, type SeatAnswer } from "../answers.ts";
import { latestStatement, type PositionStatement, positionStatements } from "../statements.ts";
import type { Charter } from "../../engine/record/charter.ts";
import type { Ruling } from "../../engine/record/turn.ts";
import type { CheckedMap } from "./checked-map.ts";

interface Head {
  /** The camp in the words of one of its seats. */
  position: PositionStatement;
  /** The answer under that bottom line. */
  answer: SeatAnswer;
}

export interface HeldCamp extends Camp, Head {
  /** Its seat missed the last round, so this is an earlier position. */
  carried: boolean;
  relation: "leaned-to" | "dissent" | "also-held" | "held";
}

export function heldCamps(
  { seed, verdict: mode }: Charter,
  debate: Debate,
  camps: Camp[],
  ruling: Ruling | null,
  map: CheckedMap | null,
): HeldCamp[] {
  const picked = ruling?.best ?? "";
  const pickedCamp = mode === "lean" ? camps.find(({ seats }) => seats.includes(picked)) : null;
  const leanedTo = map?.lean ? map.lean.camp : (pickedCamp ?? null);
  return camps.flatMap((camp) => {
    const head = headOf(camp, debate, picked, seed);
    if (!head) return [];
    const carried = head.position.round <= debate.critiques.length;
    return [{ ...camp, ...head, carried, relation: relationOf(camp, debate, leanedTo) }];
  });
}

/** Code never picks between bottom lines that differ: only the referee's lean does. */
export function bestAnswer(camps: HeldCamp[]): SeatAnswer | null {
  const leanedTo = camps.find(({ relation }) => relation === "leaned-to");
  const isOneChoice = camps.every(({ position }) =>
    isSameWording(position.bottomLine, camps[0]?.position.bottomLine ?? ""),
  );
  return (leanedTo ?? (isOneChoice ? camps[0] : undefined))?.answer ?? null;
}

/** The referee's pick, or else the answer with the fewest disputed lines. */
function headOf(
  { seats, authors }: Camp,
  debate: Debate,
  picked: string,
  seed: number,
): Head | undefined {
  const heads = seats.flatMap((seat): Head[] => {
    const position = latestStatement(positionStatements(debate), seat, "position");
    const answer = position && answerBehind(debate, position);
    return answer ? [{ position, answer }] : [];
  });
  const pick = heads.find(({ position }) => position.seat === picked);
  if (pick) {
    const isAuthors = ({ position, answer }: Head): boolean =>
      answer === pick.answer && position.seat === answer.seat;
    return heads.find(isAuthors) ?? pick;
  }

  // A seat that held the choice all along speaks for its camp before one that came over.
  const original = preferring(heads, ({ position }) => authors.includes(position.seat));
  const fewest = Math.min(...original.map(faultsIn));
  const candidates = original.filter((it) => faultsIn(it) === fewest);
  const stated = candidates.filter(({ position }) => !position.lacksBottomLine);
  // The seed picks, so that the first seat's wording does not head every card.
  return stated[seed % stated.length] ?? candidates[0];
}

/** An outline's disputes do not count, so that an older council keeps the verdict that it had. */
function faultsIn({ answer }: Head): number {
  if (answer.isOutline) return 0;
  return answer.lines.length > 0 ? disputedInAnswer(answer).length : Infinity;
}

function preferring<T>(items: T[], isPreferred: (item: T) => boolean): T[] {
  return items.some(isPreferred) ? items.filter(isPreferred) : items;
}

function relationOf(camp: Camp, debate: Debate, leanedTo: Camp | null): HeldCamp["relation"] {
  if (!leanedTo) return "held";
  if (camp === leanedTo) return "leaned-to";
  return debate.hasChoices || saidItDiffers(debate, camp, leanedTo) ? "dissent" : "also-held";
}
