import { setTimeout as sleep } from "node:timers/promises";
import type { Ask, People } from "./people.ts";
import type { Stage } from "./stage.ts";
import { until } from "./until.ts";

/** Long enough for a killed gateway to come back. */
const AIM_MS = 20_000;
const FULL_MS = 1_500;
/** A refused council must first end, which a frozen worker can hold up. */
const TELLING_LIMIT_MS = 45_000;
const DISK_ERROR = /disk is full|No space left/;

/** Faults that last a while, in which every process stays up. Each says whether it was felt. */
export class Troubles {
  /** Those whose posts were refused, and whether the asker heard of it meanwhile. */
  refusals = new Map<Ask, { wasTold: boolean }>();
  #stage: Stage;
  #people: People;

  constructor(stage: Stage, people: People) {
    this.#stage = stage;
    this.#people = people;
  }

  /** Refuses a running council's posts, until its asker has been told. */
  async refusePosts(platform: string): Promise<boolean> {
    const people = this.#people;
    const isRunning = (ask: Ask) => {
      // A status can show before the bot knows of it, and a refusal then rightly stops the council.
      const hasCalled = this.#stage.vendors.received.some((it) => it.question === ask.question);
      return ask.platform === platform && hasCalled && people.shown(ask).cards.length === 0;
    };
    const refuse = () => {
      const ask = people.asks.findLast(isRunning);
      return ask && { ask, allow: this.#shutOut(ask) };
    };
    let refused;
    if (!(await until(() => (refused = refuse()), AIM_MS))) return false;
    const { ask, allow } = refused;
    const isTold = () => people.shown(ask).notes.some(isRefusalNote);
    this.refusals.set(ask, { wasTold: await until(isTold, TELLING_LIMIT_MS, 100) });
    allow();
    return true;
  }

  async takeVendorDown(provider: string, forMs: number): Promise<boolean> {
    const { down, received } = this.#stage.vendors;
    const seen = received.length;
    const isFelt = () => received.slice(seen).some(({ fault }) => fault === "503");
    down.add(provider);
    if (await until(isFelt, AIM_MS)) await sleep(forMs);
    down.delete(provider);
    return isFelt();
  }

  async fillDisk(): Promise<boolean> {
    const { disk, members } = this.#stage;
    const seen = members.map(({ bot }) => bot.logs.length);
    const isFelt = () =>
      members.some(({ bot }, n) => DISK_ERROR.test(JSON.stringify(bot.logs.slice(seen[n]))));
    await disk.setFull(true);
    if (await until(isFelt, AIM_MS, 100)) await sleep(FULL_MS);
    await disk.setFull(false);
    return isFelt();
  }

  /** Returns the undo. */
  #shutOut({ platform, channel, thread }: Ask): () => void {
    const { slack, discord } = this.#stage.chats;
    if (platform === "slack") return slack.removeBot(channel);
    discord.archive(thread, { locked: true });
    return () => discord.archive(thread, { locked: false });
  }
}

export const isRefusalNote = ({ text }) => text.includes("I could not post or update");
