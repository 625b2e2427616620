import { resultAsParent } from "../../debate/follow-up.ts";
import type { ParentResult } from "../../engine/record/charter.ts";
import { isSameWording } from "../../debate/positions.ts";
import { NO_QUESTION } from "../../engine/record/topic.ts";
import { clip } from "../../text/text.ts";
import { bullet, section } from "../../view/sections.ts";
import type { Section } from "../../view/view.ts";
import { inQuotes, versus } from "../wording.ts";
import type { Card } from "./limits.ts";
import { t } from "../../words/words.ts";

const QUESTION_CHARACTERS = 140;
const CAMPS_SHOWN = 2;

/** How an inversion's parent came out. Whether the two say the same is left to the reader. */
export function inversionSections({ record, verdict, wording, limits }: Card): Section[] {
  const { parent } = record.charter;
  if (parent?.relation !== "inversion" || verdict.camps.length === 0) return [];
  const { question, camps } = parent.upshot;
  const shown = limits.extras ? CAMPS_SHOWN : 1;
  return section(t("As first asked"), [
    limits.extras && question !== NO_QUESTION && clip(wording.say(question), QUESTION_CHARACTERS),
    ...camps.slice(0, shown).map(({ who, position, leanedTo }) =>
      bullet(
        t("“{bottomLine}” ({who}{isLean, select, true {; the referee's lean} other {}})", {
          bottomLine: wording.say(position),
          who: clip(who, limits.characters),
          isLean: leanedTo,
        }),
      ),
    ),
    camps.length > shown &&
      t("And {count, plural, one {# more answer} other {# more answers}}.", {
        count: camps.length - shown,
      }),
    limits.extras &&
      t(
        "This card answers it from the other side. If the two differ, the wording or chance steered the answer.",
      ),
  ]);
}

/** What a redo was told, and how the council before it came out. */
export function redoSections({ record, wording, limits }: Card): Section[] {
  const { parent } = record.charter;
  if (parent?.relation !== "redo") return [];
  const [before, now] = [answersOf(parent.upshot), answersOf(resultAsParent(record))];
  const isSame =
    before.length === now.length &&
    now.every((answer) => before.some((it) => isSameWording(it, answer)));
  const say = (answers: string[]): string => {
    const characters = Math.min(limits.characters, QUESTION_CHARACTERS);
    const quoted = answers.map((it) => inQuotes(clip(wording.say(it), characters)));
    if (quoted.length === 0) return t("No answer");
    return versus(quoted.length > CAMPS_SHOWN ? [...quoted.slice(0, CAMPS_SHOWN), "…"] : quoted);
  };
  return section(t("What changed"), [
    parent.correction
      ? t("Told: {correction}", {
          correction: clip(wording.say(parent.correction), 2 * QUESTION_CHARACTERS),
        })
      : t("It read the thread as it now stands."),
    isSame
      ? t("The answer is the same as before.")
      : t("Was {before}, now {now}", { before: say(before), now: say(now) }),
  ]);
}

/** The bottom line that the referee leaned to, or else every camp's. */
function answersOf({ camps }: ParentResult): string[] {
  const leanedTo = camps.filter((it) => it.leanedTo);
  return (leanedTo.length > 0 ? leanedTo : camps).map(({ position }) => position);
}
