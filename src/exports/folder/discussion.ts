import type { Statement, StatementKind } from "../../debate/statements.ts";
import { isBlindRoundClosed } from "../../engine/steps.ts";
import { type Seat, seatName } from "../../engine/record/charter.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import type { Presentation } from "../../report/presentation/presentation.ts";
import {
  groupNotes,
  moveText,
  seatRounds,
  statementLead,
  withheldUntil,
} from "../../report/presentation/rounds.ts";
import { statementCitations } from "../../report/presentation/sources.ts";
import { quoted } from "../../report/document/blocks.ts";
import { blocksMarkdown } from "../../report/render/markdown.ts";
import { bullets, inline, page, quotation, under } from "../../report/render/markup.ts";
import type { Report } from "../../report/document/report.ts";
import { citationBlocks } from "../../report/document/statements.ts";
import { UNKNOWN } from "./parts.ts";
import { inWords } from "../../words/words.ts";

const HEADINGS: Record<StatementKind, string> = {
  position: "Position",
  line: "Reasoning",
  assumption: "Reasoning",
  risk: "Risks",
  "pre-mortem": "Risks",
  unknown: "Unknowns",
  "would change its mind": "Unknowns",
  agree: "Counterpoints",
  dispute: "Counterpoints",
  unsure: "Counterpoints",
  stand: "Counterpoints",
  concede: "Counterpoints",
  remark: "Counterpoints",
  missed: "Counterpoints",
  objection: "Counterpoints",
};

export function discussionPage({ shown, legend }: Report): string {
  const { record } = shown;
  return page([
    "# Discussion",
    "Each quotation is a seat's own words, under the id by which the synthesis cites it.",
    ...blocksMarkdown(legend, 4),
    ...record.charter.seats.flatMap((seat) =>
      under(
        `### Agent: ${inline(agentName(seat))}`,
        isBlindRoundClosed(record) ? seatBlocks(shown, seat) : [],
        isBlindRoundClosed(record) ? "No answer." : inline(`Withheld ${withheldUntil(record)}.`),
      ),
    ),
  ]);
}

/** The format takes "Round 2" in an agent's heading for a misplaced round. */
export function agentName(seat: Seat): string {
  return seatName(seat).replace(/(round|\br)\s*(?=\d)/gi, "$1-no-");
}

/** As the seat gave it with its opening. */
export function statedConfidence(record: CouncilRecord, seat: Seat): string {
  const turn = record.turns.find((it) => it.seat === seat.id && it.kind === "opening");
  const isShown = turn?.kind === "opening" && isBlindRoundClosed(record);
  return (isShown && turn.opening.confidence?.toUpperCase()) || UNKNOWN;
}

function seatBlocks(shown: Presentation, seat: Seat): string[] {
  const { record } = shown;
  return seatRounds(shown, seat).flatMap(({ round, absences, statements, moves }) => {
    const isOpening = round === 1 && statements.length > 0;
    return under(`#### Round ${round}`, [
      ...(round === 1 ? groupNoteBlocks(record, seat) : []),
      ...absences.map(({ kind, cause }) =>
        kind === "aside"
          ? `Stepped aside:\n\n${quotation(inWords(cause))}`
          : `No turn: ${inline(inWords(cause))}`,
      ),
      bullets(moves.map(moveText)),
      ...[...new Set(Object.values(HEADINGS))].flatMap((heading) =>
        under(
          `#### ${heading}`,
          statements
            .filter(({ kind }) => HEADINGS[kind] === heading)
            .flatMap((it) => said(shown, it)),
          isOpening ? "None stated in this round." : undefined,
        ),
      ),
      ...(isOpening ? ["#### Confidence", statedConfidence(record, seat)] : []),
    ]);
  });
}

/** A position is followed by the whole answer that the seat wrote in that round. */
function said(shown: Presentation, statement: Statement): string[] {
  const { record, verdict } = shown;
  const { kind, step, text } = statement;
  const answer = verdict.answers.find(
    (it) => kind === "position" && it.step === step && !it.isOutline,
  );
  return blocksMarkdown(
    [
      ...quoted(text, statementLead(shown, statement)),
      ...quoted(answer?.text, "Its whole answer"),
      ...citationBlocks(statementCitations(record, statement)),
    ],
    5,
  );
}

function groupNoteBlocks(record: CouncilRecord, seat: Seat): string[] {
  return groupNotes(record, seat).flatMap(({ who, notes }) => [
    `${inline(who)}:`,
    ...notes.map(quotation),
  ]);
}
