import { visibleStances } from "../../engine/seal.ts";
import type { CouncilRecord, Dated } from "../../engine/record/record.ts";
import type { Stance } from "../../engine/record/people.ts";
import type { Person } from "../../engine/record/place.ts";
import { isAnObjection } from "../../debate/verdict/aim.ts";
import { shownDate } from "../../text/dates.ts";
import { clip, oneLine } from "../../text/text.ts";
import { bullet, present, section } from "../../view/sections.ts";
import type { Section } from "../../view/view.ts";
import { inQuotes, withOrigin } from "../wording.ts";
import { t } from "../../words/words.ts";

const NAME_CHARACTERS = 40;
const AIM_CHARACTERS = 120;
const OBJECTIONS_SHOWN = 3;
const OBJECTION_CHARACTERS = 120;

export function unseenNote(): string {
  return t("“Given unseen” means through the form, before any answer or anyone's view was shown.");
}

/** Where a person stands now. */
export interface CurrentStance extends Dated<Stance> {
  objects: boolean;
  /** Theirs that it replaced, oldest first. */
  earlier: Dated<Stance>[];
}

/** Each person's latest view: objections first, agreement last. None while the council is sealed. */
export function currentStances(record: CouncilRecord): CurrentStance[] {
  const rank = ({ objects, aim }: CurrentStance): number =>
    objects ? -1 : Number(aim?.side === "for");
  return [...Map.groupBy(visibleStances(record), ({ by }) => by.id).values()]
    .flatMap((all) =>
      all.slice(-1).map((latest) => ({
        ...latest,
        objects: isAnObjection(latest),
        earlier: all.slice(0, -1),
      })),
    )
    .toSorted((a, b) => rank(a) - rank(b));
}

export function standingObjection(record: CouncilRecord, person: Person): Stance | undefined {
  return currentStances(record).find(({ by, objects }) => objects && by.id === person.id);
}

/** `Dana objected to “Use Postgres”: “Use Redis” · Why: “We run it already.”` */
export function stanceLine(stance: CurrentStance, characters = Infinity): string {
  const say = (text: string): string => inQuotes(clip(oneLine(text), characters));
  const unseen = !stance.isUnseen && stance.earlier.findLast(({ isUnseen }) => isUnseen);
  const onlyNamesAim = stance.objects && stance.aim?.side === "for";
  const lead = stanceLead(stance, Math.min(characters, AIM_CHARACTERS));
  return present([
    onlyNamesAim ? lead : `${lead}: ${say(stance.choice)}`,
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
  return currentStances(record).flatMap((current) =>
    [current, ...current.earlier.toReversed()].map((it) => {
      const [who, date] = [stanceLead(it), shownDate(it.at)];
      return {
        heading:
          it === current
            ? t("{who}, on {date}", { who, date })
            : t("Earlier: {who}, on {date}", { who, date }),
        choice: it.choice,
        reason: it.reason,
      };
    }),
  );
}

export function shortName({ by }: Stance): string {
  return clip(oneLine(by.name), NAME_CHARACTERS);
}

function stanceLead(stance: Stance, characters = Infinity): string {
  return withOrigin(whoAndAim(stance, characters), stance.carried);
}

function whoAndAim(stance: Stance, characters: number): string {
  const { aim, isUnseen } = stance;
  const name = shortName(stance);
  if (!isAnObjection(stance)) return isUnseen ? t("{name} (given unseen)", { name }) : name;
  if (isUnseen) return t("{name} objected (given unseen)", { name });
  if (aim?.words === "")
    return t("{name} objected to a decision that has been forgotten", { name });
  return aim
    ? t("{name} objected to “{aim}”", { name, aim: clip(oneLine(aim.words), characters) })
    : t("{name} objected before anything was chosen", { name });
}
