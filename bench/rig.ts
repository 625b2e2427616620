import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "yaml";
import { packageRoot } from "../src/lib/package.ts";
import { startDiscord } from "../test/fakes/discord.ts";
import { startSlack } from "../test/fakes/slack.ts";
import { startBot } from "../test/support/bot.ts";
import { startPostgres, startRedis } from "../test/support/server-process.ts";
import { TOPIC, startModels } from "./models.ts";

export const CALL_MS = 1_000;
export const LIMIT_MS = 3 * CALL_MS;
const PIECES = 300;
/** A card with the referee's part, in the words of today or of an earlier release. */
const WHOLE_CARD = /says the referee|Referee leans to|Referee's map/;
const NO_CAPS = { perDayUsd: 1e6, councilsPerPersonPerDay: 1e6 };

/** As `npm start` and the image set it. BENCH_NODE_OPTIONS can add --cpu-prof. */
export const NODE_OPTIONS = `--max-semi-space-size=8 ${process.env.BENCH_NODE_OPTIONS ?? ""}`;

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
export const median = (values: number[]) => percentile(values, 0.5);

export function build(root = packageRoot): void {
  execFileSync(process.execPath, ["scripts/build.js"], { cwd: root });
}

export const commandIn = (root: string) => join(root, "bin/council.js");

/** `VmRSS` is now and `VmHWM` the peak. Linux only. */
function megabytes(pid: number, field: string): number {
  return (
    (Number(
      new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1],
    ) *
      1_024) /
    1e6
  );
}

function cpuMs(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8")
    .split(") ")[1]
    .split(" ")
    .slice(11, 13);
  return (Number(user) + Number(system)) * 10;
}

/** The built bot between loopback platforms and models. With servers it is a gateway and `workers` workers. */
export async function startRig({
  servers,
  root = packageRoot,
  workers = 1,
  callMs = CALL_MS,
  pieces = PIECES,
  nodeOptions = "",
  settings = {},
  chat = {},
}) {
  const stack = new AsyncDisposableStack();
  const cwd = stack.adopt(mkdtempSync(join(tmpdir(), "council-bench-")), (it) =>
    rmSync(it, { recursive: true }),
  );
  const keep = (part) => stack.adopt(part, (it) => (it.remove ?? it.close)());
  const models = keep(await startModels({ root, callMs, pieces }));
  const chats = {
    slack: keep(await startSlack(chat)),
    discord: keep(await startDiscord({ spec: false, ...chat })),
  };
  writeFileSync(
    join(cwd, "council.yaml"),
    stringify({ ...models.settings, budget: NO_CAPS, ...settings }),
  );
  const env = {
    ...chats.slack.env,
    ...chats.discord.env,
    DISCORD_REQUESTS_PER_SECOND: "100000",
    NODE_OPTIONS: `${NODE_OPTIONS} ${nodeOptions}`,
  };
  if (servers)
    Object.assign(env, {
      REDIS_URL: keep(await startRedis()).url,
      DATABASE_URL: keep(await startPostgres()).url,
    });
  const roles = servers ? ["gateway", ...Array(workers).fill("worker")] : ["all"];
  const bots = await Promise.all(
    roles.map((role) => startBot({ env, cwd, main: commandIn(root), args: ["--role", role] })),
  );
  stack.defer(() => Promise.all(bots.map((bot) => bot.stop())));
  await Promise.all(Object.values(chats).map((it) => it.connected()));

  return {
    chats,
    models,
    convene: convenerOf(chats, bots),
    /** Of the largest process. */
    memory: (field = "VmRSS") => Math.max(...bots.map(({ pid }) => megabytes(pid, field))),
    /** Processor time of all its processes so far, in milliseconds. */
    cpu: () => bots.reduce((sum, { pid }) => sum + cpuMs(pid), 0),
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}

/** Gives a function that asks for a council and resolves when its card is posted. */
function convenerOf(chats, bots) {
  const waiting = new Map();
  for (const it of Object.values(chats))
    it.onPost((post, thread = post.thread) => waiting.get(thread)?.(post));
  for (const { exited, logs } of bots)
    void exited.then(() => {
      if (waiting.size > 0) throw new Error(`The bot ended:\n${JSON.stringify(logs.slice(-20))}`);
    });
  let asked = 0;

  return (platform: string, said = {}, onStatus = (_status) => {}) => {
    const start = performance.now();
    const { thread } = chats[platform].say({
      text: `@council convene a council: ${TOPIC.question} (Case ${(asked += 1)}.)`,
      channel: `team${asked % 20}`,
      user: `Person${asked % 200}`,
      ...said,
    });
    const { promise, resolve } = Promise.withResolvers();
    let statusMs;
    waiting.set(thread, (post) => {
      if (statusMs === undefined) onStatus(post);
      statusMs ??= performance.now() - start;
      if (!post.buttons.includes("Full record")) return;
      waiting.delete(thread);
      if (!WHOLE_CARD.test(post.text)) throw new Error(`A council went wrong:\n${post.text}`);
      resolve({ statusMs, cardMs: performance.now() - start, card: post });
    });
    return promise;
  };
}
