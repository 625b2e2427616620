import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, expect, vi } from "vitest";
import type { Store } from "../../src/store/store.ts";
import { startPanel } from "../fakes/panel.ts";
import { formFrom, Thread, WAIT } from "./thread.ts";

/** One person convenes every council of a suite, and a long debate starts without being confirmed. */
export const ROOMY = {
  budget: { councilsPerPersonPerDay: 1_000 },
  access: { discordDirectMessages: true },
};

export type Platform = "slack" | "discord";

export interface SceneOptions {
  /** For the panel: `dissenters`, and `settings` for council.yaml. */
  panel?: Parameters<typeof startPanel>[0];
  /** For council.yaml, where it needs the ids of people or channels. */
  settings?: (chat) => object;
  env?: Record<string, string>;
}

/** People, a chat and scripted models around a bot. A subclass runs the bot. */
export abstract class Scene {
  /** The fakes by platform, and the first of them. */
  chats = {};
  chat;
  panel: Awaited<ReturnType<typeof startPanel>>;
  /** For reading the record that the bot writes. */
  store: Store;
  env: Record<string, string>;
  cwd: string;
  /** For council.yaml, unless the suite says otherwise. */
  protected usualSettings: object = ROOMY;
  protected stack = new AsyncDisposableStack();
  #threads = 0;

  /** Takes what the bot has logged since the last call, above the level of info. */
  abstract takeComplaints(): { level: string }[];

  /** Takes the English that the bot has shown since the last call, if it speaks the pseudo-locale. */
  takeStrays(): string[] {
    return [];
  }

  /** Makes the bot's folder, models, settings and variables. */
  protected async prepare(chats: object, options: SceneOptions) {
    this.cwd = await mkdtemp(join(tmpdir(), "council-scene-"));
    this.stack.defer(() => rm(this.cwd, { recursive: true, force: true }));
    this.chats = chats;
    [this.chat] = Object.values(chats);
    const settings = {
      ...this.usualSettings,
      ...options.panel?.settings,
      ...options.settings?.(this.chat),
    };
    this.panel = await startPanel({ ...options.panel, settings });
    this.stack.defer(() => this.panel.close());
    this.env = { COUNCIL_DATA_DIR: this.cwd };
    for (const { env } of [...Object.values(chats), this.panel, options])
      Object.assign(this.env, env);
  }

  close() {
    return this.stack.disposeAsync();
  }

  /** Writes in a channel of its own, unless given one. Takes the fake's options and `platform`. */
  say(text: string, { platform, ...options } = {}): Thread {
    const chat = platform ? this.chats[platform] : this.chat;
    const channel = `team${(this.#threads += 1)}`;
    return new Thread(this, chat, chat.say({ text, channel, ...options }));
  }

  /** Types `/council text` in a channel of its own. `thread` waits for the one that it begins. */
  async summon(text = "", { channel: name = `team${(this.#threads += 1)}`, ...where } = {}) {
    const { channel, ...answer } = await this.chat.command(text, { channel: name, ...where });
    const roots = () => this.chat.roots(channel);
    const thread = async () => {
      await vi.waitFor(() => expect(roots(), "the root message").not.toEqual([]), WAIT);
      const [{ id }] = roots();
      return new Thread(this, this.chat, { id, thread: id });
    };
    return { ...(await formFrom(this.chat, answer)), roots, thread };
  }

  /** Asks, and waits for the card. */
  async convene(question: string, options = {}) {
    const thread = this.say(`@council convene a council: ${question}`, options);
    return { thread, card: await thread.card() };
  }
}

/**
 * Keeps a scene open for a `describe`. A test fails if the bot broke a platform's rule or logged
 * an error: one that expects errors takes them with `takeComplaints`.
 */
export function useForSuite(scene: Scene, open: () => Promise<void>) {
  beforeAll(open);
  beforeEach(() => scene.panel.clear());
  afterEach(({ task }) => {
    scene.panel.reset();
    const complaints = scene.takeComplaints();
    if (task.result?.state === "fail") {
      console.error("The bot logged:", complaints);
      console.error("It last whispered:", scene.chat.privates().at(-1)?.text);
    }
    const violations = Object.values(scene.chats).flatMap((chat) => chat.violations.splice(0));
    expect([...violations, ...scene.takeStrays()]).toEqual([]);
    expect(complaints.filter(({ level }) => level !== "warn")).toEqual([]);
  });
  afterAll(() => scene.close());
}
