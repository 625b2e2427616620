// The table in docs/speed.md. `--against` names another checkout, with its dependencies installed.
// node bench/speed.ts [--against FOLDER] [--runs 3] [--platform slack] [--set-up embedded]
import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { packageRoot } from "../src/lib/package.ts";
import { startSlack } from "../test/fakes/slack.ts";
import { startPostgres } from "../test/support/server-process.ts";
import {
  build,
  CALL_MS,
  commandIn,
  LIMIT_MS,
  median,
  NODE_OPTIONS,
  percentile,
  startRig,
  times,
} from "./rig.ts";

const { values: flags } = parseArgs({
  options: {
    against: { type: "string" },
    runs: { type: "string", default: "3" },
    platform: { type: "string", default: "slack" },
    "set-up": { type: "string", multiple: true, default: ["embedded", "servers"] },
    singles: { type: "string", default: "7" },
    "at-once": { type: "string", default: "200" },
  },
});
const { platform } = flags;
const [RUNS, SINGLES, AT_ONCE] = [flags.runs, flags.singles, flags["at-once"]].map(Number);
const CHECKOUTS = { this: packageRoot, ...(flags.against && { other: resolve(flags.against) }) };
const PRESSES = 20;
const LISTINGS = 15;
const POLL_MS = 4;

/** One council. Its time to the bottom lines is NaN if its status shows none before the card. */
async function single(rig) {
  const start = performance.now();
  let bottomLinesMs = NaN;
  let poll;
  const council = await rig.convene(platform, {}, ({ thread }) => {
    poll = setInterval(() => {
      if (!rig.chats[platform].posts(thread)[0].text.includes("Bottom lines")) return;
      bottomLinesMs = performance.now() - start;
      clearInterval(poll);
    }, POLL_MS);
  });
  clearInterval(poll);
  // The status is edited once more after the card.
  await sleep(100);
  return { ...council, bottomLinesMs };
}

/** Many councils at once, while people press a button on an earlier card. */
async function crowd(rig, card) {
  const chat = rig.chats[platform];
  const cpu = rig.cpu();
  const [councils, acks] = await Promise.all([
    Promise.all(times(AT_ONCE, () => rig.convene(platform))),
    Promise.all(
      times(PRESSES, async (index) => {
        await sleep(index * 200);
        return (await chat.press(card, "Full record", `Reader${index}`)).ackMs;
      }),
    ),
  ]);
  const isDone = ({ card }) => chat.posts(card.thread)[0].text.includes("Done");
  while (!councils.every(isDone)) await sleep(100);
  return {
    cpuMs: (rig.cpu() - cpu) / AT_ONCE,
    cardTimes: councils.map(({ cardMs }) => cardMs),
    ackMs: Math.max(...acks, ...(chat.ackTimesMs ?? [])),
    threads: councils.map(({ card }) => chat.posts(card.thread)),
  };
}

/** Processor time for each council of a client that only repeats the bot's calls and posts. */
async function bareCpuMs({ models }, threads) {
  const slack = await startSlack();
  const client = fork(join(import.meta.dirname, "bare-client.ts"), { env: { NODE_OPTIONS } });
  client.on("exit", (code) => {
    if (code) throw new Error("The bare client failed.");
  });
  const [status, card] = threads[0].map(({ raw }) => ({
    text: raw.text,
    blocks: JSON.stringify(raw.blocks),
  }));
  const rounds = Map.groupBy(models.requests, ([step]) => step.split("-")[0]);
  const script = {
    modelUrl: models.baseUrl,
    rounds: [...rounds.values()].map((round) => round.map(([, body]) => JSON.stringify(body))),
    slackEnv: slack.env,
    status,
    card,
    edits: median(threads.map(([{ edits }]) => edits)),
  };
  const run = async (count) => {
    const seed = () => ({ channel: slack.channelId("general"), ...slack.seed({ text: "Which?" }) });
    client.send({ ...script, threads: times(count, seed) });
    return (await once(client, "message"))[0] / count;
  };
  // It warms up on as many councils as the bot did.
  await run(SINGLES + 1);
  const cpuMs = await run(AT_ONCE);
  client.kill();
  await slack.close();
  return cpuMs;
}

async function measure(root: string, servers: boolean) {
  await using rig = await startRig({ root, servers });
  await sleep(2_000);
  const idle = rig.memory();
  const first = await single(rig);
  const singles = [];
  while (singles.length < SINGLES) singles.push(await single(rig));
  const usual = (key) => median(singles.map((it) => it[key]));
  const { cpuMs, cardTimes, ackMs, threads } = await crowd(rig, first.card);
  const hasBare = root === packageRoot && !servers && platform === "slack";
  return {
    "one council, time / limit": usual("cardMs") / LIMIT_MS,
    "first council after a start, time / limit": first.cardMs / LIMIT_MS,
    "message to status, ms": usual("statusMs"),
    "message to first bottom lines / one call": usual("bottomLinesMs") / CALL_MS,
    "at once: p95 / limit": percentile(cardTimes, 0.95) / LIMIT_MS,
    "at once: slowest acknowledgement, ms": ackMs,
    "at once: peak memory, MB": rig.memory("VmHWM"),
    "at once: processor time for each, ms": cpuMs,
    ...(hasBare && { "the same for a bare client, ms": await bareCpuMs(rig, threads) }),
    "idle memory, MB": idle,
  };
}

/** The checkouts take turns, so that a change in the machine's load falls on all alike. */
async function inTurns(runs: number, take) {
  const results = [];
  for (let run = 0; run < runs; run++)
    for (const [name, root] of Object.entries(CHECKOUTS))
      results.push({ name, figures: await take(root, name) });
  const table = {};
  for (const [name, own] of Map.groupBy(results, (it) => it.name))
    for (const row of Object.keys(own[0].figures)) {
      const figure = median(own.map(({ figures }) => figures[row]));
      table[row] = { ...table[row], [name]: Number(figure.toPrecision(4)) };
    }
  return table;
}

/** `council list` as a whole process, on a record that holds the demo's council. */
async function listTimes(servers: boolean) {
  await using stack = new AsyncDisposableStack();
  const commands = {};
  for (const [name, root] of Object.entries(CHECKOUTS)) {
    const cwd = mkdtempSync(join(tmpdir(), "council-bench-"));
    stack.defer(() => rmSync(cwd, { recursive: true }));
    const postgres = servers && stack.adopt(await startPostgres(), (it) => it.remove());
    const env = postgres ? { DATABASE_URL: postgres.url } : {};
    commands[name] = (command) =>
      execFileSync(process.execPath, [commandIn(root), command], { cwd, env, stdio: "ignore" });
    commands[name]("demo");
  }
  return await inTurns(LISTINGS, (_root, name) => {
    const start = performance.now();
    commands[name]("list");
    return { "council list, ms": performance.now() - start };
  });
}

for (const root of Object.values(CHECKOUTS)) build(root);
for (const setUp of flags["set-up"]) {
  const servers = setUp === "servers";
  const table = await inTurns(RUNS, (root) => measure(root, servers));
  console.log(`${setUp}, ${platform}, ${AT_ONCE} at once; load average ${loadavg()[0]}`);
  console.table({ ...table, ...(await listTimes(servers)) });
}
