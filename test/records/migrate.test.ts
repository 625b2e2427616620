import { readdirSync, readFileSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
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

    // Whatever it creates there could be left behind by a kill.
    const touched = new Set();
    const watcher = watch(settings.dataDir, (_event, name) => touched.add(name));
    onTestFinished(() => watcher.close());

    expect(await council("migrate")).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Copied and checked 9 councils and 1 note/),
    });
    const written = JSON.parse(String(read("sqlite.json")));
    expect(await contentsOf(store)).toMatchObject(written);
    expect(readFileSync(file).equals(read("council.db"))).toBe(true);
    expect([...touched].filter((name) => !/^council\.db(-(wal|shm|journal))?$/.test(name))).toEqual(
      [],
    );
    expect(readdirSync(settings.dataDir)).toEqual(["council.db"]);
    expect(await leftBehindWarning(settings, store)).toBeNull();

    // A second run brings back neither a forgotten council nor a removed note.
    const { id } = written.councils.at(-1);
    const { place } = (await store.councils.load(id)).charter;
    expect((await council("forget", id)).stderr).toContain("that file still holds it");
    await store.notes.remove((await store.notes.list(place))[0]);
    await keep(store, sample("billing"));
    expect((await council("migrate")).stdout).toMatch(
      /^Copied and checked 0 councils and 0 notes. 9 councils had/,
    );
    expect((await store.councils.load(id)).forgotten).not.toBeNull();
    expect(await store.notes.list(place)).toEqual([]);
  },
);

test.skipIf(!hasServers)(
  "a later run follows the notes and offers that came and went in SQLite",
  async () => {
    const settings = { dataDir: scratchFolder(), databaseUrl: await freshDatabaseUrl() };
    const env = { DATABASE_URL: settings.databaseUrl, COUNCIL_DATA_DIR: settings.dataDir };
    const migrate = () => runCouncil(["migrate"], { env, cwd: settings.dataDir });
    const [from, to] = [await open({ ...settings, databaseUrl: null }), await open(settings)];
    const { place } = sample("billing").charter;
    const note = (text) => ({ source: text, text, author: "Ada" });
    for (const text of ["a kept", "b removed here", "c removed there"])
      await from.notes.add(place, note(text));
    await from.offers.save("request", "offer", place, { question: "Sell?" });
    await migrate();

    await from.notes.remove(note("b removed here"));
    await from.offers.remove("offer");
    await from.notes.add(place, note("d added here"));
    await keep(from, sample("billing"));
    await to.notes.remove(note("c removed there"));
    await to.notes.add(place, note("e added there"));
    expect(await migrate()).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/1 council and 1 note\..*Removed 1 note/),
    });
    expect((await to.notes.list(place)).map(({ text }) => text)).toEqual([
      "a kept",
      "d added here",
      "e added there",
    ]);
    expect(await to.offers.find("request", "offer")).toBeUndefined();
  },
);

test("without DATABASE_URL it says what to set", async () => {
  const { code, stderr } = await runCouncil(["migrate"], { cwd: scratchFolder() });
  expect([code, stderr]).toEqual([2, expect.stringContaining("Set DATABASE_URL")]);
});
