import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Kysely } from "kysely";
import { stringify } from "yaml";
import { postgresDialect } from "../../src/store/postgres.ts";
import { sqliteDialect } from "../../src/store/sqlite.ts";
import { openStore } from "../../src/store/store.ts";
import { startDiscord } from "../fakes/discord.ts";
import { startSlack } from "../fakes/slack.ts";
import { startBot } from "../support/bot.ts";
import { startPostgres, startRedis } from "../support/server-process.ts";
import { postgresDisk, sqliteDisk } from "./disk.ts";
import { startLookUps } from "./look-ups.ts";
import { startVendors } from "./vendors.ts";

const START_TRIES = 20;
const ROOMY = { perCouncilUsd: 1e3, confirmAboveUsd: 1e3, perDayUsd: 1e7 };

interface StageOptions {
  mode: "servers" | "embedded";
  fateOf: Parameters<typeof startVendors>[0];
  /** Given the vendors' settings, returns what to lay over them in council.yaml. */
  settings: (vendors) => object;
  sabotage?: "lease" | "duplicates";
  /** Adds a worker that lacks the vendors' key, where there are workers. */
  withKeyless?: boolean;
  withLookUps?: boolean;
}

/** One place in the deployment, filled by one process after another. */
class Member {
  /** The name of its present process, which is also that process's key at the vendors. */
  name: string;
  bot: Awaited<ReturnType<typeof startBot>>;
  /** Every process that it has had. */
  bots = [];
  #title: string;
  #launch;

  constructor(title: string, launch) {
    this.#title = title;
    this.#launch = launch;
  }

  /** Tries again as a supervisor would, because a process refuses to start without its servers. */
  async start() {
    this.name = `${this.#title}-${this.bots.length + 1}`;
    const launch = { ...this.#launch, env: { VENDOR_KEY: this.name, ...this.#launch.env } };
    for (let tries = 1; ; tries++) {
      try {
        this.bot = Object.assign(await startBot(launch), { name: this.name });
        return void this.bots.push(this.bot);
      } catch (error) {
        if (tries === START_TRIES) throw error;
        await sleep(300);
      }
    }
  }

  kill() {
    return Object.assign(this.bot ?? {}, { wasKilled: true }).kill?.();
  }
}

/** A whole deployment on loopback. `stack` takes it down. */
export async function openStage(stack: AsyncDisposableStack, options: StageOptions) {
  const keep = (part) => stack.adopt(part, (it) => (it.remove ?? it.close)());
  const cwd = await mkdtemp(join(tmpdir(), "council-chaos-"));
  stack.defer(() => rm(cwd, { recursive: true, force: true }));
  const hasServers = options.mode === "servers";
  const redis = hasServers ? keep(await startRedis()) : null;
  const postgres = hasServers ? keep(await startPostgres()) : null;
  const slack = keep(await startSlack({ quietMs: 3_000 }));
  const discord = keep(await startDiscord({ spec: false }));
  const vendors = keep(await startVendors(options.fateOf));
  const lookUps = options.withLookUps ? keep(await startLookUps()) : null;
  const store = keep(await openStore({ databaseUrl: postgres?.url ?? null, dataDir: cwd }));
  const dialect = postgres ? postgresDialect(postgres.url) : sqliteDialect(join(cwd, "council.db"));
  const db = stack.adopt(new Kysely({ dialect }), (it) => it.destroy());
  const inbox = () => db.selectFrom("inbox").select(["key", "message"]).execute();
  const settings = {
    ...vendors.settings,
    ...(lookUps && { research: lookUps.research }),
    budget: { ...ROOMY, councilsPerPersonPerDay: 1e6 },
    ...options.settings(vendors.settings),
  };
  await writeFile(join(cwd, "council.yaml"), stringify(settings, { aliasDuplicateObjects: false }));

  const hook = new URL(`sabotage.ts?break=${options.sabotage}`, import.meta.url);
  const disk = postgres ? await postgresDisk(db) : sqliteDisk(cwd);
  const shared = {
    COUNCIL_DATA_DIR: cwd,
    ...lookUps?.env,
    ...(hasServers && { DATABASE_URL: postgres.url, REDIS_URL: redis.url }),
    NODE_OPTIONS: [...disk.imports, ...(options.sabotage ? [`--import=${hook.href}`] : [])].join(
      " ",
    ),
  };
  const member = (title, role, env = {}) =>
    new Member(title, { cwd, args: ["--role", role], env: { ...shared, ...env } });
  const both = { ...slack.env, ...discord.env };
  // The fake Discord keeps one session, so only the first gateway has its token.
  const gateways = hasServers
    ? [member("gateway-a", "gateway", both), member("gateway-b", "gateway", slack.env)]
    : [member("bot", "all", both)];
  const workers = hasServers
    ? [member("worker-a", "worker"), member("worker-b", "worker")]
    : gateways;
  const keyless =
    hasServers && options.withKeyless ? [member("keyless", "worker", { VENDOR_KEY: "" })] : [];
  const members = [...new Set([...gateways, ...workers, ...keyless])];
  stack.defer(() => Promise.all(members.map((it) => it.kill())));
  await Promise.all(members.map((it) => it.start()));
  await Promise.all([slack.connected(), discord.connected()]);
  return {
    chats: { slack, discord },
    vendors,
    lookUps,
    store,
    inbox,
    redis,
    postgres,
    gateways,
    workers,
    keyless,
    members,
    disk,
  };
}

export type Stage = Awaited<ReturnType<typeof openStage>>;
