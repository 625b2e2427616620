import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { parse } from "yaml";
import { PSEUDO, pseudoCatalogue, PseudoReader } from "../fakes/pseudo-locale.ts";

/** The same in every language: the product, the models, and whom the fakes play by default. */
const NAMES = "Council Claude GPT Gemini Ada";
const PANELS = new URL("../../lenses/panels.yaml", import.meta.url);
/** For each thing that a person does, how many of its first arguments are the bot's own posts and labels. */
const GESTURES = { say: 0, seed: 0, command: 0, submit: 1, press: 2, idOf: 0, setDisplayName: 0 };

/** Puts a scene into the pseudo-locale, and tells its reader whose words are not the bot's. */
export class PseudoScene {
  reader = new PseudoReader();

  options(given) {
    return {
      ...given,
      chat: { ...given.chat, locale: PSEUDO, pseudo: this.reader },
      panel: {
        ...given.panel,
        settings: { language: PSEUDO, ...given.panel?.settings },
        onReply: (reply) => this.reader.allow(withoutFieldNames(reply)),
      },
    };
  }

  async join({ chats, panel }) {
    const settings = panel.env.COUNCIL_CONFIG;
    this.reader.allow([NAMES, parse(await readFile(settings, "utf8"))]);
    const { panels } = parse(await readFile(PANELS, "utf8"));
    for (const [name, { seats }] of Object.entries(panels)) {
      this.reader.allowLabel(name);
      this.reader.allowLabel(seats.join(", "));
    }
    const folder = join(dirname(settings), "languages");
    await mkdir(folder);
    // Discord takes a command's translations only under its own locales, of which Swedish is one.
    for (const language of [PSEUDO, "sv"])
      await writeFile(join(folder, `${language}.json`), JSON.stringify(pseudoCatalogue()));
    for (const chat of Object.values(chats)) this.#overhear(chat);
  }

  #overhear(chat) {
    for (const [name, skipped] of Object.entries(GESTURES)) {
      const gesture = chat[name];
      if (!gesture) continue;
      chat[name] = (...args) => {
        this.reader.allow(args.slice(skipped));
        return gesture(...args);
      };
    }
  }
}

function withoutFieldNames(reply) {
  try {
    return JSON.parse(reply);
  } catch {
    return reply;
  }
}
