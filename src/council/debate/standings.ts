import { memo } from "../../lib/memo.ts";
import type { Evidence, Mark } from "../record/turn.ts";
import { sourcesMarkedIn } from "../replies/evidence.ts";
import { critiquesBy, type Debate, answeringSeats } from "./debate.ts";
import { type Statement, numberStatements } from "./statements.ts";

export type Standing = "agreed blind" | "agreed after reading" | "open" | "disputed";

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
    .filter((statement) => statement.kind === "claim")
    .map((claim) => {
      const others = [...critics].filter(([seat]) => seat !== claim.seat);
      const marks = new Map<string, Mark>();
      for (const [seat, marksByClaim] of others) {
        const mark = marksByClaim.get(claim.id);
        if (mark) marks.set(seat, mark);
      }
      const standing = standingOf([...marks.values()], others.length, debate.blind);
      const marked = sourcesMarkedIn(claim.text);
      const evidence = (debate.openings.get(claim.seat)?.evidence ?? []).filter(
        (it) => it.claim === claim.number || marked.includes(it.source),
      );
      return { ...claim, marks, standing, conceded: isConceded(debate, claim), evidence };
    });
});

export function isAgreed({ standing }: MarkedLine): boolean {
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

function standingOf(marks: Mark[], criticCount: number, blind: boolean): Standing {
  if (marks.some(({ mark }) => mark === "dispute")) return "disputed";
  const agreeing = marks.filter(({ mark }) => mark === "agree");
  if (criticCount === 0 || agreeing.length < criticCount) return "open";
  return blind && agreeing.every(({ saidToo }) => saidToo)
    ? "agreed blind"
    : "agreed after reading";
}
