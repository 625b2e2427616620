import { describe, expect } from "vitest";
import { openStore } from "../../src/store/store.ts";
import { startDiscord } from "../fakes/discord.ts";
import { startSlack } from "../fakes/slack.ts";
import { runCouncil, startBot } from "../support/bot.ts";
import { freshDatabaseUrl, freshRedisUrl, hasServers } from "../support/servers.ts";
import { type Platform, ROOMY, Scene, type SceneOptions, useForSuite } from "../support/scene.ts";
import { PseudoScene } from "./pseudo-scene.ts";

/** `press` and `submit` wait long for a private answer, so await them only where one is due. */
const FAKES = {
  slack: (options) => startSlack({ quietMs: 20_000, ...options }),
  discord: (options) => startDiscord({ lateAnswerMs: 20_000, ...options }),
};

/** For a suite that waits for the reconciler, or for the work of a dead process to be taken up. */
export const SHORT_LEASE = { LEASE_SECONDS: "2" };

interface ProcessOptions extends SceneOptions {
  /** One process for each. */
  roles?: ("all" | "gateway" | "worker")[];
  /** SQLite and the in-process queue, in place of PostgreSQL and Redis. */
  serverless?: boolean;
  /** For the platforms' fakes. */
  chat?: object;
  /** The file that Node runs, in place of the suite's bundle. */
  main?: string;
  /** Councils and people speak the pseudo-locale. COUNCIL_TEST_PSEUDO=1 makes that the default. */
  pseudo?: boolean;
}

/** The real bot, between loopback platforms and loopback vendors. */
class ProcessScene extends Scene {
  // A suite asks one question in many channels. With open channels, a private "decided already" would
  // follow each council at a time of its own. A suite about them sets `OPEN_CHANNELS`.
  protected usualSettings = { ...ROOMY, searchOpenChannels: false };
  /** The running processes, in the order of their roles. */
  bots = [];
  #main?: string;
  #started = [];
  #pseudo?: PseudoScene;

  async open(platforms: Platform[], given: ProcessOptions) {
    if (given.pseudo ?? process.env.COUNCIL_TEST_PSEUDO === "1") this.#pseudo = new PseudoScene();
    const options = this.#pseudo?.options(given) ?? given;
    const keep = (part) => this.stack.adopt(part, (it) => it.close());
    this.#main = options.main;
    const chats = {};
    for (const platform of platforms) chats[platform] = keep(await FAKES[platform](options.chat));
    await this.prepare(chats, options);
    await this.#pseudo?.join(this);
    if (!options.serverless) {
      this.env.DATABASE_URL ??= await freshDatabaseUrl();
      this.env.REDIS_URL ??= await freshRedisUrl();
    }
    this.store = keep(
      await openStore({ databaseUrl: this.env.DATABASE_URL ?? null, dataDir: this.cwd }),
    );
    this.stack.defer(() => Promise.all(this.#started.map((bot) => bot.kill())));
    await this.start(options.roles);
  }

  /** Adds processes to those that are running. */
  async start(roles: ProcessOptions["roles"] = ["all"]) {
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

  /** Runs a command on the bot's own record. */
  council(...args: string[]) {
    return runCouncil(args, { env: this.env, cwd: this.cwd, main: this.#main });
  }

  override takeStrays() {
    return this.#pseudo?.reader.takeStrays() ?? [];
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

/** One bot for the tests of a `describe`. */
export function useScene(
  platforms: Platform | Platform[],
  options: ProcessOptions = {},
): ProcessScene {
  const scene = new ProcessScene();
  useForSuite(scene, () => scene.open([platforms].flat(), options));
  return scene;
}

/** Runs a suite once for Slack and once for Discord, with one bot each. */
export function onEachPlatform(
  suite: (scene: ProcessScene, platform: Platform) => void,
  options: ProcessOptions = {},
) {
  describe.skipIf(!hasServers && !options.serverless).each(Object.keys(FAKES))(
    "on %s",
    (platform) => suite(useScene(platform, options), platform),
  );
}

/** Leaves the setting at the product's default. */
export const OPEN_CHANNELS = () => ({ searchOpenChannels: undefined });
