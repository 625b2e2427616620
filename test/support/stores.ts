import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, onTestFinished } from "vitest";
import { openStore } from "../../src/store/store.ts";
import { eventsOf } from "./council.ts";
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

let kept = 0;

/** Stores a council that was run on the pure rules, with `charter` laid over its own. */
export async function keep({ councils }, record, charter = {}, decision = null) {
  const id = `k${(kept += 1)}`;
  await councils.create({ ...record.charter, id, ...charter }, id);
  const events = eventsOf(record);
  if (decision) {
    const usual = {
      by: { id: "U1", name: "Ada" },
      kind: "other",
      reason: "",
      cites: [],
      revisitOn: null,
      source: id,
    };
    events.push({ type: "decided", decision: { ...usual, ...decision } });
  }
  return (await councils.update(charter.id ?? id, () => ({ events }))).record;
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "council-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
