// Writes this version's record into a new folder of fixtures: node test/records/write.ts NAME
// A fixture that has been released is never written again.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { openStore } from "../../src/store/store.ts";
import { startPanel } from "../fakes/panel.ts";
import { SEARCH_KEY, startSearch } from "../fakes/search.ts";
import { startSlack } from "../fakes/slack.ts";
import { startBot } from "../support/bot.ts";
import { findServer } from "../support/programs.ts";
import { startPostgres } from "../support/server-process.ts";
import { contentsOf } from "./contents.ts";
import { History } from "./history.ts";
import { AS_ADA } from "./login.ts";

const folder = join(import.meta.dirname, process.argv[2]);
mkdirSync(folder);
const save = (name, content) => writeFileSync(join(folder, `${name}.gz`), gzipSync(content));

async function write(engine, databaseUrl) {
  const cwd = mkdtempSync(join(tmpdir(), "council-fixture-"));
  const page = { title: "Preise", url: "https://redis.example/", text: "Redis kostet 37 Euro." };
  const search = await startSearch("tavily", () => [page]);
  const research = { web: { type: "tavily", baseUrl: search.baseUrl } };
  const panel = await startPanel({
    settings: { images: true, research, budget: { councilsPerPersonPerDay: 100 } },
  });
  const slack = await startSlack();
  const env = {
    ...panel.env,
    ...slack.env,
    ...AS_ADA,
    TAVILY_API_KEY: SEARCH_KEY,
    SHUTDOWN_SECONDS: "1",
    COUNCIL_DATA_DIR: cwd,
    DATABASE_URL: databaseUrl ?? "",
  };
  const bot = await startBot({ env, cwd });
  await slack.connected();
  const store = await openStore({ databaseUrl, dataDir: cwd });
  const offer = await new History({ slack, panel, store, env, cwd }).play();
  await bot.stop();
  save(`${engine}.json`, JSON.stringify(await contentsOf(store)));
  save(`${engine}-offer`, offer);
  await Promise.all([store.close(), panel.close(), slack.close(), search.close()]);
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
