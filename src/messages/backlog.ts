// These name a council by its id alone, so that forgetting it has nothing to remove from them.
import { lastRetryBy } from "../engine/record/backlog.ts";
import {
  type Backlog,
  type ChatPart,
  type CouncilRecord,
  wasNeverStarted,
} from "../engine/record/record.ts";
import { joinWithAnd } from "../text/text.ts";
import { notice } from "../view/sections.ts";
import type { View } from "../view/view.ts";
import { inWords, phrase, type Phrase, t } from "../words/words.ts";

const NAMES: Record<string, Phrase> = {
  root: phrase("the thread's first message"),
  status: phrase("the status"),
  card: phrase("the card"),
  answer: phrase("an answer"),
  decided: phrase("a decision"),
  handover: phrase("a decision"),
  quotes: phrase("replies and files that quote it"),
  title: phrase("the thread's name"),
};

/** Tells the asker that the platform refused a post or an edit. */
export function refusedView(record: CouncilRecord, { parts, problem }: Backlog): View {
  const { id, asker } = record.charter;
  const lines = wasNeverStarted(record)
    ? [
        t("{name}, I could not start your council. Nothing was spent.", { name: asker.name }),
        problem && inWords(problem),
        t("Ask again once I can post there."),
      ]
    : [
        t("{name}, I could not post or update {parts} of your council {id}.", {
          name: asker.name,
          parts: partNames(parts),
          id,
        }),
        problem && inWords(problem),
        t(
          "Nothing is lost, and I will keep trying for a day. Meanwhile “/council show {id}” in its channel finds it.",
          { id },
        ),
      ];
  return notice(lines.filter(Boolean).join("\n"));
}

/** What the chat still shows of a forgotten council, for the command line. Null if nothing. */
export function unclearedText({ charter, backlog }: CouncilRecord, now: number): string | null {
  if (!backlog) return null;
  const left = `Not yet cleared from the chat, of council ${charter.id}: ${partNames(backlog.parts)}.`;
  if (!backlog.problem)
    return `${left} The bot clears its posts within seconds if it is running, and otherwise when it next starts.`;
  const next =
    now < lastRetryBy(backlog)
      ? `The bot keeps trying for a day, and "council show ${charter.id}" says what is left.`
      : `The bot has stopped trying. Run "council forget ${charter.id}" to try again.`;
  return [left, inWords(backlog.problem), next].join("\n");
}

function partNames(parts: ChatPart[]): string {
  return joinWithAnd([
    ...new Set(parts.map((it) => inWords(NAMES[it.replace(/\d+$/, "")] ?? phrase("a reminder")))),
  ]);
}
