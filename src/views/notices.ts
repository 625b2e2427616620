import { clip, oneLine, plural } from "../council/text.ts";
import { button } from "./actions.ts";
import { bullet, notice, quote, section } from "./sections.ts";
import type { View } from "./view.ts";

const EXCERPT_CHARACTERS = 140;
const NOTES_CHARACTERS = 3_000;

export function helpView(): View {
  return notice(
    "I put hard questions to several models. Say “convene a council: should we…?”, or “convene a council on this” in a thread. Under a card, say “go deeper on…” or “invert that”. /council has every option.",
  );
}

export function questionOffer(offerId: string, question: string): View {
  const title = "Put this to a council of several models? Nothing is spent until you start it.";
  return {
    title,
    sections: section(null, [
      title,
      question && quote(clip(oneLine(question), EXCERPT_CHARACTERS)),
    ]),
    buttons: [button("Start", "start", offerId)],
  };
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
export function recentOffer(offerId: string, messages: string[]): View {
  const title = `Convene a council on the last ${plural(messages.length, "message")} here?`;
  return {
    title,
    sections: section(
      title,
      messages.map((text) => quote(clip(oneLine(text), EXCERPT_CHARACTERS))),
    ),
    buttons: [button("Start", "start", offerId)],
  };
}
