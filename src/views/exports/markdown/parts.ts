// What several pages of a Markdown export say in the same words.
import type { Statement } from "../../../council/debate/statements.ts";
import { isBlindRoundClosed, statusOf } from "../../../council/flow/steps.ts";
import type { Seat } from "../../../council/record/charter.ts";
import { isPasted } from "../../../council/record/model.ts";
import { modelOf } from "../../../council/record/played-by.ts";
import type { CouncilRecord } from "../../../council/record/record.ts";
import { castingNotes, flowNotes } from "../../presentation/caveats.ts";
import type { Presentation } from "../../presentation/presentation.ts";
import { stanceHistory } from "../../presentation/stances.ts";
import { withheldUntil } from "../../presentation/seal.ts";
import { type Citation, citationLead, citationsOf } from "../../presentation/sources.ts";
import { present } from "../../sections.ts";
import { bullets, inline, quotation } from "./markup.ts";

export const UNKNOWN = "unknown";
export const NOTHING_ASKED = "No question was asked. The council was convened on the context.";

const STAGES = {
  running: "The council is still running.",
  waiting: "The council is waiting for a person.",
  stopped: "The council was stopped before its end.",
  failed: "The council failed: no seat answered.",
  forgotten: "The council has been forgotten.",
  finished: null,
};

/** Of a pasted seat, only what the person said it was. */
export function seatModelName(record: CouncilRecord, seat: Seat): string {
  const model = modelOf(record, seat);
  if (!isPasted(model)) return model.id;
  const named = record.attempts.findLast(
    ({ step, result }) =>
      result?.answeredBy && record.turns.some((it) => it.step === step && it.seat === seat.id),
  );
  return named?.result?.answeredBy ?? UNKNOWN;
}

/** Unless two different models are known to have taken part, no more than a rehearsal is claimed. */
export function isRehearsal({ record, verdict }: Presentation): boolean {
  const { seats, replay } = record.charter;
  const heard = seats.filter(({ id }) => verdict.statements.some(({ seat }) => seat === id));
  const names = (heard.length > 1 ? heard : seats).map((seat) => seatModelName(record, seat));
  const known = names.filter((name) => name !== UNKNOWN).map((name) => name.toLowerCase());
  return replay || new Set(known).size < 2;
}

/** Whatever should change how far a reader trusts the export. */
export function caveatsOf(shown: Presentation): string[] {
  const { record, verdict } = shown;
  return present([
    record.charter.replay && "A demonstration: recorded replies were played back.",
    STAGES[statusOf(record)],
    !isBlindRoundClosed(record) && `No answer is shown ${withheldUntil(record)}.`,
    verdict.outcome === "one-opinion" && "Only one seat answered: this is one model's opinion.",
    verdict.outcome === "not-compared" && "Not compared: no seat marked another's claims.",
    isRehearsal(shown) && "A rehearsal: the seats are not known to be different models.",
    ...flowNotes(shown),
    ...castingNotes(shown),
    "A citation shows where a point came from, not that it is true.",
  ]);
}

export function gapsOf({ verdict, wording }: Presentation): string[] {
  return present([
    ...verdict.absences.map(
      ({ seat, round, kind, cause }) =>
        `${wording.credits([seat])} ${kind === "aside" ? "stepped aside" : "had no turn"} in round ${round}: ${cause}`,
    ),
    ...verdict.stepFailures.map(({ who, cause }) => `${who} failed: ${cause}`),
    verdict.refereeFailure && `The referee gave no map: ${verdict.refereeFailure}`,
  ]);
}

/** Quotations keep the labels that the models saw. */
export function legend({ charter }: CouncilRecord): string {
  return bullets(charter.aliases.map(({ label, name }) => `${label} is ${name}`));
}

export function stanceBlocks(record: CouncilRecord): string[] {
  return stanceHistory(record).flatMap(({ heading, choice, reason }) => [
    `${inline(heading)}:`,
    quotation(choice),
    ...(reason ? ["Why:", quotation(reason)] : []),
  ]);
}

export function cited(shown: Presentation, statement: Statement): string {
  const { id, seat, round, kind } = statement;
  const lead = `${inline(shown.wording.names([seat]))}, ${kind} in round ${round} (${inline(id)}):`;
  return quotedUnder(lead, shown.record, statement);
}

/** A statement, and then what it quotes from the sources. */
export function quotedUnder(lead: string, record: CouncilRecord, statement: Statement): string {
  const citations = citationsOf(record, statement).flatMap(citationBlocks);
  return [lead, quotation(statement.text), ...citations].join("\n\n");
}

export function citationBlocks(citation: Citation): string[] {
  return [`${inline(citationLead(citation))}:`, quotation(citation.quote)];
}
