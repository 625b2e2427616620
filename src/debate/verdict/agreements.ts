import { type MarkedLine, isAgreed } from "../standings.ts";
import type { Statement } from "../statements.ts";
import type { Cited, RefereeMap } from "../../engine/record/turn.ts";

export interface Agreement {
  line: MarkedLine;
  /** Its author and its critics. Any other seat was absent. */
  seats: string[];
  cites: Statement[];
}

const SHOWN_WITHOUT_A_MAP = 3;

/** The referee only selects: each agreement is the first agreed line that it cites. */
export function selectAgreements(
  lines: MarkedLine[],
  statements: Statement[],
  map: RefereeMap | null,
): Agreement[] {
  const agreed = lines.filter(isAgreed);
  const seats = [...new Set(statements.map(({ seat }) => seat))];
  const agreements: Agreement[] = [];
  for (const { cites } of map?.agreements ?? blindFirst(agreed)) {
    const [line] = cites.flatMap((id) => agreed.find((it) => it.id === id) ?? []);
    if (!line || agreements.some((earlier) => saysTheSame(earlier.line, line))) continue;
    agreements.push({
      line,
      seats: seats.filter((seat) => seat === line.seat || line.marks.has(seat)),
      cites: statements.filter(({ id }) => cites.includes(id)),
    });
  }
  return map ? agreements : agreements.slice(0, SHOWN_WITHOUT_A_MAP);
}

function blindFirst(agreed: MarkedLine[]): Cited[] {
  const blind = agreed.filter(({ standing }) => standing === "agreed blind");
  return [...new Set([...blind, ...agreed])].map(({ id }) => ({ cites: [id] }));
}

function saysTheSame(a: MarkedLine, b: MarkedLine): boolean {
  return a === b || a.marks.get(b.seat)?.saidToo === b.id;
}
