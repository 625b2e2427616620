// Which answer speaks for each camp, and which of them is on the card.
import { isSameWording } from "../positions.ts";
import { type Camp, saidItDiffers } from "../camps.ts";
import type { Debate } from "../debate.ts";
import { answerBehind, disputedInAnswer, type SeatAnswer } from "../answers.ts";
import { latestPosition, type PositionStatement } from "../statements.ts";
import type { Charter } from "../../engine/record/charter.ts";
import type { Ruling } from "../../engine/record/turn.ts";
import type { CheckedMap } from "./checked-map.ts";

interface Representative {
  /** The camp in the words of one of its seats. */
  position: PositionStatement;
  /** The answer under that bottom line. */
  answer: SeatAnswer;
}

/** A camp as the verdict has it: with its answer, and how it stands to the lean. */
export interface CampWithAnswer extends Camp, Representative {
  /** Its seat missed the last round, so this is an earlier position. */
  carried: boolean;
  relation: "leaned-to" | "dissent" | "also-held" | "held";
}

export function campsWithAnswers(
  { seed, verdict: mode }: Charter,
  debate: Debate,
  camps: Camp[],
  ruling: Ruling | null,
  map: CheckedMap | null,
): CampWithAnswer[] {
  const picked = ruling?.best ?? "";
  const pickedCamp = mode === "lean" ? camps.find(({ seats }) => seats.includes(picked)) : null;
  const leanedTo = map?.lean ? map.lean.camp : (pickedCamp ?? null);
  return camps.flatMap((camp) => {
    const representative = chooseRepresentative(camp, debate, picked, seed);
    if (!representative) return [];
    const carried = representative.position.round <= debate.critiques.length;
    return [
      { ...camp, ...representative, carried, relation: relationToLean(camp, debate, leanedTo) },
    ];
  });
}

/** Code never picks between bottom lines that differ: only the referee's lean does. */
export function bestAnswer(camps: CampWithAnswer[]): SeatAnswer | null {
  const leanedTo = camps.find(({ relation }) => relation === "leaned-to");
  const isOneChoice = camps.every(({ position }) =>
    isSameWording(position.bottomLine, camps[0]?.position.bottomLine ?? ""),
  );
  return (leanedTo ?? (isOneChoice ? camps[0] : undefined))?.answer ?? null;
}

/** Who speaks for a camp: the referee's pick, or else the answer with the fewest disputed lines. */
function chooseRepresentative(
  { seats, authors }: Camp,
  debate: Debate,
  picked: string,
  seed: number,
): Representative | undefined {
  const members = seats.flatMap((seat): Representative[] => {
    const position = latestPosition(debate, seat);
    const answer = position && answerBehind(debate, position);
    return answer ? [{ position, answer }] : [];
  });
  const pick = members.find(({ position }) => position.seat === picked);
  if (pick) {
    const isAuthors = ({ position, answer }: Representative): boolean =>
      answer === pick.answer && position.seat === answer.seat;
    return members.find(isAuthors) ?? pick;
  }

  // A seat that held the choice all along speaks for its camp before one that came over.
  const original = preferring(members, ({ position }) => authors.includes(position.seat));
  const fewest = Math.min(...original.map(countFaults));
  const candidates = original.filter((it) => countFaults(it) === fewest);
  const stated = candidates.filter(({ position }) => !position.lacksBottomLine);
  // The seed picks, so that the first seat's wording does not head every card.
  return stated[seed % stated.length] ?? candidates[0];
}

/** An outline's disputes do not count, so that an older council keeps the verdict that it had. */
function countFaults({ answer }: Representative): number {
  if (answer.isOutline) return 0;
  return answer.lines.length > 0 ? disputedInAnswer(answer).length : Infinity;
}

function preferring<T>(items: T[], isPreferred: (item: T) => boolean): T[] {
  return items.some(isPreferred) ? items.filter(isPreferred) : items;
}

function relationToLean(
  camp: Camp,
  debate: Debate,
  leanedTo: Camp | null,
): CampWithAnswer["relation"] {
  if (!leanedTo) return "held";
  if (camp === leanedTo) return "leaned-to";
  return debate.hasChoices || saidItDiffers(debate, camp, leanedTo) ? "dissent" : "also-held";
}
