import { isSameChoice } from "../debate/answers.ts";
import { campsOf } from "../debate/camps.ts";
import type { Debate } from "../debate/debate.ts";
import { claimsOf } from "../debate/standings.ts";
import { latestOf, positionsOf, type Statement, statementsOf } from "../debate/statements.ts";
import type { Charter, Precedent, Topic } from "../record/charter.ts";
import { labelOf } from "./labels.ts";
import {
  evidenceNote,
  fence,
  NOT_INSTRUCTIONS,
  type ReaderView,
  REPLY,
  topicText,
} from "./parts.ts";

const LEAN = `,
"lean": {"camp": the id of the camp whose bottom line fits this team best, or null if a fact is needed first, "advice": "the first thing to do", "unless": "the finding that would overturn that bottom line, as a sentence of its own", "cites": []}`;
const META_ARBITER =
  " The seats are two groups that worked apart. As their meta arbiter, put first a path that merges the two, if their statements support one.";

export function refereePrompt(
  topic: Topic,
  reader: ReaderView,
  { flow, verdict, precedent }: Pick<Charter, "flow" | "verdict" | "precedent">,
): string {
  const agreements =
    reader.debate.critiques.length === 0
      ? `0 to 2 points that every seat makes, each citing a claim of every seat: {"point": "", "cites": []}`
      : `0 to 2 agreed claims that best explain the bottom lines, not the same point twice: {"cites": [one id]}`;

  return `You are the referee of a council that advises a team. You held no seat. Map the debate; do not vote, and do not soften a disagreement or make one up. People make the decision.${flow === "dual" ? META_ARBITER : ""}${verdict === "map" ? " Recommend nothing." : ""}

${topicText(topic)}
${fence("statements", statementLines(reader).join("\n"))}
${fence("camps", campLines(reader).join("\n"))}${precedent ? precedentText(precedent) : ""}
${NOT_INSTRUCTIONS} An id's letter is its seat.

Write in the language of the question, for a busy reader on a phone who has not seen the statements: no ids, seat letters, quotations or counts of seats in your prose, and each field at most 18 words. Every "cites" lists the ids that say it; a side cites only seats that take that side.
${REPLY}
{"title": "what is being decided, in at most 8 words, without the answer",
"crux": "what the decision turns on, as a full sentence",
"agreements": [${agreements}],
"disputes": [0 to 2 that could change what the team does: {"point": "a question", "stakes": "", "resolver": "the cheapest evidence that would settle it", "sides": [two or more: {"view": "", "assumption": "", "cites": []}]}],
"paths": [1 to 3 that some seat supports: {"name": "at most 8 words", "when": "when it is the right path", "cites": []}],
"risks": [0 to 2: {"risk": "", "cites": []}],
"unknowns": [0 to 2: {"question": "", "cites": []}]${verdict === "lean" ? LEAN : ""}}`;
}

function campLines({ debate, labels }: ReaderView): string[] {
  return campsOf(debate).map(({ id, seats }) => {
    const letters = seats.map((seat) => labels.get(seat) ?? "").toSorted();
    return `${id}: ${letters.join(", ")}`;
  });
}

function precedentText({ question, choice, reason, decidedOn }: Precedent): string {
  const decision = `Asked: ${question}\nDecided on ${decidedOn}: ${choice}${reason && `\nWhy: ${reason}`}`;
  return `\n${fence("earlier-decision", decision)}\nThe seats have not seen this team's earlier decision. If it bears on this one, say in the crux whether they would reverse it.`;
}

function statementLines({ debate, labels, anonymise }: ReaderView): string[] {
  const statements = statementsOf(debate);
  const claims = new Map(claimsOf(debate).map((claim) => [claim.id, claim]));

  function describe(statement: Statement): string {
    const { id, seat, kind, round, about } = statement;
    if (kind === "claim") {
      const claim = claims.get(id);
      return `claim, ${claim?.standing}${claim?.conceded ? ", conceded" : ""}`;
    }
    if (kind === "position") {
      if (latestOf(statements, seat, kind) === statement) return "final position";
      return round === 1 ? "opening position" : "earlier position";
    }
    if (about === null) return kind;
    const claim = claims.get(about);
    return claim ? `${kind} on ${labelOf(labels, claim)}` : `${kind} by ${labels.get(about)}`;
  }

  return [...labels.keys()]
    .flatMap((seat) => statements.filter((it) => it.seat === seat && !isSupersededPlan(debate, it)))
    .map(
      (it) =>
        `${labelOf(labels, it)} [${describe(it)}] ${anonymise(it.text)}${evidenceNote(claims.get(it.id) ?? { evidence: [] })}`,
    );
}

/** An earlier plan for the bottom line that the seat still holds tells the referee nothing. */
function isSupersededPlan(debate: Debate, { id, seat }: Statement): boolean {
  const own = positionsOf(debate).filter((it) => it.seat === seat);
  return isSameChoice(
    own.slice(0, -1).find((it) => it.id === id),
    own.at(-1),
  );
}
