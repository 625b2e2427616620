import { isSameWording } from "../../debate/positions.ts";
import { visibleStances } from "../../engine/seal.ts";
import { type CouncilRecord, type Dated, decisionInForce } from "../../engine/record/record.ts";
import type { Stance } from "../../engine/record/people.ts";
import { findDecidedChoice } from "../../debate/verdict/choices.ts";
import type { CampWithAnswer } from "../../debate/verdict/best-answer.ts";
import { computeVerdict, type Verdict } from "../../debate/verdict/verdict.ts";
import { shownDate } from "../../text/dates.ts";
import { clip, oneLine } from "../../text/text.ts";
import { bullet, present, section } from "../../view/sections.ts";
import type { Section } from "../../view/view.ts";
import { inQuotes } from "../wording.ts";
import { t } from "../../words/words.ts";

const NAME_CHARACTERS = 40;
const OBJECTIONS_SHOWN = 3;
const OBJECTION_CHARACTERS = 120;

export function unseenNote(): string {
  return t("“Given unseen” means through the form, before any answer or anyone's view was shown.");
}

/** Where a person stands now. Code cannot place all of their own words, so both flags may be false. */
export interface CurrentStance extends Dated<Stance> {
  /** To the decision in force, or else to the council's answer. */
  objects: boolean;
  agrees: boolean;
  /** Theirs that it replaced, oldest first. */
  earlier: Dated<Stance>[];
}

/** Each person's latest view: objections first, agreement last. None while the council is sealed. */
export function currentStances(record: CouncilRecord): CurrentStance[] {
  const rank = ({ objects, agrees }: CurrentStance): number => Number(agrees) - Number(objects);
  return [...Map.groupBy(visibleStances(record), ({ by }) => by.id).values()]
    .flatMap((all) =>
      all.slice(-1).map((latest) => {
        const side = sideTaken(record, latest);
        const earlier = all.slice(0, -1);
        return { ...latest, objects: side === "against", agrees: side === "for", earlier };
      }),
    )
    .toSorted((a, b) => rank(a) - rank(b));
}

/** `Dana objects: “Use Redis” Why: “We run it already.”` */
export function stanceLine(stance: CurrentStance, characters = Infinity): string {
  const say = (text: string): string => inQuotes(clip(oneLine(text), characters));
  const unseen = !stance.isUnseen && stance.earlier.findLast(({ isUnseen }) => isUnseen);
  return present([
    `${stanceLead(stance)}: ${say(stance.choice)}`,
    stance.reason && t("Why: {reason}", { reason: say(stance.reason) }),
    unseen && t("Earlier, given unseen: {view}", { view: say(unseen.choice) }),
  ]).join(" · ");
}

/** For a message shorter than the card. The rest are not counted, since that would read as a score. */
export function objectionSection(record: CouncilRecord): Section[] {
  const all = currentStances(record).filter(({ objects }) => objects);
  return section(t("People's objections"), [
    ...all.slice(0, OBJECTIONS_SHOWN).map((it) => bullet(stanceLine(it, OBJECTION_CHARACTERS))),
    all.length > OBJECTIONS_SHOWN && t("More objections are in the full record."),
  ]);
}

/** All that people have said, whole: each current stance, then those that it replaced. */
export function stanceHistory(
  record: CouncilRecord,
): { heading: string; choice: string; reason: string }[] {
  return currentStances(record).flatMap((current) => [
    {
      ...current,
      heading: t("{who}, on {date}", { who: stanceLead(current), date: shownDate(current.at) }),
    },
    ...current.earlier.toReversed().map((it) => ({
      ...it,
      heading: t("Earlier: {who}, on {date}", {
        who: stanceLead({ ...it, objects: false }),
        date: shownDate(it.at),
      }),
    })),
  ]);
}

export function shortName({ by }: Stance): string {
  return clip(oneLine(by.name), NAME_CHARACTERS);
}

function stanceLead(stance: Stance & { objects: boolean }): string {
  const name = shortName(stance);
  if (!stance.isUnseen) return stance.objects ? t("{name} objects", { name }) : name;
  return stance.objects
    ? t("{name} objects (given unseen)", { name })
    : t("{name} (given unseen)", { name });
}

function sideTaken(record: CouncilRecord, stance: Dated<Stance>): "for" | "against" | null {
  const verdict = computeVerdict(record);
  const answer = leadingCamp(verdict);
  const decision = decisionInForce(record);
  const chosen = decision && findDecidedChoice(decision, verdict);
  const inForce = decision ? chosen?.camp : answer;
  if (decision && isSameWording(stance.choice, chosen?.name ?? decision.choice)) return "for";
  if (stance.isObjection) {
    // It was made against an answer that the team then turned down, perhaps for that very reason.
    const isOvertaken = decision && decision.at > stance.at && answer && inForce;
    return isOvertaken && inForce !== answer ? null : "against";
  }
  const backed = verdict.camps.find(
    ({ id, position }) => id === stance.camp || isSameWording(position.bottomLine, stance.choice),
  );
  if (!backed) return null;
  if (inForce)
    return isSameWording(backed.position.bottomLine, inForce.position.bottomLine)
      ? "for"
      : "against";
  // A referee's path belongs to no camp, but it may rest on what this one said.
  return !decision || chosen?.cites.some(({ seat }) => backed.seats.includes(seat))
    ? null
    : "against";
}

/** A split in which the referee leans nowhere has no answer to object to. */
function leadingCamp({ camps }: Verdict): CampWithAnswer | undefined {
  return camps.length === 1 ? camps[0] : camps.find(({ relation }) => relation === "leaned-to");
}
