// What the critics' marks make of each line: agreed, open or disputed.
import { memo } from "../lib/memo.ts";
import type { Cited, Evidence, Mark, RefereeMap } from "../engine/record/turn.ts";
import { sourcesMarkedIn } from "./evidence.ts";
import { answeringSeats, critiquesBy, type Debate } from "./debate.ts";
import { numberStatements, type Statement } from "./statements.ts";

export type Standing = "agreed blind" | "agreed after reading" | "open" | "disputed";

/** A line of an answer, with what the critics made of it. */
export interface MarkedLine extends Statement {
  standing: Standing;
  /** Each critic's latest mark, by seat. A critic that never marked it is missing. */
  marks: Map<string, Mark>;
  /** Its author has given it up. That does not change what the critics made of it. */
  conceded: boolean;
  evidence: Evidence[];
}

export const markedLines = memo((debate: Debate): MarkedLine[] => {
  const critics = new Map(
    answeringSeats(debate)
      .filter((seat) => critiquesBy(debate, seat).length > 0)
      .map((seat) => [seat, latestMarks(debate, seat)]),
  );
  return numberStatements(debate)
    .filter((statement) => statement.kind === "line")
    .map((line) => {
      const others = [...critics].filter(([seat]) => seat !== line.seat);
      const marks = new Map<string, Mark>();
      for (const [seat, marksByLine] of others) {
        const mark = marksByLine.get(line.id);
        if (mark) marks.set(seat, mark);
      }
      const standing = judgeStanding([...marks.values()], others.length, debate.blind);
      const marked = sourcesMarkedIn(line.text);
      const evidence = (debate.openings.get(line.seat)?.evidence ?? []).filter(
        (it) => it.claim === line.number || marked.includes(it.source),
      );
      return { ...line, marks, standing, conceded: isConceded(debate, line), evidence };
    });
});

function isAgreed({ standing }: MarkedLine): boolean {
  return standing === "agreed blind" || standing === "agreed after reading";
}

function latestMarks(debate: Debate, critic: string): Map<string, Mark> {
  const marks = critiquesBy(debate, critic).flatMap(({ reviews }) =>
    reviews.flatMap((review) => review.marks),
  );
  return new Map(marks.map((mark) => [mark.claim, mark]));
}

function isConceded(debate: Debate, { id, seat }: Statement): boolean {
  const rebuttals = critiquesBy(debate, seat).flatMap((critique) => critique.rebuttals);
  return rebuttals.findLast(({ claim }) => claim === id)?.stance === "concede";
}

function judgeStanding(marks: Mark[], criticCount: number, blind: boolean): Standing {
  if (marks.some(({ mark }) => mark === "dispute")) return "disputed";
  const agreeing = marks.filter(({ mark }) => mark === "agree");
  if (criticCount === 0 || agreeing.length < criticCount) return "open";
  return blind && agreeing.every(({ saidToo }) => saidToo)
    ? "agreed blind"
    : "agreed after reading";
}

export interface DisputedLine {
  line: MarkedLine;
  /** The seats whose latest mark disputes it. */
  critics: string[];
  /** The latest reason of each critic that gave one. */
  notes: Statement[];
}

export const findDisputedLines = memo((debate: Debate): DisputedLine[] => {
  const reasons = numberStatements(debate).filter(({ kind }) => kind === "dispute");
  return markedLines(debate)
    .filter(({ standing }) => standing === "disputed")
    .map((line) => {
      const critics = [...line.marks].flatMap(([seat, { mark }]) =>
        mark === "dispute" ? seat : [],
      );
      const notes = critics.flatMap(
        (critic) =>
          reasons.findLast(({ seat, about }) => seat === critic && about === line.id) ?? [],
      );
      return { line, critics, notes };
    });
});

/** Each critic's latest reason for disputing a line that the seat has not given up. */
export function disputesAgainst(debate: Debate, seat: string): Statement[] {
  return findDisputedLines(debate)
    .filter(({ line }) => line.seat === seat && !line.conceded)
    .flatMap(({ notes }) => notes);
}

/** An agreed line that the verdict shows. */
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
