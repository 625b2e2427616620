import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Client } from "pg";
import { expect, test } from "vitest";
import { exportFile } from "../../src/service/actions/export.ts";
import { sample } from "../support/council.ts";
import { keep, onEachDatabase, open } from "../support/stores.ts";
import { contentsOf } from "./contents.ts";

const versions = readdirSync(import.meta.dirname).filter((name) => name.startsWith("schema-"));

async function restore(read, { databaseUrl, dataDir }) {
  if (!databaseUrl) return writeFileSync(join(dataDir, "council.db"), read("council.db"));
  const client = new Client(databaseUrl);
  await client.connect();
  await client.query(String(read("postgres.sql"))).finally(() => client.end());
}

onEachDatabase((fresh, engine) => {
  test.for(versions)("a record of %s opens whole, and can be added to", async (version) => {
    const read = (name) =>
      gunzipSync(readFileSync(join(import.meta.dirname, version, `${name}.gz`)));
    const settings = await fresh();
    await restore(read, settings);
    const store = await open(settings);

    const written = JSON.parse(String(read(`${engine}.json`)));
    expect(written.councils.length).toBeGreaterThan(8);
    expect(await contentsOf(store)).toMatchObject(written);
    for (const { id } of written.councils.filter(({ status }) => status !== "forgotten")) {
      expect(exportFile(await store.councils.load(id), "html").content).toContain(id);
    }
    await keep(store, sample("first-release/queue"));
    expect(await store.queries.latest(100)).toHaveLength(written.councils.length + 1);
  });
});
