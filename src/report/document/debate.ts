// Each seat's own part in the debate.
import { formCamps } from "../../debate/camps.ts";
import { debateIn } from "../../debate/debate.ts";
import type { MarkedLine } from "../../debate/standings.ts";
import type { Statement } from "../../debate/statements.ts";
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
import { t } from "../../words/words.ts";

/** Enough of a line to tell which is meant. */
const LINE_CHARACTERS = 80;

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
      group(t("{who}, round {round}", { who: wording.credits([seat.id]), round }), [
        absences.flatMap(({ kind, cause }) =>
          paragraph(
            kind === "aside"
              ? t("Stepped aside: {cause}", { cause })
              : t("No turn: {cause}", { cause }),
          ),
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
  const byKind = Map.groupBy(marks, ([, { mark, saidToo }]) =>
    mark === "agree" && saidToo ? "saidToo" : mark,
  );
  return [...byKind].map(([kind, all]) => {
    const who = wording.names(all.map(([seat]) => seat));
    return {
      agree: t("agreed by {who}", { who }),
      saidToo: t("also said by {who}", { who }),
      unsure: t("doubted by {who}", { who }),
      dispute: t("disputed by {who}", { who }),
    }[kind];
  });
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
        isPasted(model)
          ? t("Its replies were pasted in.")
          : t("The model is {model}.", { model: model.id }),
        seat.lens && t("Its role was “{role}”.", { role: seat.lens.name }),
      ]).join(" "),
      "quiet",
    ),
    verdict.answers
      .filter((it) => isOwn(it) && !camps.some(({ answer }) => answer === it))
      .flatMap((it) =>
        group(
          t("Its answer in round {round}: {bottomLine}", {
            round: it.round,
            bottomLine: wording.say(it.bottomLine),
          }),
          [answerBlocks(shown, it)],
          "folded",
        ),
      ),
    verdict.moves.filter(isOwn).flatMap(({ kind, round, by }) => [
      ...paragraph(
        kind === "moved"
          ? t("It changed its choice in round {round}.", { round })
          : t("It refined its choice in round {round}.", { round }),
      ),
      ...evidenceBlocks(
        shown,
        verdict.lines.filter(({ id }) => by.includes(id)),
      ),
    ]),
    group(
      t("What it said in checking the answers"),
      notes.map((note) => noteBlocks(shown, note)),
      "folded",
    ),
  ]);
}

function noteBlocks({ verdict, wording }: Presentation, { kind, about, text }: Statement): Block[] {
  if (kind === "remark") return quoted(text);
  if (kind === "missed")
    return quoted(text, t("On what {who} missed", { who: wording.names(present([about])) }));
  const line = verdict.lines.find(({ id }) => id === about);
  if (!line) return [];
  const words = clip(plainWords(line), LINE_CHARACTERS);
  const who = wording.names([line.seat]);
  const leads: Partial<Record<Statement["kind"], string>> = {
    agree: t("It agreed with {who}''s “{words}”", { who, words }),
    dispute: t("It disputed {who}''s “{words}”", { who, words }),
    unsure: t("It was unsure of {who}''s “{words}”", { who, words }),
    stand: t("It stood by {who}''s “{words}”", { who, words }),
    concede: t("It conceded {who}''s “{words}”", { who, words }),
  };
  return quoted(text, leads[kind]);
}

/** Who stood with whom after each round of checking, if anyone moved. */
export function movementBlocks({ record, verdict, wording }: Presentation): Block[] {
  if (verdict.moves.length === 0) return [];
  const rounds = debateIn(record).critiques.map((_, index) => {
    const sides = formCamps(debateIn(record, index + 2)).map(({ seats }) => wording.names(seats));
    return t("After round {round}: {sides}", { round: index + 2, sides: sides.join(" · ") });
  });
  return group(t("Who stood together"), [list(rounds)]);
}
