import type { Model } from "../engine/record/model.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import { totalSpend } from "../engine/ceiling.ts";
import { clip, oneLine, shortList } from "../text/text.ts";
import { button } from "../view/buttons.ts";
import { bullet, notice, quote, section, smallPrint } from "../view/sections.ts";
import type { Section, View } from "../view/view.ts";
import { shownDate } from "../text/dates.ts";
import { costText } from "../report/wording.ts";
import { inWords, ownEnglish, phrase, t } from "../words/words.ts";

const MODELS_NAMED = 8;
const EXCERPT_CHARACTERS = 140;
const NOTES_CHARACTERS = 3_000;

/** Short lines, so that few of them wrap on a phone. */
export function helpView(): View {
  const title = t(
    "I put hard questions to several models. Mention me, and use your own words and language.",
  );
  const topic = (heading: string, lines: string[]): Section[] =>
    section(heading, lines.map(bullet));
  return {
    title,
    sections: [
      ...section(null, [title]),
      ...topic(t("Start a council"), [
        t("Ask a question, or “thoughts?” in a thread"),
        t("Say if the team should answer first"),
        t("/council opens a form with every option"),
      ]),
      ...topic(t("Under a card"), [
        t("Ask why, correct a fact or go deeper"),
        t("Give your view, or say what you decided"),
      ]),
      ...topic(t("At any time"), [
        t("Ask what was decided, or what is still open"),
        t("Tell me what to remember for this channel"),
      ]),
      ...topic(t("Exact commands, which need no model to read them"), [
        "convene a council: … rounds=3",
        "stop · redo · tl;dr · export",
        "show ID · notes · stats · usage",
      ]),
    ],
    buttons: [],
  };
}

export function startOffer(
  offerId: string,
  preface = t("Put this to a council of several models?"),
): View {
  return notice(`${preface} ${t("Nothing is spent until you start it.")}`, [
    button(t("Start"), "start", offerId),
  ]);
}

/** All that is shown of a council once its content is gone. */
export function forgottenView({
  charter,
  convenedAt,
  forgotten,
  attempts,
  lookUps,
}: CouncilRecord): View {
  const spend = totalSpend(attempts, lookUps);
  return notice(
    t(
      "Council {id}, convened on {convenedOn}, was forgotten on {forgottenOn}. It made {calls, plural, one {# call} other {# calls}} ({cost}).",
      {
        id: charter.id,
        convenedOn: shownDate(convenedAt),
        forgottenOn: shownDate(forgotten?.at ?? 0),
        calls: spend.calls,
        cost: costText(spend),
      },
    ),
  );
}

export function notesView(
  notes: { text: string; author: string }[],
  files: { name: string }[],
): View {
  const title = t("What every council in this channel reads");
  const room = Math.floor(NOTES_CHARACTERS / Math.max(1, notes.length));
  const lines = [
    ...files.map(({ name }) => bullet(t("{file}, from the settings", { file: name }))),
    ...notes.map(({ text, author }, index) => `${index + 1}. ${clip(`${author}: ${text}`, room)}`),
    notes.length > 0
      ? t("To remove one: “@council forget note 1”.")
      : t("To add a note: “@council remember: …”."),
  ];
  return { title, sections: section(title, lines), buttons: [] };
}

/** Outside a thread, "this" could mean anything, so the asker confirms what would be read. */
export function recentOffer(offerId: string, count: number, excerpts: string[]): View {
  const title = t(
    "Convene a council on the last {count, plural, one {# message} other {# messages}} here?",
    { count },
  );
  return {
    title,
    sections: section(null, [
      title,
      ...excerpts.map((text) => quote(clip(oneLine(text), EXCERPT_CHARACTERS))),
    ]),
    buttons: [button(t("Start"), "start", offerId)],
  };
}

/** The message that a command's council hangs its thread from. */
export function rootView(asker: string, question: string): View {
  return notice(
    t("{name} asks a council: {question}", { name: asker, question: clip(oneLine(question), 300) }),
  );
}

export function discoveryView(models: Model[], problems: string[], isListed: boolean): View {
  const title = isListed
    ? t("The settings list {count, plural, one {# model} other {# models}}, so discovery is off", {
        count: models.length,
      })
    : t("Found {count, plural, one {# model} other {# models}}", { count: models.length });
  const found = [...Map.groupBy(models, ({ provider }) => provider)].map(([provider, its]) => {
    const ids = its.map(({ id }) => id);
    return bullet(`${provider}: ${shortList(ids, MODELS_NAMED)}`);
  });
  return {
    title,
    sections: [
      { heading: title, lines: found },
      ...section(
        t("Problems"),
        problems.map((it) => bullet(inWords(ownEnglish(it)))),
      ),
    ],
    buttons: [],
  };
}

export const NOT_PURGED = phrase(
  "The text is still in the database's files, because another program, such as a backup, is reading them. The bot clears it within an hour of that ending.",
);

/** The reply does not quote the note, because on Discord this reply stays in the channel. */
export function removedNoteView({
  note,
  isPurged,
}: {
  note: { author: string } | null;
  isPurged: boolean;
}): View {
  const removed = note
    ? t("Removed a note by {name}.", { name: note.author })
    : t("That note has been removed.");
  const left = t(
    "Earlier messages that show it stay, and councils that read it keep it until they are forgotten.",
  );
  return notice(`${removed} ${left}${isPurged ? "" : ` ${inWords(NOT_PURGED)}`}`);
}

/** Posted once, when the bot joins a channel or a server. */
export function welcomeView(): View {
  return {
    title: t("Hello, I'm Council"),
    sections: [
      ...section(null, [
        t(
          "Hello, I'm Council. I put a hard question to several models, and post where they agree and where they don't. You decide.",
        ),
        t("Mention me with a question, or type /council."),
      ]),
      ...smallPrint([
        t(
          "A council sends its question and thread to the models' vendors. /council help lists all that I do.",
        ),
      ]),
    ],
    buttons: [],
  };
}
