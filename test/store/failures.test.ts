import { closeSync, openSync, statSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { Client } from "pg";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { checkDatabase } from "../../src/cli/commands/doctor/servers.ts";
import { openDatabase } from "../../src/store/database.ts";
import { Health } from "../../src/store/health.ts";
import { openStore } from "../../src/store/store.ts";
import { privateCertificate } from "../support/server-certificate.ts";
import { startPostgres } from "../support/server-process.ts";
import { freshDatabaseUrl, hasServers } from "../support/servers.ts";
import { open, scratchFolder } from "../support/stores.ts";

function fake(part) {
  vi.useFakeTimers({ toFake: [part] });
  onTestFinished(() => void vi.useRealTimers());
}

describe("SQLite", () => {
  test("names a full disk, though a small write still fits, until real writes stop failing", async () => {
    const settings = { databaseUrl: null, dataDir: scratchFolder() };
    const health = new Health(settings);
    const db = await openDatabase(settings, (error) => health.note(error));
    onTestFinished(() => db.destroy());
    fake("performance");
    await sql`pragma max_page_count = 1`.execute(db);
    await health.checkWrites(db);

    const row = { key: "large", owner: "x".repeat(100_000), expires_at: 0 };
    const write = db.transaction().execute((tx) => tx.insertInto("leases").values(row).execute());
    await expect(write).rejects.toThrow("disk is full");
    await expect(health.checkWrites(db)).rejects.toThrow(/The disk is full. Free/);
    vi.advanceTimersByTime(5000);
    await expect(health.checkWrites(db)).resolves.toBeUndefined();
  });

  test("names a corrupt file, wherever the damage is", async () => {
    const settings = { databaseUrl: null, dataDir: scratchFolder() };
    const file = join(settings.dataDir, "council.db");
    await (await openStore(settings)).close();
    const descriptor = openSync(file, "r+");
    writeSync(descriptor, Buffer.alloc(4096, 7), 0, 4096, statSync(file).size - 4096);
    closeSync(descriptor);
    await expect(checkDatabase(settings)).rejects.toThrow(/corrupt.*restore a backup/);
    writeFileSync(file, "not a database ".repeat(500));
    await expect(openStore(settings)).rejects.toThrow(/corrupt.*restore a backup/);
  });
});

describe.skipIf(!hasServers)("PostgreSQL", () => {
  const at = (databaseUrl) => open({ databaseUrl, dataDir: "" });

  test("names each reason that it cannot be used, and the fix works", async () => {
    const { cert, key, certFile } = privateCertificate();
    const server = await startPostgres(["-c", "ssl=on"], {
      "server.crt": cert,
      "server.key": key,
      "pg_hba.conf": "hostssl all locked all scram-sha-256\nhostssl all all all trust\n",
    });
    onTestFinished(() => server.remove());
    const plain = `postgres://council@localhost:${server.port}/postgres`;
    const url = `${plain}?sslmode=verify-full&sslrootcert=${certFile}`;
    const admin = new Client(url);
    await admin.connect();
    await admin.query(`create table events (id int); create schema own; create user guest;
      create user locked password 'right'; revoke create on schema public from public`);
    await admin.end();

    const causes = {
      [plain]: /insist on TLS.*sslmode=verify-full/,
      [`${plain}?sslmode=verify-full`]: /not trusted.*sslrootcert=FILE/,
      [`${url}.gone`]: /file that DATABASE_URL names is missing/,
      [url.replace("localhost", "127.0.0.1")]: /for another name/,
      [url.replace("council@", "locked:hunter2@")]: /user name and password/,
      [url.replace("/postgres?", "/absent?")]: /Create that database/,
      [url.replace("council@", "guest@")]: /lacks a right.*CREATE on the schema/,
      [url]: /"events".*Another application's table.*search_path/,
    };
    for (const [address, cause] of Object.entries(causes)) {
      const { message } = await at(address).catch((error) => error);
      expect(message, address).toMatch(cause);
      expect(message).not.toMatch(/hunter2|Start the server/);
    }
    const own = `${url}&options=-csearch_path%3Down`;
    await (await at(own)).ping();
    const replica = await at(`${own}%20-cdefault_transaction_read_only%3Don`);
    await expect(replica.ping()).rejects.toThrow(/read-only.*primary/);
  });

  test("keeps a lease from a worker whose clock is ahead, and names the clock", async () => {
    const store = await at(await freshDatabaseUrl());
    expect(await store.clockWarning()).toBeNull();
    await store.leases.acquire("turn", "first", 60_000);
    fake("Date");
    vi.setSystemTime(Date.now() + 600_000);
    expect(await store.leases.acquire("turn", "second", 60_000)).toBe(false);
    expect(await store.leases.held()).toEqual(new Set(["turn"]));
    expect(await store.clockWarning()).toMatch(/clock is \d+ s ahead of the database's/);
  });
});
