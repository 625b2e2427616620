import type { Camp } from "../camps.ts";
import { checkProse } from "../prose-checks.ts";
import type { Statement } from "../statements.ts";
import type { Cited, RefereeMap } from "../../engine/record/turn.ts";

/** A piece of the referee's prose, with the statements behind it and the seats that made them. */
export interface Point {
  text: string;
  cites: Statement[];
  seats: string[];
}

export interface Dispute {
  point: string;
  stakes: string;
  resolver: string;
  sides: (Point & { assumption: string })[];
}

export interface Lean extends Point {
  /** Null when the referee wants a fact first. */
  camp: Camp | null;
  unless: string;
}

export interface CheckedMap {
  crux: string;
  /** The referee's own words for them. Only a council of one round shows these. */
  agreements: Point[];
  disputes: Dispute[];
  paths: (Point & { when: string; camp: string | null | undefined })[];
  risks: Point[];
  unknowns: Point[];
  lean: Lean | null;
}

/** Turns citations into names, and drops each point that has none. */
export function checkMap(
  map: RefereeMap,
  statements: Statement[],
  camps: Camp[],
  quotable: string[],
): CheckedMap {
  const byId = new Map(statements.map((statement) => [statement.id, statement]));
  const seatOrder = [...new Set(statements.map(({ seat }) => seat))];
  const prose = (text: string): string => checkProse(text, quotable);

  function point<T extends object>(written: string, cited: Cited, rest: T): (Point & T)[] {
    const text = prose(written);
    const cites = cited.cites.flatMap((id) => byId.get(id) ?? []);
    const seats = seatOrder.filter((seat) => cites.some((statement) => statement.seat === seat));
    return text && cites.length > 0 ? [{ ...rest, text, cites, seats }] : [];
  }

  function checkLean(lean: RefereeMap["lean"]): Lean | null {
    const camp = camps.find(({ id }) => id === lean?.camp) ?? null;
    if (!lean || (lean.camp !== null && !camp)) return null;
    return point(lean.advice, lean, { camp, unless: prose(lean.unless) })[0] ?? null;
  }

  const disputes = map.disputes.map((dispute) => ({
    point: prose(dispute.point),
    stakes: prose(dispute.stakes),
    resolver: prose(dispute.resolver),
    sides: dispute.sides.flatMap((it) => point(it.view, it, { assumption: prose(it.assumption) })),
  }));
  return {
    crux: prose(map.crux),
    agreements: map.agreements.flatMap((it) => point(it.point, it, {})),
    disputes: disputes.filter((dispute) => dispute.point && dispute.sides.length >= 2),
    paths: map.paths.flatMap((it) => point(it.name, it, { when: prose(it.when), camp: it.camp })),
    risks: map.risks.flatMap((it) => point(it.risk, it, {})),
    unknowns: map.unknowns.flatMap((it) => point(it.question, it, {})),
    lean: checkLean(map.lean),
  };
}
