// Writes this version's record into a new folder of fixtures: node test/records/write.ts NAME
// A fixture that has been released is never written again.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { openStore } from "../../src/store/store.ts";
import { startPanel } from "../fakes/panel.ts";
import { startSlack } from "../fakes/slack.ts";
import { runCouncil, startBot } from "../support/bot.ts";
import { findServer } from "../support/programs.ts";
import { startPostgres } from "../support/server-process.ts";
import { contentsOf } from "./contents.ts";

const QUESTION = "should our job processor use Redis queues or a Postgres table?";
const folder = join(import.meta.dirname, process.argv[2]);
mkdirSync(folder);
const save = (name, content) => writeFileSync(join(folder, `${name}.gz`), gzipSync(content));

async function write(engine, databaseUrl) {
  const cwd = mkdtempSync(join(tmpdir(), "council-fixture-"));
  const [panel, slack] = [await startPanel(), await startSlack()];
  const env = {
    ...panel.env,
    ...slack.env,
    COUNCIL_DATA_DIR: cwd,
    DATABASE_URL: databaseUrl ?? "",
  };
  const bot = await startBot({ env, cwd });
  await slack.connected();
  const store = await openStore({ databaseUrl, dataDir: cwd });

  /** Says something in Slack, and gives its council's id once the status shows `until`. */
  async function say(text, until, where = {}) {
    const before = (await store.queries.latest(100)).length;
    const { thread } = slack.say({ text: `@council ${text}`, ...where });
    for (;;) {
      const all = await store.queries.latest(100);
      const status = slack.posts(thread).findLast((post) => post.text.includes("Referee: "));
      if (all.length > before && all[0].status !== "running" && status?.text.includes(until))
        return { id: all[0].id, thread };
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }
  const council = (...args) => runCouncil(args, { env, cwd });

  slack.say({ text: "@council remember: nobody is on call at night" });
  const first = await say(`convene a council: ${QUESTION} Café 日本語`, "Done");
  await say("go deeper on polling", "Done", { thread: first.thread });
  await say("invert that", "Done", { thread: first.thread });
  await council(
    "decide",
    first.id,
    "--path",
    "A",
    "--reason",
    "Fewer servers",
    "--revisit",
    "2099-01-01",
    "--by",
    "Ada",
  );
  await council(
    "review",
    first.id,
    "--result",
    "mixed",
    "--note",
    "Some lock waits",
    "--by",
    "Ada",
  );
  panel.override({ kind: "opening", lens: "Skeptic" }, { status: 402 });
  for (const flow of ["debate", "sequential", "dual"])
    await say(`convene a council flow=${flow}: ${QUESTION}`, "Done");
  await say(`convene a council flow=guided: ${QUESTION}`, "Paused");
  await say(`convene a council seats=critic@paste,builder: ${QUESTION}`, "Blind round 1/2");
  await council("forget", (await say("convene a council: should we close the office?", "Done")).id);

  await bot.stop();
  save(`${engine}.json`, JSON.stringify(await contentsOf(store)));
  await Promise.all([store.close(), panel.close(), slack.close()]);
  if (!databaseUrl) save("council.db", readFileSync(join(cwd, "council.db")));
  rmSync(cwd, { recursive: true });
}

await write("sqlite", null);
const postgres = await startPostgres();
await write("postgres", postgres.url);
const dump = execFileSync(join(dirname(findServer("postgres")), "pg_dump"), [
  "--inserts",
  "--no-owner",
  postgres.url,
]);
// Only psql reads the lines that begin with a backslash, and PostgreSQL before 17 lacks that timeout.
save("postgres.sql", String(dump).replace(/^(\\(un)?restrict|SET transaction_timeout) .*\n/gm, ""));
await postgres.remove();
