import type { Seat } from "../../council/record/charter.ts";
import { isPasted } from "../../council/record/model.ts";
import type { CouncilRecord, Dated, Decision } from "../../council/record/record.ts";
import type { Statement } from "../../council/debate/statements.ts";
import { isBlindRoundClosed, statusOf } from "../../council/flow/steps.ts";
import { type HeldCamp, verdictOf } from "../../council/verdict/verdict.ts";
import { castingNotes, flowNotes } from "./caveats.ts";
import type { Card } from "../card/limits.ts";
import { present } from "../sections.ts";
import { modelOf, wordingOf } from "../words.ts";
import { bullets, inline, quotation } from "../exports/markdown/markup.ts";

/** What every part of an export is drawn from: a card that has room for everything. */
export type Dossier = Card;

export const UNKNOWN = "unknown";

export const RESULT_WORDS = {
  well: "It went well",
  mixed: "Mixed",
  badly: "It went badly",
  "too-early": "Too early to tell",
};

const RELATIONS = {
  "leaned-to": "The referee leans to",
  dissent: "Dissent:",
  "also-held": "Also held:",
  held: "Held by",
};

const STAGES = {
  running: "The council is still running.",
  waiting: "The council is waiting for a person.",
  stopped: "The council was stopped before its end.",
  failed: "The council failed: no seat answered.",
  forgotten: "The council has been forgotten.",
  finished: null,
};

export function dossierOf(record: CouncilRecord): Dossier {
  const room = { agreements: Infinity, disputes: Infinity, characters: Infinity, extras: true };
  return { record, verdict: verdictOf(record), wording: wordingOf(record), room };
}

/** The decision in force. Putting it off again withdraws an earlier one. */
export function standingDecision({ decisions }: CouncilRecord): Dated<Decision> | null {
  const latest = decisions.at(-1);
  return latest && latest.kind !== "not-yet" ? latest : null;
}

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
export function isRehearsal({ record, verdict }: Dossier): boolean {
  const { seats, replay } = record.charter;
  const heard = seats.filter(({ id }) => verdict.statements.some(({ seat }) => seat === id));
  const names = (heard.length > 1 ? heard : seats).map((seat) => seatModelName(record, seat));
  const known = names.filter((name) => name !== UNKNOWN).map((name) => name.toLowerCase());
  return replay || new Set(known).size < 2;
}

/** Whatever should change how far a reader trusts the export. */
export function caveatsOf(dossier: Dossier): string[] {
  const { record, verdict } = dossier;
  return present([
    record.charter.replay && "A demonstration: recorded replies were played back.",
    STAGES[statusOf(record)],
    !isBlindRoundClosed(record) && "No answer is shown until the first round closes.",
    verdict.outcome === "one-opinion" && "Only one seat answered: this is one model's opinion.",
    verdict.outcome === "not-compared" && "Not compared: no seat marked another's claims.",
    isRehearsal(dossier) && "A rehearsal: the seats are not known to be different models.",
    ...flowNotes(dossier),
    ...castingNotes(dossier),
    "A citation shows where a point came from, not that it is true.",
  ]);
}

export function gapsOf({ verdict, wording }: Dossier): string[] {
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

export function cited({ wording }: Dossier, { id, seat, round, kind, text }: Statement): string {
  return `${inline(wording.names([seat]))}, ${kind} in round ${round} (${inline(id)}):\n\n${quotation(text)}`;
}

export function campHeading({ wording }: Dossier, { relation, seats, carried }: HeldCamp): string {
  const note = carried ? ", carried from an earlier round" : "";
  return inline(`${RELATIONS[relation]} ${wording.credits(seats)}${note}`);
}

/** A camp's position, and the last objection of each of its seats. */
export function campWords({ verdict }: Dossier, { position, seats }: HeldCamp): Statement[] {
  const objections = seats.flatMap(
    (seat) =>
      verdict.statements.findLast((it) => it.seat === seat && it.kind === "objection") ?? [],
  );
  return [position, ...objections];
}

/** Each disputed claim, followed by the last note of each seat that disputes it. */
export function disputedClaims({
  verdict,
}: Dossier): { claim: Statement; notes: Statement[]; critics: string[] }[] {
  return verdict.claims
    .filter(({ standing }) => standing === "disputed")
    .map((claim) => {
      const critics = [...claim.marks].flatMap(([seat, { mark }]) =>
        mark === "dispute" ? seat : [],
      );
      const notes = critics.flatMap(
        (critic) =>
          verdict.statements.findLast(
            ({ seat, kind, about }) => seat === critic && kind === "dispute" && about === claim.id,
          ) ?? [],
      );
      return { claim, notes, critics };
    });
}
