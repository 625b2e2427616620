import { isCard, isStatus } from "../support/posts.ts";
import type { Stage } from "./stage.ts";

const DOOMED_EVERY = 25;

export interface Ask {
  platform: string;
  question: string;
  user: string;
  channel: string;
  id: string;
  thread: string;
}

export interface Choice {
  ask: Ask;
  reason: string;
  /** Set once the form has closed. */
  ackMs?: number;
  /** Whether the bot answered that it had failed. */
  wasTold: () => boolean;
}

const isDecisionLine = ({ text }) => /^.+ (decided|decision to|decision anew): /.test(text);

/** Asks and decides through the platforms, and sees only what they show. */
export class People {
  asks: Ask[] = [];
  choices: Choice[] = [];
  #chats: Stage["chats"];
  #deciding = new Map<Ask, Promise<unknown>>();

  constructor({ chats }: Stage) {
    this.#chats = chats;
  }

  ask(): Ask {
    const number = this.asks.length + 1;
    const platform = number % 2 ? "slack" : "discord";
    const project = number % DOOMED_EVERY === 3 ? "doomed project" : "project";
    const question = `Redis queues or a Postgres table for ${project} ${number}?`;
    const text = `@council convene a council: ${question}`;
    const where = { user: `Asker${number}`, channel: `team${number}` };
    const said = this.#chats[platform].say({ text, ...where });
    this.asks.push({ platform, question, ...where, ...said });
    return this.asks.at(-1);
  }

  /** `notes` are the bot's other answers: in the channel, in private and by direct message. */
  shown({ platform, thread, user, channel }: Ask) {
    const chat = this.#chats[platform];
    const posts = chat.posts(thread);
    return {
      statuses: posts.filter(isStatus),
      cards: posts.filter(isCard),
      get notes() {
        return [
          ...posts.filter((post) => !isStatus(post) && !isCard(post) && !isDecisionLine(post)),
          ...chat.roots(chat.channelId(channel)),
          ...(platform === "slack"
            ? chat.roots(chat.channelId("dm", user))
            : chat.directPosts(user)),
          ...chat.privates(user),
        ];
      },
    };
  }

  isOver(ask: Ask): boolean {
    const { statuses, cards } = this.shown(ask);
    return cards.length > 0 && statuses.some(({ text }) => /^(Done|Failed) · /.test(text));
  }

  /** Someone starts to decide the newest council that has a verdict and no decider yet. */
  decide() {
    const cardOf = (ask) =>
      this.shown(ask).cards.find(({ buttons }) => buttons.includes("Record decision"));
    const ask = this.asks.findLast((it) => !this.#deciding.has(it) && cardOf(it));
    if (ask) this.#deciding.set(ask, this.#decide(ask, cardOf(ask)));
  }

  decided() {
    return Promise.all(this.#deciding.values());
  }

  async #decide(ask: Ask, card) {
    const chat = this.#chats[ask.platform];
    const user = `Decider${this.asks.indexOf(ask)}`;
    const unlessUnanswered = (error) => {
      if (error.message !== "This interaction failed") throw error;
      return {};
    };
    const { form } = await chat.press(card, "Record decision", user).catch(unlessUnanswered);
    if (!form) return;
    const reason = `Reason of ${user}.`;
    const wasTold = () => chat.privates(user).some(({ text }) => text.includes(reason));
    const choice: Choice = { ask, reason, wasTold };
    this.choices.push(choice);
    const values = { choice: form.fields[0].options[0].value, reason };
    const { ackMs, error } = await chat.submit(form, values, user).catch(unlessUnanswered);
    // Past 3 s the platform itself says that the form was not sent.
    if (!error && ackMs < 3_000) choice.ackMs = ackMs;
  }
}
