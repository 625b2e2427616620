import { clip, oneLine, plural } from "../council/text.ts";
import { button } from "./actions.ts";
import { notice, quote, section } from "./sections.ts";
import type { View } from "./view.ts";

const EXCERPT_CHARACTERS = 140;

export function helpView(): View {
  return notice(
    "I put hard questions to several models. Say “convene a council: should we…?”, or “convene a council on this” in a thread.",
  );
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
