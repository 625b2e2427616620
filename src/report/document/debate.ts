// Each seat's own part in the debate.
import { formCamps } from "../../debate/camps.ts";
import { debateIn } from "../../debate/debate.ts";
import type { MarkedLine } from "../../debate/standings.ts";
import type { Statement, StatementKind } from "../../debate/statements.ts";
import type { Seat } from "../../engine/record/charter.ts";
import { isPasted } from "../../engine/record/model.ts";
import { playedBy } from "../../engine/record/record.ts";
import { clip } from "../../text/text.ts";
import { plainWords } from "../presentation/answer-lines.ts";
import type { Presentation } from "../presentation/presentation.ts";
import { groupNotes, moveText, seatRounds, statementLead } from "../presentation/rounds.ts";
import { statementCitations } from "../presentation/sources.ts";
import { present } from "../../view/sections.ts";
import { answerBlocks } from "./answers.ts";
import { type Block, group, list, paragraph, quoted } from "./blocks.ts";
import { citationBlocks, evidenceBlocks } from "./statements.ts";

/** Enough of a line to tell which is meant. */
const LINE_CHARACTERS = 80;

const NOTE_VERBS: Partial<Record<StatementKind, string>> = {
  agree: "agreed with",
  dispute: "disputed",
  unsure: "was unsure of",
  stand: "stood by",
  concede: "conceded",
};

/** Every statement under its id, round by round. */
export function roundBlocks(shown: Presentation, seat: Seat): Block[] {
  const { record, verdict, wording } = shown;
  const statementBlocks = (statement: Statement): Block[] => {
    const line = verdict.lines.find(({ id }) => id === statement.id);
    const lead = [statementLead(shown, statement), ...(line ? marksOn(shown, line) : [])];
    return [
      ...quoted(statement.text, lead.join(" · ")),
      ...citationBlocks(statementCitations(record, statement)),
    ];
  };
  return [
    ...groupNotes(record, seat).flatMap(({ who, notes }) => group(who, [list(notes)])),
    ...seatRounds(shown, seat).flatMap(({ round, absences, statements, moves }) =>
      group(`${wording.credits([seat.id])}, round ${round}`, [
        absences.flatMap(({ kind, cause }) =>
          paragraph(`${kind === "aside" ? "Stepped aside" : "No turn"}: ${cause}`),
        ),
        verdict.answers
          .filter((it) => it.seat === seat.id && it.round === round && !it.isOutline)
          // Its quotations follow, under the statements that they belong to.
          .flatMap((it) => answerBlocks(shown, it).filter(({ kind }) => kind === "answer")),
        statements.flatMap(statementBlocks),
        list(moves.map(moveText)),
      ]),
    ),
  ];
}

/** `agreed by Skeptic`, and so on for each kind of mark that the line got. */
function marksOn({ wording }: Presentation, { marks }: MarkedLine): string[] {
  const verbs = { agree: "agreed by", unsure: "doubted by", dispute: "disputed by" };
  const byVerb = Map.groupBy(marks, ([, { mark, saidToo }]) =>
    mark === "agree" && saidToo ? "also said by" : verbs[mark],
  );
  return [...byVerb].map(([verb, all]) => `${verb} ${wording.names(all.map(([seat]) => seat))}`);
}

/** Whatever of a seat the camps' answers and the cautions leave out, so that nothing is said twice. */
export function remainderBlocks(shown: Presentation, seat: Seat): Block[] {
  const { record, verdict, wording, camps } = shown;
  const model = playedBy(record, seat);
  const isOwn = (it: { seat: string }): boolean => it.seat === seat.id;
  const placed = [...verdict.additions, ...verdict.disputedLines.flatMap(({ notes }) => notes)];
  const notes = verdict.statements.filter(
    (it) => isOwn(it) && !placed.some(({ id }) => id === it.id),
  );
  return group(wording.credits([seat.id]), [
    paragraph(
      present([
        isPasted(model) ? "Its replies were pasted in." : `The model is ${model.id}.`,
        seat.lens && `Its role was “${seat.lens.name}”.`,
      ]).join(" "),
      "quiet",
    ),
    verdict.answers
      .filter((it) => isOwn(it) && !camps.some(({ answer }) => answer === it))
      .flatMap((it) =>
        group(
          `Its answer in round ${it.round}: ${wording.say(it.bottomLine)}`,
          [answerBlocks(shown, it)],
          "folded",
        ),
      ),
    verdict.moves.filter(isOwn).flatMap(({ kind, round, by }) => [
      ...paragraph(`It ${kind === "moved" ? "changed" : "refined"} its choice in round ${round}.`),
      ...evidenceBlocks(
        shown,
        verdict.lines.filter(({ id }) => by.includes(id)),
      ),
    ]),
    group(
      "What it said in checking the answers",
      notes.map((note) => noteBlocks(shown, note)),
      "folded",
    ),
  ]);
}

function noteBlocks({ verdict, wording }: Presentation, { kind, about, text }: Statement): Block[] {
  if (kind === "remark") return quoted(text);
  if (kind === "missed") return quoted(text, `On what ${wording.names(present([about]))} missed`);
  const line = verdict.lines.find(({ id }) => id === about);
  if (!line) return [];
  const words = clip(plainWords(line), LINE_CHARACTERS);
  return quoted(text, `It ${NOTE_VERBS[kind]} ${wording.names([line.seat])}'s “${words}”`);
}

/** Who stood with whom after each round of checking, if anyone moved. */
export function movementBlocks({ record, verdict, wording }: Presentation): Block[] {
  if (verdict.moves.length === 0) return [];
  const rounds = debateIn(record).critiques.map((_, index) => {
    const sides = formCamps(debateIn(record, index + 2)).map(({ seats }) => wording.names(seats));
    return `After round ${index + 2}: ${sides.join(" · ")}`;
  });
  return group("Who stood together", [list(rounds)]);
}
