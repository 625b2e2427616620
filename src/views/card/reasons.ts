// The claims that a card quotes: for a camp's bottom line, and against it.
import { type Claim, isAgreed } from "../../council/debate/standings.ts";
import { sourceName } from "../../council/record/source.ts";
import type { ShownCamp } from "../presentation/camps.ts";
import { citationsOf, safeLink } from "../presentation/sources.ts";
import { bullet, link, present, quote, section } from "../sections.ts";
import type { Line, Section } from "../view.ts";
import type { Card } from "./limits.ts";

export function reasonLines(card: Card, camp: ShownCamp): Line[] {
  const { wording, limits, camps } = card;
  return reasonsFor(card, camp)
    .slice(0, camps.length > 1 ? Math.min(1, limits.reasons) : limits.reasons)
    .flatMap((claim) => {
      const credit = present([wording.names([claim.seat]), standingNote(card, claim)]).join("; ");
      const reason = `“${wording.say(claim.text)}” (${credit})`;
      return present([
        camps.length > 1 ? { text: `Why: ${reason}` } : bullet(reason),
        sourceLine(card, claim),
      ]);
    });
}

export function disputedSections({ doubts, verdict, wording, limits }: Card): Section[] {
  // With no map, nothing else on the card says what the seats argued over.
  const hasRoom = limits.disputes || (limits.extras && !verdict.map);
  if (!doubts.disputed || !hasRoom) return [];
  const { claim, critics, notes } = doubts.disputed;
  const note = notes.at(-1);
  const others = critics.filter((seat) => seat !== note?.seat);
  return section("Disputed", [
    ...present([claim, note]).map(({ seat, text }) =>
      bullet(`${wording.names([seat])}: “${wording.say(text)}”`),
    ),
    others.length > 0 && `${note ? "Also disputed" : "Disputed"} by ${wording.names(others)}.`,
    claim.conceded && `${wording.names([claim.seat])} has conceded it.`,
  ]);
}

export function premortemSections({ doubts: { premortem }, wording, limits }: Card): Section[] {
  if (!premortem || !limits.extras) return [];
  return section(`If this proves wrong, says ${wording.names([premortem.seat])}`, [
    quote(`“${wording.say(premortem.text)}”`),
  ]);
}

/**
 * Where all agree, the agreed claims that the referee picked. Otherwise a camp's strongest claim,
 * undisputed if it has one. A seat that moved made its claims for another bottom line.
 */
function reasonsFor({ verdict, camps }: Card, { seats, position }: ShownCamp): Claim[] {
  const hasMoved = (seat: string): boolean =>
    verdict.moves.some((it) => it.seat === seat && it.kind === "moved");
  const isReason = ({ seat, conceded }: Claim): boolean =>
    seats.includes(seat) && !hasMoved(seat) && !conceded;
  const agreed = verdict.agreements.map(({ claim }) => claim).filter(isReason);
  if (camps.length === 1 && agreed.length > 0) return agreed;
  const rank = ({ seat, standing }: Claim): number =>
    Number(seat !== position.seat) + 2 * Number(standing === "disputed");
  return verdict.claims
    .filter(isReason)
    .toSorted((a, b) => rank(a) - rank(b))
    .slice(0, 1);
}

/** Silence is never agreement, so it names who accepted a claim unless every seat did. */
function standingNote({ record, verdict, wording }: Card, claim: Claim): string {
  const disputed = verdict.disputedClaims.find((it) => it.claim === claim);
  if (disputed) return `disputed by ${wording.names(disputed.critics)}`;
  if (!isAgreed(claim)) return "";
  const critics = [...claim.marks.keys()];
  if (critics.length < record.charter.seats.length - 1)
    return `agreed by ${wording.names(critics)}`;
  // Under a split, "all agree" would be read as of the answer.
  return verdict.camps.length === 1 ? "all agree" : "undisputed";
}

/** A claim shows a source only if code found its quotation there. */
function sourceLine({ record, wording }: Card, claim: Claim): Line | undefined {
  const from = citationsOf(record, claim).find(({ match }) => match === "found")?.from;
  return from && link(`From ${wording.say(sourceName(from))}`, safeLink(from.link));
}
