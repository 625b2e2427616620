import type { Statement, StatementKind } from "../../../council/debate/statements.ts";
import { isBlindRoundClosed, phasesOf } from "../../../council/flow/steps.ts";
import { nameOf, type Seat } from "../../../council/record/charter.ts";
import { type CouncilRecord, turnOf } from "../../../council/record/record.ts";
import { capitalise } from "../../../text/text.ts";
import type { Presentation } from "../../presentation/presentation.ts";
import { withheldUntil } from "../../presentation/seal.ts";
import { bullets, inline, page, quotation, under } from "./markup.ts";
import { citationBlocks, legend, UNKNOWN } from "./parts.ts";

const HEADINGS: Record<StatementKind, string> = {
  position: "Position",
  claim: "Reasoning",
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

export function discussionPage(shown: Presentation): string {
  const { record } = shown;
  return page([
    "# Discussion",
    "Each quotation is a seat's own words, under the id by which the synthesis cites it.",
    legend(record),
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
  return nameOf(seat).replace(/(round|\br)\s*(?=\d)/gi, "$1-no-");
}

/** As the seat gave it with its opening. */
export function confidenceOf(record: CouncilRecord, seat: Seat): string {
  const turn = record.turns.find((it) => it.seat === seat.id && it.kind === "opening");
  const isShown = turn?.kind === "opening" && isBlindRoundClosed(record);
  return (isShown && turn.opening.confidence?.toUpperCase()) || UNKNOWN;
}

function seatBlocks(shown: Presentation, seat: Seat): string[] {
  const { record, verdict } = shown;
  return Array.from({ length: record.charter.rounds }, (_, index) => index + 1).flatMap((round) => {
    const own = <T extends { seat: string; round: number }>(all: T[]): T[] =>
      all.filter((it) => it.seat === seat.id && it.round === round);
    const statements = own(verdict.statements);
    const isOpening = round === 1 && statements.length > 0;
    return under(`#### Round ${round}`, [
      ...(round === 1 ? groupNoteBlocks(record, seat) : []),
      ...own(verdict.absences).map(({ kind, cause }) =>
        kind === "aside" ? `Stepped aside:\n\n${quotation(cause)}` : `No turn: ${inline(cause)}`,
      ),
      bullets(
        own(verdict.moves).map(({ kind, by }) =>
          by.length > 0 ? `${capitalise(kind)} by ${by.join(", ")}.` : "Moved, unexplained.",
        ),
      ),
      ...[...new Set(Object.values(HEADINGS))].flatMap((heading) =>
        under(
          `#### ${heading}`,
          statements.filter(({ kind }) => HEADINGS[kind] === heading).map((it) => said(shown, it)),
          isOpening ? "None stated in this round." : undefined,
        ),
      ),
      ...(isOpening ? ["#### Confidence", confidenceOf(record, seat)] : []),
    ]);
  });
}

function said(shown: Presentation, statement: Statement): string {
  const { verdict, wording } = shown;
  const { id, kind, about, text } = statement;
  const claim = verdict.claims.find((it) => it.id === id);
  let label: string = kind;
  if (claim) label = `claim, ${claim.standing}${claim.conceded ? ", conceded" : ""}`;
  if (about)
    label = kind === "missed" ? `missed by ${wording.names([about])}` : `${kind}, on ${about}`;
  const lead = `${inline(`${capitalise(label)} (${id})`)}:`;
  return [lead, quotation(text), ...citationBlocks(shown, statement)].join("\n\n");
}

function groupNoteBlocks(record: CouncilRecord, seat: Seat): string[] {
  return phasesOf(record)
    .flatMap(({ steps }) => steps)
    .flatMap((step) => {
      const turn = turnOf(record, step.key);
      return step.seat?.id === seat.id && turn?.kind === "notes"
        ? [`${inline(step.who)}:`, ...turn.notes.map(quotation)]
        : [];
    });
}
