import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { leftBehindWarning } from "../../src/store/left-behind.ts";
import { runCouncil } from "../support/bot.ts";
import { sample } from "../support/council.ts";
import { freshDatabaseUrl, hasServers } from "../support/servers.ts";
import { keep, open, scratchFolder } from "../support/stores.ts";
import { contentsOf } from "./contents.ts";

const read = (name) =>
  gunzipSync(readFileSync(join(import.meta.dirname, "schema-1", `${name}.gz`)));

test.skipIf(!hasServers)(
  "the first release's SQLite record moves to PostgreSQL, and reads the same",
  async () => {
    const settings = { dataDir: scratchFolder(), databaseUrl: await freshDatabaseUrl() };
    const file = join(settings.dataDir, "council.db");
    writeFileSync(file, read("council.db"));
    const env = { DATABASE_URL: settings.databaseUrl, COUNCIL_DATA_DIR: settings.dataDir };
    const council = (...args) => runCouncil(args, { env, cwd: settings.dataDir });
    const store = await open(settings);
    expect(await leftBehindWarning(settings, store)).toContain("run council migrate");

    expect(await council("migrate")).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Copied and checked 9 councils and 1 note/),
    });
    const written = JSON.parse(String(read("sqlite.json")));
    expect(await contentsOf(store)).toMatchObject(written);
    expect(readFileSync(file).equals(read("council.db"))).toBe(true);
    expect(readdirSync(settings.dataDir).filter((name) => name.includes("copy"))).toEqual([]);
    expect(await leftBehindWarning(settings, store)).toBeNull();

    // A second run brings back neither a forgotten council nor a removed note.
    const { id } = written.councils.at(-1);
    const { place } = (await store.councils.load(id)).charter;
    await council("forget", id);
    await store.notes.remove((await store.notes.list(place))[0]);
    await keep(store, sample("billing"));
    expect((await council("migrate")).stdout).toMatch(
      /^Copied and checked 0 councils and 0 notes. 9 councils had/,
    );
    expect((await store.councils.load(id)).forgotten).not.toBeNull();
    expect(await store.notes.list(place)).toEqual([]);
  },
);

test("without DATABASE_URL it says what to set", async () => {
  const { code, stderr } = await runCouncil(["migrate"], { cwd: scratchFolder() });
  expect([code, stderr]).toEqual([2, expect.stringContaining("Set DATABASE_URL")]);
});
