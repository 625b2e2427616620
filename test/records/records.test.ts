import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Client } from "pg";
import { expect, onTestFinished, test } from "vitest";
import { pasteReply, stepsToPaste } from "../../src/engine/paste.ts";
import { taskForStep } from "../../src/debate/tasks.ts";
import { applyEvent } from "../../src/engine/record/record.ts";
import { computeVerdict } from "../../src/debate/verdict/verdict.ts";
import { exportFile } from "../../src/service/actions/export.ts";
import { cardView } from "../../src/report/card/card.ts";
import { councilJson } from "../../src/exports/json.ts";
import { recordFile } from "../../src/report/full-record/chapters.ts";
import { replyTo, SAID, startPanel } from "../fakes/panel.ts";
import { runCouncil } from "../support/bot.ts";
import { ASKER, opening, run, sample } from "../support/council.ts";
import { keep, onEachDatabase, open, scratchFolder } from "../support/stores.ts";
import { filesOf } from "../exports/markdown/checks.ts";
import { violationsOf } from "../exports/markdown/validator.ts";
import { contentsOf } from "./contents.ts";
import { AS_ADA } from "./login.ts";

const versions = readdirSync(import.meta.dirname).filter((name) => name.startsWith("schema-"));

async function restore(read, { databaseUrl, dataDir }) {
  if (!databaseUrl) return writeFileSync(join(dataDir, "council.db"), read("council.db"));
  const client = new Client(databaseUrl);
  await client.connect();
  await client.query(String(read("postgres.sql"))).finally(() => client.end());
}

/** Gives every reply that is still due. A pasted one answers a prompt handed out before the upgrade. */
function finish(before) {
  let record = before;
  for (let [step] = stepsToPaste(record); step; [step] = stepsToPaste(record)) {
    const reply =
      step.round === 1
        ? JSON.stringify(opening(step.seat.id))
        : replyTo(taskForStep(record, step).prompt());
    for (const event of pasteReply(record, step.key, { by: ASKER, reply, answeredBy: null }))
      record = applyEvent(record, event, Date.now());
  }
  return run(record, ({ call }) => replyTo(call.prompt));
}

onEachDatabase((fresh, engine) => {
  async function restored(version) {
    const read = (name) =>
      gunzipSync(readFileSync(join(import.meta.dirname, version, `${name}.gz`)));
    const settings = await fresh();
    await restore(read, settings);
    const written = JSON.parse(String(read(`${engine}.json`)));
    return { store: await open(settings), written, settings, read };
  }

  test.for(versions)("councils that %s left paused or half pasted finish", async (version) => {
    const { store, written } = await restored(version);
    const waiting = written.councils.filter(({ status }) => status === "waiting");
    expect(waiting.map(({ waitingFor }) => waitingFor)).toEqual([["r1-critic"], ["resume"]]);
    for (const { id } of waiting) {
      const record = finish(await store.councils.load(id));
      expect(councilJson(record)).toMatchObject({ status: "finished", verdict: { absences: [] } });
      expect(cardView(record).title).toContain(SAID.majority);
    }
  });

  test("the first release's councils are indexed again, in batches, and none is woken", async () => {
    const { store, written } = await restored("schema-1");
    const awake = await store.queries.awake(Date.now());
    expect(await store.queries.decided(null, 100)).toEqual([]);
    expect(await store.reindexer.catchUp(2)).toBe(false);
    expect(await store.reindexer.catchUp()).toBe(true);
    expect(await store.queries.decided(null, 100)).not.toEqual([]);
    expect(await store.queries.awake(Date.now())).toEqual(awake);
    expect(await contentsOf(store)).toMatchObject(written);
  });

  test("an offer that schema-2 saved for an agent still starts its council", async () => {
    const { settings, read } = await restored("schema-2");
    const panel = await startPanel();
    onTestFinished(() => panel.close());
    const { databaseUrl, dataDir } = settings;
    const record = databaseUrl ? { DATABASE_URL: databaseUrl } : { COUNCIL_DATA_DIR: dataDir };
    const { stdout } = await runCouncil(["confirm", String(read(`${engine}-offer`)), "--json"], {
      env: { ...panel.env, ...AS_ADA, ...record },
      cwd: scratchFolder(),
    });
    expect(JSON.parse(stdout)).toMatchObject({ status: "finished", question: "Should we shard?" });
  });

  test.for(versions)("a record of %s opens whole, and can be added to", async (version) => {
    const { store, written } = await restored(version);
    expect(written.councils.length).toBeGreaterThan(8);
    expect(await contentsOf(store)).toMatchObject(written);
    for (const { id } of written.councils.filter(({ status }) => status !== "forgotten")) {
      const record = await store.councils.load(id);
      const { statements, answers, camps } = computeVerdict(record);
      const words = (all) => all.flatMap(({ lines }) => lines.map(({ text }) => text));
      const said = statements.filter(({ kind }) => kind !== "position").map(({ text }) => text);
      const files = filesOf(record);
      expect(violationsOf(files)).toEqual([]);
      for (const [shown, texts] of [
        [recordFile(record).content, statements.map(({ text }) => text)],
        [files["discussion.md"], statements.map(({ text }) => text)],
        [exportFile(record, "html").content, [id, ...said, ...answers.map(({ plan }) => plan)]],
        [exportFile(record, "adr").content, [id, ...words(camps.map(({ answer }) => answer))]],
      ])
        expect(texts.filter((text) => !shown.includes(text))).toEqual([]);
    }
    await keep(store, sample("first-release/queue"));
    expect(await store.queries.latest(100)).toHaveLength(written.councils.length + 1);
  });
});
