import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, vi } from "vitest";
import { openStore } from "../../src/store/store.ts";
import { startDiscord } from "../fakes/discord.ts";
import { startPanel } from "../fakes/panel.ts";
import { startSlack } from "../fakes/slack.ts";
import { runCouncil, startBot } from "../support/bot.ts";
import { freshDatabaseUrl, freshRedisUrl, hasServers } from "../support/servers.ts";
import { formFrom, Thread, WAIT } from "./thread.ts";

/** `press` and `submit` wait long for a private answer, so await them only where one is due. */
const FAKES = {
  slack: (options) => startSlack({ quietMs: 20_000, ...options }),
  discord: (options) => startDiscord({ lateAnswerMs: 20_000, ...options }),
};

/** One person convenes every council of a suite, and a long debate starts without being confirmed. */
const ROOMY = {
  budget: { councilsPerPersonPerDay: 1_000 },
  access: { discordDirectMessages: true },
};

/** For a suite that waits for the reconciler, or for the work of a dead process to be taken up. */
export const SHORT_LEASE = { LEASE_SECONDS: "2" };

type Platform = keyof typeof FAKES;

interface SceneOptions {
  /** One process for each. */
  roles?: ("all" | "gateway" | "worker")[];
  /** SQLite and the in-process queue, in place of PostgreSQL and Redis. */
  serverless?: boolean;
  /** For the platforms' fakes. */
  chat?: object;
  /** For the panel: `dissenters`, and `settings` for council.yaml. */
  panel?: Parameters<typeof startPanel>[0];
  /** For council.yaml, where it needs the ids of people or channels. */
  settings?: (chat) => object;
  env?: Record<string, string>;
  /** The file that Node runs, in place of the suite's bundle. */
  main?: string;
}

/** The real bot, between loopback platforms and loopback vendors. */
class Scene {
  /** The fakes by platform, and the first of them. */
  chats = {};
  chat;
  panel: Awaited<ReturnType<typeof startPanel>>;
  /** For reading the record that the bot writes. */
  store: Awaited<ReturnType<typeof openStore>>;
  /** The running processes, in the order of their roles. */
  bots = [];
  env: Record<string, string>;
  cwd: string;
  #main?: string;
  #started = [];
  #threads = 0;
  #stack = new AsyncDisposableStack();

  async open(platforms: Platform[], options: SceneOptions) {
    const keep = (part) => this.#stack.adopt(part, (it) => it.close());
    this.cwd = await mkdtemp(join(tmpdir(), "council-scene-"));
    this.#stack.defer(() => rm(this.cwd, { recursive: true, force: true }));
    this.#main = options.main;
    this.env = { COUNCIL_DATA_DIR: this.cwd };
    for (const platform of platforms) {
      this.chats[platform] = keep(await FAKES[platform](options.chat));
      Object.assign(this.env, this.chats[platform].env);
    }
    this.chat = this.chats[platforms[0]];
    const settings = { ...ROOMY, ...options.panel?.settings, ...options.settings?.(this.chat) };
    this.panel = keep(await startPanel({ ...options.panel, settings }));
    Object.assign(this.env, this.panel.env);
    if (!options.serverless) {
      this.env.DATABASE_URL = await freshDatabaseUrl();
      this.env.REDIS_URL = await freshRedisUrl();
    }
    Object.assign(this.env, options.env);
    this.store = keep(
      await openStore({ databaseUrl: this.env.DATABASE_URL ?? null, dataDir: this.cwd }),
    );
    this.#stack.defer(() => Promise.all(this.#started.map((bot) => bot.kill())));
    await this.start(options.roles);
  }

  close() {
    return this.#stack.disposeAsync();
  }

  /** Adds processes to those that are running. */
  async start(roles: SceneOptions["roles"] = ["all"]) {
    const options = { env: this.env, cwd: this.cwd, main: this.#main };
    const launch = async (role) => {
      const bot = Object.assign(await startBot({ ...options, args: ["--role", role] }), { role });
      this.#started.push(bot);
      void bot.exited.then(() => (this.bots = this.bots.filter((it) => it !== bot)));
      return bot;
    };
    const added = await Promise.all(roles.map(launch));
    this.bots = [...this.bots, ...added];
    if (this.bots.every(({ role }) => role === "worker")) return added;
    await Promise.all(Object.values(this.chats).map((chat) => chat.connected()));
    return added;
  }

  /** Shuts every process down, which must go cleanly, and starts the same roles again. */
  async restart() {
    const { bots } = this;
    expect(await Promise.all(bots.map((bot) => bot.stop()))).toEqual(bots.map(() => 0));
    await this.start(bots.map(({ role }) => role));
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

  /** Runs a command on the bot's own record. */
  council(...args: string[]) {
    return runCouncil(args, { env: this.env, cwd: this.cwd, main: this.#main });
  }

  /** Takes what every process has logged since the last call, above the level of info. */
  takeComplaints() {
    return this.#started.flatMap((bot) => {
      const fresh = bot.logs.slice(bot.taken ?? 0);
      bot.taken = bot.logs.length;
      return fresh.filter(({ level }) => level !== "info" && level !== "debug");
    });
  }
}

/**
 * One bot for the tests of a `describe`. A test fails if the bot broke a platform's rule or logged
 * an error: one that expects errors takes them with `takeComplaints`.
 */
export function useScene(platforms: Platform | Platform[], options: SceneOptions = {}): Scene {
  const scene = new Scene();
  beforeAll(() => scene.open([platforms].flat(), options));
  beforeEach(() => scene.panel.clear());
  afterEach(({ task }) => {
    scene.panel.reset();
    const complaints = scene.takeComplaints();
    if (task.result?.state === "fail") {
      console.error("The bot logged:", complaints);
      console.error("It last whispered:", scene.chat.privates().at(-1)?.text);
    }
    expect(Object.values(scene.chats).flatMap((chat) => chat.violations.splice(0))).toEqual([]);
    expect(complaints.filter(({ level }) => level !== "warn")).toEqual([]);
  });
  afterAll(() => scene.close());
  return scene;
}

/** Runs a suite once for Slack and once for Discord, with one bot each. */
export function onEachPlatform(
  suite: (scene: Scene, platform: Platform) => void,
  options: SceneOptions = {},
) {
  describe.skipIf(!hasServers && !options.serverless).each(Object.keys(FAKES))(
    "on %s",
    (platform) => suite(useScene(platform, options), platform),
  );
}
