import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { gunzipSync } from "node:zlib";
import { Client } from "pg";
import { expect, onTestFinished, test } from "vitest";
import { pasteReply, stepsToPaste } from "../../src/engine/paste.ts";
import { taskForStep } from "../../src/debate/tasks.ts";
import { applyEvent } from "../../src/engine/record/record.ts";
import { trackRecordsIn } from "../../src/debate/verdict/track-record.ts";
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
/** Their offers had no kind, and their cards showed no single answer. */
const BEFORE_0_3 = ["schema-1", "schema-2"];

const fixtureReader = (version) => (name) =>
  gunzipSync(readFileSync(join(import.meta.dirname, version, `${name}.gz`)));

/** Runs statements on a database without migrating it. */
async function execute({ databaseUrl, dataDir }, statements) {
  if (!databaseUrl) {
    const file = new DatabaseSync(join(dataDir, "council.db"));
    file.exec(statements.join(";"));
    return file.close();
  }
  const client = new Client(databaseUrl);
  await client.connect();
  await client.query(statements.join(";")).finally(() => client.end());
}

async function restore(read, { databaseUrl, dataDir }) {
  if (!databaseUrl) return writeFileSync(join(dataDir, "council.db"), read("council.db"));
  await execute({ databaseUrl, dataDir }, [String(read("postgres.sql"))]);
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
    const read = fixtureReader(version);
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

  test("a council and its redo that were decided apart become one matter", async () => {
    const { store, written, settings } = await restored("schema-2");
    const { id, parent } = written.councils.find((it) => it.parent?.relation === "redo");
    const before = await store.councils.load(parent.id);
    const decision = { ...before.decisions[0], kind: "other", choice: "Wait", chosen: undefined };
    const batch = JSON.stringify([{ type: "decided", decision: { ...decision, source: "d2" } }]);
    const { revision } = await store.councils.load(id);
    await execute(settings, [
      `insert into events values ('${id}', ${revision + 1}, ${Date.now() + 1e12}, '${batch}')`,
    ]);

    await store.reindexer.catchUp();
    for (const record of await store.councils.matter(await store.councils.load(id))) {
      expect(record.decisions.map(({ choice }) => choice)).toEqual([expect.any(String), "Wait"]);
      expect(record.outcomeReviews).toMatchObject([{ decision: 0, note: "Some lock waits" }]);
      expect(councilJson(record).stances).toMatchObject([{ by: "Bo", objects: true }]);
    }
    const listed = (await store.queries.decided(null, 100)).map((it) => it.id);
    expect(listed).toContain(id);
    expect(listed).not.toContain(parent.id);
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

  test.each(BEFORE_0_3)(
    "what %s left waiting is found, and only as its own kind",
    async (version) => {
      const settings = await fresh();
      await restore(fixtureReader(version), settings);
      const text = '"lookup":{"action":"parts":[';
      const offers = {
        request: { petition: { question: text } },
        form: { about: { id: "new" }, values: { question: text }, channel: "C1" },
        draft: { council: "c1", draft: { reason: text } },
        lookup: { channel: "C1", lookup: { intent: "search", question: text } },
        choice: { chosen: "c1" },
      };
      const waiting = [{ text }, { text, parts: [{ kind: "content" }] }, { action: "convene:new" }];
      await execute(settings, [
        ...Object.entries(offers).map(
          ([id, offer]) => `insert into offers values ('${id}', '', '${JSON.stringify(offer)}', 1)`,
        ),
        ...waiting.map(
          (it, at) =>
            `insert into inbox values ('${at}', 'slack', '${JSON.stringify(it)}', ${at}, 1)`,
        ),
        `insert into leases values ('welcome.old', 'someone', ${Date.now() + 86_400_000})`,
      ]);

      const store = await open(settings);
      for (const kind of Object.keys(offers)) {
        for (const [id, offer] of Object.entries(offers))
          expect(await store.offers.find(kind, id)).toEqual(id === kind ? offer : undefined);
      }
      const rows = (await store.inbox.reclaim("slack", 2)).toSorted(
        (a, b) => a.receivedAt - b.receivedAt,
      );
      expect(rows.map(({ message }) => message)).toEqual([
        { text, parts: [] },
        ...waiting.slice(1),
      ]);
      const once = (key) => store.leases.once(key);
      expect([await once("welcome.old"), await once("new"), await once("new")]).toEqual([
        false,
        true,
        false,
      ]);
    },
  );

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

  test.for(versions)("the councils of %s count toward track records", async (version) => {
    const { store, written } = await restored(version);
    await store.reindexer.catchUp();
    const { trackRecords } = await store.stats(null, 0);
    const records = await Promise.all(written.councils.map(({ id }) => store.councils.load(id)));
    const sum = (rows, name) => rows.reduce((total, row) => total + row[name], 0);
    for (const name of ["councils", "checked", "disputed", "raised", "asked", "ms"]) {
      expect(sum(trackRecords, name), name).toBeGreaterThan(0);
      expect(sum(trackRecords, name), name).toBe(sum(records.flatMap(trackRecordsIn), name));
    }
    expect(sum(trackRecords, "compared") === 0).toBe(BEFORE_0_3.includes(version));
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
