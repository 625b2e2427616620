import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, onTestFinished } from "vitest";
import { openStore } from "../../src/store/store.ts";
import { freshDatabaseUrl, hasServers } from "./servers.ts";

/** Runs a suite once for each database. `fresh` gives the settings of an empty one. */
export function onEachDatabase(suite: (fresh: () => Promise<object>, engine: string) => void) {
  describe("on SQLite", () =>
    suite(async () => ({ databaseUrl: null, dataDir: scratchFolder() }), "sqlite"));
  describe.skipIf(!hasServers)("on PostgreSQL", () =>
    suite(async () => ({ databaseUrl: await freshDatabaseUrl(), dataDir: "" }), "postgres"),
  );
}

/** Closes with the test. Two of them on the same settings behave as two processes do. */
export async function open(settings) {
  const store = await openStore(settings);
  onTestFinished(() => store.close());
  return store;
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "council-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
