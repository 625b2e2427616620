// What each seat holds, round by round, as it keeps its bottom line, backs another or writes anew.
import { memo } from "../lib/memo.ts";
import { type Critique, type Opening, stepKey } from "../engine/record/turn.ts";
import { usualWidth } from "../text/scripts.ts";
import type { Debate } from "./debate.ts";

/** What a seat holds after one round. */
export interface Position {
  bottomLine: string;
  /** How the seat would go about it. Only an outline has a plan. */
  plan: string;
  /** No bottom line was given, so `bottomLine` holds its stand-in: a first sentence, or a plan. */
  lacksBottomLine: boolean;
  /** The step in which the bottom line was written, which may be another seat's. */
  bottomLineStep: string;
  /** The step that wrote the lines under the bottom line. */
  answerStep: string;
}

/** For each round, the position of each seat that gave one. */
export const positionsByRound = memo((debate: Debate): Map<string, Position>[] => {
  const rounds = [
    new Map([...debate.openings].map(([seat, it]) => [seat, ownPosition(it, stepKey(1, seat))])),
  ];
  for (const critiques of debate.critiques) {
    const shown = latestBySeat(rounds);
    const positions = [...critiques].flatMap(([seat, critique]) => {
      const backed = critique.unclear && !critique.bottomLine ? seat : critique.backs;
      const position = positionAfterCritique(
        critique,
        stepKey(rounds.length + 1, seat),
        backed === null ? undefined : shown.get(backed),
      );
      return position ? [[seat, position] as const] : [];
    });
    rounds.push(new Map(positions));
  }
  return rounds;
});

/** What each seat holds once `round` has ended. A seat that missed it keeps its earlier position. */
export function positionsAfter(debate: Debate, round = Infinity): Map<string, Position> {
  return latestBySeat(positionsByRound(debate).slice(0, round));
}

/** The bottom line followed by the plan. */
export function positionText({ bottomLine, plan }: Position): string {
  return plan
    ? `${bottomLine}${/[\p{Sentence_Terminal}…]$/u.test(bottomLine) ? "" : "."} ${plan}`
    : bottomLine;
}

/** Two bottom lines in the same words are one choice, whatever their critics say. */
export function isSameChoice(a: Position | undefined, b: Position | undefined): boolean {
  return (
    !!a &&
    !!b &&
    !a.lacksBottomLine &&
    !b.lacksBottomLine &&
    isSameWording(a.bottomLine, b.bottomLine)
  );
}

export function isSameWording(a: string, b: string): boolean {
  const plain = (text: string): string =>
    usualWidth(text)
      .toLowerCase()
      .replace(/^¡| ?[.!。।۔]$/g, "");
  return plain(a) === plain(b);
}

/** A bottom line is backed, not reworded, so the card shows the words that the critics compared. */
function positionAfterCritique(
  critique: Critique,
  step: string,
  backed: Position | undefined,
): Position | null {
  const { bottomLine, position, remarks } = critique;
  if (remarks) return null;
  if (!backed) return ownPosition(critique, step);
  // The first release had no bottom lines, and a seat reworded its whole position in each round.
  if (bottomLine === undefined && backed.lacksBottomLine)
    return { ...ownPosition(critique, step), answerStep: backed.answerStep };
  return { ...backed, plan: position ?? backed.plan };
}

function ownPosition({ bottomLine, position = "" }: Opening | Critique, step: string): Position {
  const steps = { bottomLineStep: step, answerStep: step };
  return bottomLine
    ? { bottomLine, plan: position, lacksBottomLine: false, ...steps }
    : { bottomLine: position, plan: "", lacksBottomLine: true, ...steps };
}

function latestBySeat(rounds: Map<string, Position>[]): Map<string, Position> {
  return new Map(rounds.flatMap((round) => [...round]));
}
