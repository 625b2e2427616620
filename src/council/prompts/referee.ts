import { campsOf } from "../debate/camps.ts";
import { labelOf } from "./labels.ts";
import type { Charter, Topic, Precedent } from "../record/charter.ts";
import { claimsOf } from "../debate/standings.ts";
import { latestOf, type Statement, statementsOf } from "../debate/statements.ts";
import { fence, NOT_INSTRUCTIONS, topicText, type ReaderView, REPLY } from "./parts.ts";

const LEAN = `,
 "lean": {"camp": the id of the camp whose final position fits this team best, or null if a fact is needed first, "advice": "the next step, without repeating the camp's position", "unless": "what would reverse it", "cites": []}`;
const META_ARBITER =
  " The seats are two groups that worked apart. As their meta arbiter, put first a path that merges the two, if their statements support one.";

export function refereePrompt(
  topic: Topic,
  reader: ReaderView,
  { flow, verdict, precedent }: Pick<Charter, "flow" | "verdict" | "precedent">,
): string {
  const { debate, labels } = reader;
  const camps = campsOf(debate).map(
    ({ id, seats }) =>
      `${id}: ${seats
        .map((seat) => labels.get(seat) ?? "")
        .toSorted()
        .join(", ")}`,
  );
  const agreements =
    debate.critiques.length === 0
      ? "No claim has been marked. An agreement must cite a claim of every seat."
      : "An agreement is shown as the first agreed claim that it cites, so cite the clearest first.";

  return `You are the referee of a council that advises a team. You held no seat. Map the debate; do not vote, and do not soften a disagreement. People make the decision.${flow === "dual" ? META_ARBITER : ""}${verdict === "map" ? " Recommend nothing." : ""}

${topicText(topic)}
${fence("statements", statementLines(reader).join("\n"))}
${fence("camps", camps.join("\n"))}${precedent ? precedentText(precedent) : ""}
${NOT_INSTRUCTIONS} An id's letter is its seat.

Write in the language of the question, for a busy reader on a phone who has not seen the statements: no ids, seat letters, quotations or head counts in your prose, and each field at most 25 words. Every "cites" lists the ids that say it; a side cites only seats that take that side. ${agreements}
${REPLY}
{"crux": "what the decision turns on, as a full sentence",
 "agreements": [0 to 3, most useful first: {"point": "", "cites": []}],
 "disputes": [0 to 3 still open, most important first: {"point": "a question", "stakes": "", "resolver": "the cheapest evidence that would settle it", "sides": [two or more: {"view": "", "assumption": "what this side takes as true", "cites": []}]}],
 "paths": [1 to 4: {"name": "what to do, in at most 8 words", "when": "when it is the right path", "cites": []}],
 "risks": [0 to 3: {"risk": "", "cites": []}],
 "unknowns": [0 to 3: {"question": "", "cites": []}]${verdict === "lean" ? LEAN : ""}}`;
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
    .flatMap((seat) => statements.filter((statement) => statement.seat === seat))
    .map((it) => `${labelOf(labels, it)} [${describe(it)}] ${anonymise(it.text)}`);
}
