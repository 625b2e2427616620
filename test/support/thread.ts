import { expect, vi } from "vitest";
import { isCard, isStatus } from "./posts.ts";

export const WAIT = { timeout: 25_000, interval: 15 };

/** Waits until `read` gives a post whose text matches, and returns that post. */
function until(what: string, read, text: string | RegExp = "") {
  return vi.waitFor(() => {
    const post = read();
    expect(post, what).toBeDefined();
    expect(post.text, what).toMatch(text);
    return post;
  }, WAIT);
}

/** The form in an answer, or behind its button: a refused form's, or one that came too late. */
export async function formFrom(chat, answer) {
  const form =
    answer.form ??
    (await vi.waitFor(async () => {
      const again = await chat.press(answer.shown, answer.shown.buttons[0]);
      expect(again.form, "a form").toBeDefined();
      return again.form;
    }, WAIT));
  return { ...form, submit: (values) => chat.submit(form, values) };
}

/** A conversation, as the people in it see it. `nth` counts its councils from 0. */
export class Thread {
  #scene;
  #chat;
  #privatesBefore: number;
  id: string;
  /** The message that began it. */
  messageId: string;

  constructor(scene, chat, { id, thread }) {
    this.#scene = scene;
    this.#chat = chat;
    this.id = thread;
    this.messageId = id;
    this.#privatesBefore = chat.privates().length;
  }

  say(text: string, options = {}) {
    return this.#chat.say({ text, thread: this.id, ...options });
  }

  posts() {
    return this.#chat.posts(this.id);
  }

  cards() {
    return this.posts().filter(isCard);
  }

  statuses() {
    return this.posts().filter(isStatus);
  }

  card(text?: string | RegExp, nth = 0) {
    return until("the card", () => this.cards()[nth], text);
  }

  status(text?: string | RegExp, nth = 0) {
    return until("the status", () => this.statuses()[nth], text);
  }

  /** Waits for an answer to a message of Ada's, which is private on Slack and a reply on Discord. */
  whisper(text: string | RegExp) {
    const read = () =>
      [
        ...this.#chat.privates().slice(this.#privatesBefore),
        ...this.#chat.posts(this.#chat.channelOf?.(this.messageId)),
        ...this.posts(),
      ].findLast((post) =>
        text instanceof RegExp ? text.test(post.text) : post.text.includes(text),
      );
    return until(`an answer that says ${String(text)}`, read);
  }

  /** Presses a button that opens a form. `submit` takes an option by the words in its label. */
  async openForm(post, label: string, user = "Ada") {
    const { form } = await this.press(post, label, user);
    expect(form, `the form behind "${label}"`).toBeDefined();
    const valueOf = (name, typed) => {
      const { options } = form.fields.find((field) => field.name === name) ?? {};
      return options?.find((option) => option.label.includes(typed))?.value ?? typed;
    };
    const submit = (values: Record<string, string>) => {
      const chosen = Object.entries(values).map(([name, typed]) => [name, valueOf(name, typed)]);
      return this.#chat.submit(form, Object.fromEntries(chosen), user);
    };
    return { ...form, submit };
  }

  /** For a button that answers with a form, a page or a file. Waits for it however busy the machine. */
  press(post, label: string, user = "Ada") {
    return vi.waitFor(async () => {
      const answer = await this.#chat.press(post, label, user);
      // Discord opens a form only at once, so the bot asks for another press when it was slow.
      expect(answer.shown?.text ?? "").not.toMatch(/Press (the button )?again/);
      expect(answer.form ?? answer.shown, `an answer to "${label}"`).toBeDefined();
      return answer;
    }, WAIT);
  }

  /** Records a decision, and returns the card once it shows it. */
  async decide(values: Record<string, string>, user = "Ada") {
    const card = await this.card();
    const label = card.buttons.find((button) => button.endsWith(" decision"));
    void (await this.openForm(card, label, user)).submit(values);
    await vi.waitFor(() => expect(this.cards()[0].text).not.toBe(card.text), WAIT);
    return this.card(new RegExp(`(Decided|Put off) by ${user} on`));
  }

  async record(nth = 0) {
    const { text } = await this.card("", nth);
    return this.#scene.store.councils.load(/· council (\w+)/.exec(text)[1]);
  }
}
