import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "yaml";
import { packageRoot } from "../src/lib/package-root.ts";
import { startDiscord } from "../test/fakes/discord.ts";
import { startSlack } from "../test/fakes/slack.ts";
import { startBot } from "../test/support/bot.ts";
import { startPostgres, startRedis } from "../test/support/server-process.ts";
import { TOPIC, startModels } from "./models.ts";

export const CALL_MS = 1_000;
export const LIMIT_MS = 3 * CALL_MS;
const NO_CAPS = { perDayUsd: 1e6, councilsPerPersonPerDay: 1e6 };

export const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
export const median = (values: number[]) => percentile(values, 0.5);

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

/** The real bot between loopback platforms and models. With servers it is a gateway and `workers` workers. */
export async function startRig({
  servers,
  workers = 1,
  callMs = CALL_MS,
  settings = {},
  chat = {},
}) {
  const stack = new AsyncDisposableStack();
  const cwd = stack.adopt(mkdtempSync(join(tmpdir(), "council-bench-")), (it) =>
    rmSync(it, { recursive: true }),
  );
  const keep = (part) => stack.adopt(part, (it) => (it.remove ?? it.close)());
  const models = keep(await startModels(callMs));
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
    // As `npm start` sets them. BENCH_NODE_OPTIONS can add --cpu-prof.
    NODE_OPTIONS: `--max-semi-space-size=8 ${process.env.BENCH_NODE_OPTIONS ?? ""}`,
    NODE_COMPILE_CACHE: join(packageRoot, "node_modules/.cache/node"),
  };
  if (servers)
    Object.assign(env, {
      REDIS_URL: keep(await startRedis()).url,
      DATABASE_URL: keep(await startPostgres()).url,
    });
  const roles = servers ? ["gateway", ...Array(workers).fill("worker")] : ["all"];
  const bots = await Promise.all(
    roles.map((role) => startBot({ env, cwd, args: ["--role", role] })),
  );
  stack.defer(() => Promise.all(bots.map((bot) => bot.stop())));
  await Promise.all(Object.values(chats).map((it) => it.connected()));

  const waiting = new Map();
  for (const it of Object.values(chats))
    it.onPost((post, thread = post.thread) => waiting.get(thread)?.(post));
  let asked = 0;

  /** Resolves when the card is posted, with the milliseconds to the status and to the card. */
  function convene(platform: string, where = {}) {
    const start = performance.now();
    const text = `@council convene a council: ${TOPIC.question} (Case ${(asked += 1)}.)`;
    const { thread } = chats[platform].say({
      text,
      channel: `team${asked % 20}`,
      user: `Person${asked % 200}`,
      ...where,
    });
    const { promise, resolve } = Promise.withResolvers();
    let statusMs;
    waiting.set(thread, (post) => {
      statusMs ??= performance.now() - start;
      if (!post.buttons.includes("Full record")) return;
      waiting.delete(thread);
      if (!post.text.includes("Referee's map"))
        throw new Error(`A council went wrong:\n${post.text}`);
      resolve({ statusMs, cardMs: performance.now() - start, card: post });
    });
    return promise;
  }

  return {
    chats,
    convene,
    /** Of the largest process. */
    memory: (field = "VmRSS") => Math.max(...bots.map(({ pid }) => megabytes(pid, field))),
    /** Processor time of all its processes so far, in milliseconds. */
    cpu: () => bots.reduce((sum, { pid }) => sum + cpuMs(pid), 0),
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}
