import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { createDice } from "./dice.ts";
import type { Stage } from "./stage.ts";
import type { Troubles } from "./troubles.ts";
import { until } from "./until.ts";
import { PROVIDERS, type Received, VENDOR_FAULTS } from "./vendors.ts";

/** Longer than the default lease. */
const FREEZE_MS = 10_000;
const TAKEOVER_LIMIT_MS = 30_000;
const AIM_MS = 10_000;
const POST_FAULTS = ["rate-limit", "drop-after-accept", "error"];
const PLATFORM_FAULTS = {
  slack: ["redeliver", "drop the socket", ...POST_FAULTS],
  discord: ["redeliver", "drop the socket", "end the session", ...POST_FAULTS],
};
export const ROUND_SECONDS = 4;
const VENDOR_OUTAGE_MS = 1_500 * ROUND_SECONDS;
const FULL_DISK = "fill the disk";

export interface Outage {
  kind: "kill" | "freeze" | "redis" | "postgres";
  /** The process that was struck. */
  name?: string;
  from: number;
  to: number;
}

/** One request in eight meets a fault, and every request about a doomed question is refused. */
export function vendorFates(seed: number) {
  const dice = createDice(seed, "vendors");
  const deal = dice.deck(VENDOR_FAULTS);
  const isFaulty = dice.deck([true, ...Array(7).fill(false)]);
  return ({ question }: Received) => ({
    delayMs: dice.between(100, 900),
    fault: question.includes("doomed") ? "402" : isFaulty() ? deal() : undefined,
  });
}

/** Strikes processes, servers and platforms, and counts the blows that landed. */
export class Faults {
  outages: Outage[] = [];
  #stage: Stage;
  #dice;
  #landed = new Map<string, number>();
  #blows: Record<string, (side: number) => Promise<boolean>>;
  #troubles: Troubles;
  #lasting: Record<string, () => Promise<boolean>>;
  #dealBlow: () => string;
  #dealPlatformFault = {};
  #waves = 0;

  constructor(stage: Stage, troubles: Troubles, seed: number) {
    this.#troubles = troubles;
    this.#stage = stage;
    this.#dice = createDice(seed, "faults");
    const { workers, gateways } = stage;
    this.#blows = stage.redis
      ? {
          "kill a worker": (side) => this.#killAtWork(workers[side]),
          "freeze a worker": (side) => this.#freeze(workers[1 - side]),
          "kill a gateway": (side) => this.#kill(gateways[side]),
          "restart Redis": () => this.#restart(stage.redis, "redis"),
          "flush Redis": () => this.#flush(),
          "restart PostgreSQL": () => this.#restart(stage.postgres, "postgres"),
        }
      : {
          "kill the bot": () => this.#killAtWork(workers[0]),
          "freeze the bot": () => this.#freeze(workers[0]),
        };
    const dealProvider = createDice(seed, "outages").deck(PROVIDERS);
    this.#lasting = {
      "slack: refuse posts": () => troubles.refusePosts("slack"),
      "discord: refuse posts": () => troubles.refusePosts("discord"),
      "vendor: a long outage": () => troubles.takeVendorDown(dealProvider(), VENDOR_OUTAGE_MS),
    };
    this.#dealBlow = this.#dice.deck(Object.keys(this.#blows));
    for (const platform of Object.keys(stage.chats))
      this.#dealPlatformFault[platform] = createDice(seed, platform).deck(
        PLATFORM_FAULTS[platform],
      );
  }

  /** Half of the kinds of blow, overlapping, within `spanMs`. Resolves when all is running again. */
  async strike(spanMs: number): Promise<string[]> {
    const kinds = Array.from({ length: Object.keys(this.#blows).length / 2 }, this.#dealBlow);
    const side = this.#waves++ < 2 ? 0 : this.#dice.pick([0, 1]);
    // No process can start on a full disk, so that comes before the blows.
    const fillsDisk = this.#waves % 2 === 0;
    const lasting = fillsDisk ? [] : Object.keys(this.#lasting);
    if (fillsDisk) {
      await sleep(this.#dice.between(0.1, 0.3) * spanMs);
      if (await this.#troubles.fillDisk()) this.#count(FULL_DISK);
    }
    await Promise.all([
      ...kinds.map(async (kind) => {
        await sleep(this.#dice.between(0.15, 0.75) * (fillsDisk ? spanMs / 4 : spanMs));
        if (await this.#blows[kind](side)) this.#count(kind);
      }),
      ...lasting.map(async (kind) => {
        if (await this.#lasting[kind]()) this.#count(kind);
      }),
    ]);
    return [...(fillsDisk ? [FULL_DISK] : lasting), ...kinds];
  }

  /** The platform's next fault, on the occasion of a message. */
  async disturb(platform: string, messageId: string, delayMs: number) {
    const chat = this.#stage.chats[platform];
    const kind = this.#dealPlatformFault[platform]();
    await sleep(delayMs);
    if (POST_FAULTS.includes(kind)) chat.failNextPost(kind);
    else {
      await chat.connected();
      if (kind === "redeliver") await chat.redeliver(messageId);
      else if (kind === "end the session") chat.endSession();
      else chat.dropSocket();
    }
    this.#count(`${platform}: ${kind}`);
  }

  /** By kind, those that never fired included. */
  fired(): Record<string, number> {
    const { vendors, chats } = this.#stage;
    const times = (list, kind) => list.filter((it) => it === kind).length;
    const met = vendors.received.map(({ fault }) => fault);
    return Object.fromEntries([
      ...[...Object.keys({ ...this.#blows, ...this.#lasting }), FULL_DISK].map((kind) => [
        kind,
        this.#landed.get(kind) ?? 0,
      ]),
      ...VENDOR_FAULTS.map((kind) => [`vendor: ${kind}`, times(met, kind)]),
      ...Object.entries(chats).flatMap(([platform, chat]) =>
        PLATFORM_FAULTS[platform].map((kind) => [
          `${platform}: ${kind}`,
          (this.#landed.get(`${platform}: ${kind}`) ?? 0) - times(chat.waitingFaults(), kind),
        ]),
      ),
    ]);
  }

  #count(kind: string) {
    this.#landed.set(kind, (this.#landed.get(kind) ?? 0) + 1);
  }

  #callsOf({ name }): Received[] {
    return this.#stage.vendors.open().filter(({ sender }) => sender === name);
  }

  async #during(outage: Pick<Outage, "kind" | "name">, work: () => Promise<unknown>) {
    const from = Date.now();
    await work();
    this.outages.push({ ...outage, from, to: Date.now() });
  }

  async #kill(member) {
    await this.#during({ kind: "kill", name: member.name }, async () => {
      await member.kill();
      await member.start();
    });
    return true;
  }

  /** It counts only if it cut a call short. */
  async #killAtWork(member) {
    const isAtWork = await until(() => this.#callsOf(member).length > 0, AIM_MS);
    return (await this.#kill(member)) && isAtWork;
  }

  /** Where there is another worker, it counts only if that one took a step over. */
  async #freeze(member) {
    if (!(await until(() => this.#callsOf(member).length > 0, AIM_MS))) return false;
    const { vendors, workers } = this.#stage;
    const steps = new Set(this.#callsOf(member).map(({ step }) => step));
    const seen = vendors.received.length;
    const isTakenOver = () =>
      workers.length === 1 ||
      vendors.received.slice(seen).some((it) => it.sender !== member.name && steps.has(it.step));
    await this.#during({ kind: "freeze", name: member.name }, async () => {
      process.kill(member.bot.pid, "SIGSTOP");
      await Promise.all([sleep(FREEZE_MS), until(isTakenOver, TAKEOVER_LIMIT_MS, 100)]);
      process.kill(member.bot.pid, "SIGCONT");
    });
    return isTakenOver();
  }

  async #restart(server, kind: Outage["kind"]) {
    const downMs = this.#dice.between(500, 2_000);
    const restart = async () => {
      await server.stop();
      await sleep(downMs);
      await server.start();
    };
    await this.#during({ kind }, restart);
    return true;
  }

  async #flush() {
    // This client waits, should Redis be restarting too.
    const redis = new Redis(this.#stage.redis.url, { maxRetriesPerRequest: null });
    redis.on("error", () => {});
    await redis.flushall().finally(() => redis.disconnect());
    return true;
  }
}
