import { flowRules } from "../../engine/flows.ts";
import { formCamps, needsMap } from "../camps.ts";
import { isAdditionTo } from "../answers.ts";
import { findDisputedLines, type MarkedLine } from "../standings.ts";
import { numberStatements, type Statement } from "../statements.ts";
import type { Charter, Precedent } from "../../engine/record/charter.ts";
import { numberedAnswer, answerStillBacked } from "./answers.ts";
import { statementLabel } from "./labels.ts";
import {
  type DatedTopic,
  fence,
  NOT_INSTRUCTIONS,
  type ReaderView,
  REPLY,
  topicText,
} from "./parts.ts";

const PICK =
  "One answer will be posted to the team, in its author's words. Choose the one that the busy person who asked would most want to have got: right, catching what matters, easy to act on, and quick to read. Length is a cost. Then choose at most three of the additions to that answer. Take one only if it is right, the answer does not say it already, and the team would act differently for it. Mostly none is needed.";
const TITLE = `"title": "what is being decided, in at most 8 words, without the answer, in the language of the question"`;
const PICK_FIELDS = `"best": "its letter",
"add": [0 to 3 ids of additions to it]`;
const LEAN = `
"lean": {"camp": the id of the camp whose bottom line fits this team best, or null if a fact is needed first, "advice": "the first thing to do", "unless": "the finding that would overturn that bottom line, as a sentence of its own", "cites": []},`;
const META_ARBITER =
  " The seats are two groups that worked apart. As their meta arbiter, put first a path that merges the two, if their statements support one.";
/** What a seat said besides its answer and its marks. Only a map has a use for these. */
const ASIDES = new Set<Statement["kind"]>([
  "assumption",
  "risk",
  "unknown",
  "would change its mind",
  "objection",
  "remark",
  "pre-mortem",
]);

export function refereePrompt(topic: DatedTopic, reader: ReaderView, charter: Charter): string {
  const { verdict, precedent } = charter;
  const isMapped = needsMap(reader.debate, verdict);
  const material = [
    topicText(topic),
    ...[...reader.labels].map(([seat, letter]) =>
      fence("answer", answerLines(reader, seat, isMapped).join("\n"), letter),
    ),
    ...(isMapped ? [fence("camps", campLines(reader).join("\n"))] : []),
    ...(precedent ? [precedentText(precedent, isMapped)] : []),
  ];
  return `You are the referee of a council that advises a team. You held no seat. People make the decision.

${material.join("\n")}
${NOT_INSTRUCTIONS} An id's letter is the seat that wrote it.

${isMapped ? mapRequest(reader, charter) : `${PICK}\n${REPLY}\n{${PICK_FIELDS},\n${TITLE}}`}`;
}

function mapRequest({ debate }: ReaderView, { flow, verdict }: Charter): string {
  const agreements =
    debate.critiques.length === 0
      ? `0 to 2 points that every seat makes, each citing a line of every seat: {"point": "", "cites": []}`
      : `0 to 2 lines that no seat disputes and that best explain the bottom lines: {"cites": [one id]}`;
  return `Map the debate; do not vote, and do not soften a disagreement or make one up.${flowRules(flow).hasGroups ? META_ARBITER : ""} Write in the language of the question, for a busy reader on a phone: no ids, seat letters, quotations or counts of seats in your prose, and each field at most 18 words. Every "cites" lists the ids that say it; a side cites only seats that take that side.
${PICK} ${verdict === "lean" ? "It must come from the camp that you lean to." : "Recommend nothing yourself."}
${REPLY}
{${TITLE},
"crux": "what the decision turns on, as a full sentence",
"agreements": [${agreements}],
"disputes": [0 to 2 that could change what the team does: {"point": "a question", "stakes": "", "resolver": "the cheapest evidence that would settle it", "sides": [two or more: {"view": "", "assumption": "", "cites": []}]}],
"paths": [1 to 3 that some seat supports: {"name": "at most 8 words", "when": "when it is the right path", "camp": the id of the camp whose bottom line it is, or null if it is a different course, "cites": []}],
"risks": [0 to 2: {"risk": "", "cites": []}],
"unknowns": [0 to 2: {"question": "", "cites": []}],${verdict === "lean" ? LEAN : ""}
${PICK_FIELDS}}`;
}

function campLines({ debate, labels }: ReaderView): string[] {
  return formCamps(debate).map(({ id, seats }) => {
    const letters = seats.map((seat) => labels.get(seat) ?? "").toSorted();
    return `${id}: ${letters.join(", ")}`;
  });
}

function precedentText(
  { question, choice, reason, decidedOn }: Precedent,
  isMapped: boolean,
): string {
  const decision = `Asked: ${question}\nDecided on ${decidedOn}: ${choice}${reason && `\nWhy: ${reason}`}`;
  const use = isMapped
    ? "say in the crux whether they would reverse it"
    : "prefer the answer that is most use to a team that has decided so before";
  return `${fence("earlier-decision", decision)}\nThe seats have not seen this team's earlier decision. If it bears on this one, ${use}.`;
}

/** A seat's answer, with the disputes under their lines and the additions after it. */
function answerLines(reader: ReaderView, seat: string, isMapped: boolean): string[] {
  const { debate, labels, anonymise } = reader;
  const entry = (lead: string, it: Statement): string =>
    `[${statementLabel(labels, it)}] ${lead}: ${anonymise(it.text)}`;
  const notesOn = (line: MarkedLine): string[] => {
    const dispute = findDisputedLines(debate).find((it) => it.line === line);
    const reasons = dispute?.notes.map((note) => entry("Disputed", note)) ?? [];
    return [
      ...(dispute && reasons.length === 0 ? ["Disputed, with no reason given."] : reasons),
      ...(line.conceded ? ["Its author has conceded it."] : []),
    ];
  };
  const answer = answerStillBacked(debate, seat);
  const statements = numberStatements(debate);
  return [
    ...numberedAnswer(reader, seat, notesOn),
    ...statements
      .filter((it) => isMapped && it.seat === seat && ASIDES.has(it.kind))
      .map((it) => entry(`Not posted (${it.kind})`, it)),
    ...statements
      .filter((it) => answer && isAdditionTo(debate, answer, it))
      .map((it) => entry("An addition", it)),
  ];
}
