import type { Model } from "../engine/record/model.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import { totalSpend } from "../engine/ceiling.ts";
import { clip, oneLine, plural, shortList } from "../text/text.ts";
import { button } from "../view/buttons.ts";
import { bullet, notice, quote, section, smallPrint } from "../view/sections.ts";
import type { View } from "../view/view.ts";
import { isoDate } from "../text/dates.ts";
import { costText } from "../report/wording.ts";

const MODELS_NAMED = 8;
const EXCERPT_CHARACTERS = 140;
const NOTES_CHARACTERS = 3_000;

/** Short lines, so that few of them wrap on a phone. */
const HELP = {
  "Start a council": [
    "“convene a council: lease or buy?”",
    "“thoughts?” under a discussion",
    "Add “3 rounds” for a longer debate",
    "Add “ask the team first”; later, “open it”",
    "“stop” ends one; /council opens a form",
  ],
  "Under a card": [
    "Ask: “why does Gemini think that?”",
    "“tl;dr” for a free summary",
    "“redo: the budget is 50k”",
    "“go deeper on cost”",
    "“for the record, I object: …”",
    "“we’re going with Postgres, due Jan 22”",
    "“export”, or “export as ADR”",
  ],
  "Find it again": [
    "“what did we decide about rent?”",
    "“what’s still open?” or “show ID”",
    "“revisit the Kafka decision”",
  ],
  "This channel": [
    "“remember: we close on Mondays”",
    "“notes”, “forget note 1”",
    "“stats”, “usage”",
  ],
};

export function helpView(): View {
  const title = "I put hard questions to several models. Mention me and say:";
  const topics = Object.entries(HELP).flatMap(([heading, lines]) =>
    section(heading, lines.map(bullet)),
  );
  return { title, sections: [...section(null, [title]), ...topics], buttons: [] };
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
  const spend = totalSpend(attempts);
  return notice(
    `Council ${charter.id}, convened on ${isoDate(convenedAt)}, was forgotten on ${isoDate(forgotten?.at ?? 0)}. It made ${plural(spend.calls, "call")} (${costText(spend)}).`,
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

/** The message that a command's council hangs its thread from. */
export function rootView(asker: string, question: string): View {
  return notice(`${asker} asks a council: ${clip(oneLine(question), 300)}`);
}

export function discoveryView(models: Model[], problems: string[], isListed: boolean): View {
  const title = isListed
    ? `council.yaml lists ${plural(models.length, "model")}, so discovery is off`
    : `Found ${plural(models.length, "model")}`;
  const found = [...Map.groupBy(models, ({ provider }) => provider)].map(([provider, its]) => {
    const ids = its.map(({ id }) => id);
    return bullet(`${provider}: ${shortList(ids, MODELS_NAMED)}`);
  });
  return {
    title,
    sections: [{ heading: title, lines: found }, ...section("Problems", problems.map(bullet))],
    buttons: [],
  };
}

export function offTheRecordNotice(isMentionOnly: boolean): View {
  return notice(
    isMentionOnly
      ? "I have not recorded that or sent it to a model. Others here can still read your message, so delete it if it is private."
      : "I have not recorded that, but nothing in a thread is off the record. The next council, redo or follow-up here reads every message, sends it to the models and keeps it. To keep yours out, delete or edit it now.",
  );
}

export const NOT_PURGED =
  "The text is still in the database's files, because another program, such as a backup, is reading them. The bot clears it within an hour of that ending.";

/** The reply does not quote the note, because on Discord this reply stays in the channel. */
export function removedNoteView({
  note,
  isPurged,
}: {
  note: { author: string } | null;
  isPurged: boolean;
}): View {
  const removed = note ? `Removed a note by ${note.author}.` : "That note has been removed.";
  const left =
    "Earlier messages that show it stay, and councils that read it keep it until they are forgotten.";
  return notice(`${removed} ${left}${isPurged ? "" : ` ${NOT_PURGED}`}`);
}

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
