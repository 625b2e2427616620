import type { CouncilRecord } from "../../council/record/record.ts";
import { spendOf } from "../../council/cost/spend.ts";
import { clip, oneLine, plural } from "../../text/text.ts";
import { button } from "../actions.ts";
import { bullet, notice, quote, section } from "../sections.ts";
import type { View } from "../view.ts";
import { dateOf } from "../../text/dates.ts";
import { costText } from "../words.ts";

const EXCERPT_CHARACTERS = 140;
const NOTES_CHARACTERS = 3_000;

export function helpView(): View {
  return notice(
    "I put hard questions to several models. Say “convene a council: should we…?”, or “convene a council on this” in a thread. Under a card, say “go deeper on…” or “invert that”. /council opens a form with the options.",
  );
}

export function startOffer(
  offerId: string,
  preface = "Put this to a council of several models?",
): View {
  return notice(`${preface} Nothing is spent until you start it.`, [
    button("Start", "start", offerId),
  ]);
}

/** All that is shown of a council once its content is gone. */
export function forgottenView({ charter, convenedAt, forgotten, attempts }: CouncilRecord): View {
  const spend = spendOf(attempts);
  return notice(
    `Council ${charter.id}, convened on ${dateOf(convenedAt)}, was forgotten on ${dateOf(forgotten?.at ?? 0)}. It made ${plural(spend.calls, "call")} (${costText(spend)}).`,
  );
}

export function notesView(
  notes: { text: string; author: string }[],
  files: { name: string }[],
): View {
  const title = "What every council in this channel reads";
  const room = Math.floor(NOTES_CHARACTERS / Math.max(1, notes.length));
  const lines = [
    ...files.map(({ name }) => bullet(`${name}, from the settings`)),
    ...notes.map(({ text, author }, index) => `${index + 1}. ${clip(`${author}: ${text}`, room)}`),
    notes.length > 0
      ? "To remove one: “@council forget note 1”."
      : "To add a note: “@council remember: …”.",
  ];
  return { title, sections: section(title, lines), buttons: [] };
}

/** Outside a thread, "this" could mean anything, so the asker confirms what would be read. */
export function recentOffer(offerId: string, count: number, excerpts: string[]): View {
  const title = `Convene a council on the last ${plural(count, "message")} here?`;
  return {
    title,
    sections: section(null, [
      title,
      ...excerpts.map((text) => quote(clip(oneLine(text), EXCERPT_CHARACTERS))),
    ]),
    buttons: [button("Start", "start", offerId)],
  };
}
