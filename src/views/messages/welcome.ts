import { section, smallPrint } from "../sections.ts";
import type { View } from "../view.ts";

/** Posted once, when the bot joins a channel or a server. */
export function welcomeView(): View {
  return {
    title: "Hello, I'm Council",
    sections: [
      ...section(null, [
        "Hello, I'm Council. I put a hard question to several models, and post where they agree and where they don't. You decide.",
        "Mention me with a question, or type /council.",
      ]),
      ...smallPrint([
        "A council sends its question and thread to the models' vendors. /council help lists all that I do.",
      ]),
    ],
    buttons: [],
  };
}
