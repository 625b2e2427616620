// The table in docs/speed.md: node bench/speed.ts [runs]
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { loadLenses } from "../src/config/lenses.ts";
import { packageRoot } from "../src/lib/package-root.ts";
import { convene, run } from "../test/support/council.ts";
import { startPostgres } from "../test/support/server-process.ts";
import { LIMIT_MS, median, percentile, startRig } from "./rig.ts";

const RUNS = Number(process.argv[2] ?? 3);
const ONE_AT_A_TIME = 20;
const AT_ONCE = 200;
const PRESSES = 20;

/** A fresh bot for each run. Its first council, which pays for warming up, is counted like the rest. */
async function measure(servers: boolean, platform: string) {
  await using rig = await startRig({ servers });
  await sleep(2_000);
  const idle = rig.memory();
  const singles = [];
  for (let count = 0; count < ONE_AT_A_TIME; count++) singles.push(await rig.convene(platform));

  const chat = rig.chats[platform];
  const cpu = rig.cpu();
  const crowd = Promise.all(Array.from({ length: AT_ONCE }, () => rig.convene(platform)));
  const presses = Array.from({ length: PRESSES }, async (_, index) => {
    await sleep(index * 200);
    return (await chat.press(singles[0].card, "Full record", `Reader${index}`)).ackMs;
  });
  const [councils, acks] = await Promise.all([crowd, Promise.all(presses)]);
  return {
    one: median(singles.map(({ cardMs }) => cardMs)),
    first: singles[0].cardMs,
    cpu: (rig.cpu() - cpu) / AT_ONCE,
    crowd: percentile(
      councils.map(({ cardMs }) => cardMs),
      0.95,
    ),
    peak: rig.memory("VmHWM"),
    statuses: singles.map(({ statusMs }) => statusMs),
    ack: Math.max(...acks, ...(chat.ackTimesMs ?? [])),
    idle,
  };
}

const ratio = (ms) => `${(ms / LIMIT_MS).toFixed(3)} (+${Math.round(ms - LIMIT_MS)} ms)`;

for (const servers of [false, true]) {
  for (const platform of ["slack", "discord"]) {
    const runs = [];
    for (let count = 0; count < RUNS; count++) runs.push(await measure(servers, platform));
    const of = (key) => median(runs.map((it) => it[key]));
    console.log(`${servers ? "Redis and PostgreSQL" : "Embedded"}, ${platform}`, {
      "one council, time / limit": ratio(of("one")),
      "first council after a start": ratio(of("first")),
      "200 at once, p95 / limit": ratio(of("crowd")),
      "processor time for each of the 200, ms": Math.round(of("cpu")),
      "peak memory at 200, MB": Math.round(of("peak")),
      "message to status, p95, ms": Math.round(
        percentile(
          runs.flatMap((it) => it.statuses),
          0.95,
        ),
      ),
      "slowest acknowledgement, ms": Math.round(of("ack")),
      "idle memory, MB": Math.round(of("idle")),
    });
  }
}
console.log("council list, installed, ms", await listTimes());
console.log("tokens for a default council", tokens());

async function listTimes() {
  const cwd = mkdtempSync(join(tmpdir(), "council-bench-"));
  execFileSync("npm", ["pack", "--silent", "--pack-destination", cwd], { cwd: packageRoot });
  execFileSync("npm", ["install", "--silent", "--prefix", cwd, join(cwd, readdirSync(cwd)[0])]);
  const postgres = await startPostgres();
  const times = Object.entries({ SQLite: {}, PostgreSQL: { DATABASE_URL: postgres.url } }).map(
    ([name, env]) => {
      const council = (command) => {
        const start = performance.now();
        execFileSync(process.execPath, ["node_modules/council-bot/bin/council.js", command], {
          cwd,
          env,
          stdio: "ignore",
        });
        return performance.now() - start;
      };
      council("demo");
      return [name, Math.round(median(Array.from({ length: 11 }, () => council("list"))))];
    },
  );
  await postgres.remove();
  rmSync(cwd, { recursive: true });
  return Object.fromEntries(times);
}

/** Today's prompts with the samples' recorded replies, as characters / 4. */
function tokens() {
  const lenses = loadLenses([join(packageRoot, "lenses")]);
  const seats = convene().charter.seats.map((seat) => ({ ...seat, lens: lenses.get(seat.id) }));
  return Object.fromEntries(
    ["queue", "licence", "offer"].map((name) => {
      const read = (file) => readFileSync(join(packageRoot, "test/samples", name, file), "utf8");
      const { attempts } = run(convene({ ...JSON.parse(read("topic.json")), seats }), ({ step }) =>
        read(`${step.key}.reply.json`),
      );
      return [
        name,
        Math.round(
          attempts.reduce((sum, { prompt, result }) => sum + prompt.length + result.raw.length, 0) /
            4,
        ),
      ];
    }),
  );
}
