import { isSameWording } from "../../debate/positions.ts";
import { NO_QUESTION } from "../../engine/record/topic.ts";
import { clip, plural } from "../../text/text.ts";
import { bullet, section } from "../../view/sections.ts";
import type { Section } from "../../view/view.ts";
import type { Card } from "./limits.ts";

const QUESTION_CHARACTERS = 140;
const CAMPS_SHOWN = 2;

/** How an inversion's parent came out. Whether the two say the same is left to the reader. */
export function inversionSections({ record, verdict, wording, limits }: Card): Section[] {
  const { parent } = record.charter;
  if (parent?.relation !== "inversion" || verdict.camps.length === 0) return [];
  const { question, camps } = parent.upshot;
  const shown = limits.extras ? CAMPS_SHOWN : 1;
  return section("As first asked", [
    limits.extras && question !== NO_QUESTION && clip(wording.say(question), QUESTION_CHARACTERS),
    ...camps
      .slice(0, shown)
      .map(({ who, position, leanedTo }) =>
        bullet(
          `“${wording.say(position)}” (${clip(who, limits.characters)}${leanedTo ? "; the referee's lean" : ""})`,
        ),
      ),
    camps.length > shown && `And ${plural(camps.length - shown, "more answer")}.`,
    limits.extras &&
      "This card answers it from the other side. If the two differ, the wording or chance steered the answer.",
  ]);
}

/** What a redo was told, and how the council before it came out. */
export function redoSections({ record, wording, limits, camps }: Card): Section[] {
  const { parent } = record.charter;
  if (parent?.relation !== "redo") return [];
  const before = parent.upshot.camps.map(({ position }) => position);
  const isSame =
    before.length === camps.length &&
    camps.every(({ position }, index) => isSameWording(position.bottomLine, before[index] ?? ""));
  const earlier = before
    .slice(0, limits.extras ? CAMPS_SHOWN : 1)
    .map((it) => `“${clip(wording.say(it), QUESTION_CHARACTERS)}”`);
  const more = before.length > earlier.length ? ` and ${before.length - earlier.length} more` : "";
  return section("What changed", [
    parent.correction
      ? `Told: ${clip(wording.say(parent.correction), 2 * QUESTION_CHARACTERS)}`
      : "It read the thread as it now stands.",
    isSame
      ? "The answer is the same as before."
      : `Before, the answer was ${earlier.join(" vs. ")}${more}`,
  ]);
}
