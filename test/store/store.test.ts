import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { expect, onTestFinished, test, vi } from "vitest";
import { openStore } from "../../src/store/store.ts";
import { runCouncil } from "../support/bot.ts";
import { ASKER, convene } from "../support/council.ts";
import { freePort } from "../support/servers.ts";
import { onEachDatabase, open, scratchFolder } from "../support/stores.ts";

const { charter } = convene();

onEachDatabase((fresh) => {
  test("processes that start at once migrate once", async () => {
    const settings = await fresh();
    const env = { DATABASE_URL: settings.databaseUrl ?? "", COUNCIL_DATA_DIR: settings.dataDir };
    const cwd = scratchFolder();
    const runs = await Promise.all([1, 2, 3].map(() => runCouncil(["list"], { env, cwd })));
    expect(runs.map(({ code }) => code)).toEqual([0, 0, 0]);
  });

  test("one message convenes one council", async () => {
    const settings = await fresh();
    const stores = [await open(settings), await open(settings)];
    const records = await Promise.all(
      stores.map(({ councils }, index) =>
        councils.create({ ...charter, id: `c${index}` }, "message"),
      ),
    );
    expect(records[0].charter.id).toBe(records[1].charter.id);
    expect(await stores[0].queries.latest(10)).toHaveLength(1);
  });

  test("writers that race lose no event, and each decides on what came before", async () => {
    const settings = await fresh();
    const stores = [await open(settings), await open(settings)];
    await stores[0].councils.create(charter, "message");
    await Promise.all(
      Array.from({ length: 12 }, (_, index) =>
        stores[index % 2].councils.update(charter.id, ({ children }) => ({
          events: [{ type: "followed", childId: String(children.length) }],
        })),
      ),
    );
    const { children } = await (await open(settings)).councils.load(charter.id);
    expect(children).toEqual(Array.from({ length: 12 }, (_, index) => String(index)));
  });

  test("text comes back as it went in", async () => {
    const settings = await fresh();
    const { councils } = await open(settings);
    const name = "'); drop table events; -- \u0000 \ud800 שלום 🙂";
    await councils.create(charter, "message");
    await councils.append(charter.id, { type: "stopped", by: { ...ASKER, name } });
    expect((await (await open(settings)).councils.load(charter.id)).stop.by.name).toBe(name);
  });

  test("a council is not put to rest on an old view of its record", async () => {
    const { councils, queries } = await open(await fresh());
    const created = await councils.create(charter, "message");
    const stopped = await councils.append(charter.id, { type: "stopped", by: ASKER });
    const later = Date.now() + 60_000;
    await queries.rest(charter.id, created.revision, null);
    expect(await queries.awake(later)).toEqual([charter.id]);
    await queries.rest(charter.id, stopped.revision, null);
    expect(await queries.awake(later)).toEqual([]);
  });

  test("a running council is left alone for as long as it keeps moving", async () => {
    const { councils, queries } = await open(await fresh());
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => void vi.useRealTimers());
    await councils.create(charter, "message");
    expect(await queries.awake(Date.now() + 1_000, 3_000)).toEqual([]);
    vi.advanceTimersByTime(60_000);
    expect(await queries.awake(Date.now(), 3_000)).toEqual([charter.id]);
    await councils.append(charter.id, { type: "post", slot: "status", post: { state: "sending" } });
    expect(await queries.awake(Date.now() + 1_000, 3_000)).toEqual([]);
    expect(await queries.awake(Date.now() + 4_000, 3_000)).toEqual([charter.id]);
  });
});

onEachDatabase((fresh) => {
  test("a lease has one holder until it lapses", async () => {
    const { leases } = await open(await fresh());
    expect(await leases.acquire("turn", "first", 60_000)).toBe(true);
    expect(await leases.acquire("turn", "second", 60_000)).toBe(false);
    await leases.renew(["first"], -1);
    expect(await leases.acquire("turn", "second", 60_000)).toBe(true);
    await leases.release("turn", "first");
    expect(await leases.renew(["first", "second"], 60_000)).toEqual(new Set(["second"]));
  });

  test("a message is claimed once, and comes back only if nobody settled it", async () => {
    const { inbox } = await open(await fresh());
    expect(await inbox.claim("a", "slack", { text: "a" })).toBe(true);
    expect(await inbox.claim("b", "slack", { text: "b" })).toBe(true);
    await inbox.settle("a");
    expect(await inbox.claim("a", "slack", { text: "a" })).toBe(false);
    expect(await inbox.reclaim("slack", Date.now() + 1)).toMatchObject([
      { message: { text: "b" } },
    ]);
  });
});

test("a record from a newer release is refused", async () => {
  const settings = { databaseUrl: null, dataDir: scratchFolder() };
  await (await openStore(settings)).close();
  using file = new DatabaseSync(join(settings.dataDir, "council.db"));
  file.exec("update schema_version set version = 999");
  await expect(openStore(settings)).rejects.toThrow(/newer Council.*Upgrade/);
});

test("a dead PostgreSQL is named, without its password", async () => {
  const databaseUrl = `postgres://council:hunter2@127.0.0.1:${await freePort()}/council`;
  const error = await openStore({ databaseUrl, dataDir: "" }).catch((it) => it);
  expect(error.message).toMatch(/PostgreSQL at 127\.0\.0\.1.*correct DATABASE_URL/);
  expect(error.message).not.toContain("hunter2");
});
