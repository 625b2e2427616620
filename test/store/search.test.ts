import { join } from "node:path";
import { Kysely } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { cardView } from "../../src/report/card/card.ts";
import { postgresDialect } from "../../src/store/postgres.ts";
import { sqliteDialect } from "../../src/store/sqlite.ts";
import { letteredPaths } from "../../src/debate/verdict/choices.ts";
import { buildIndexRow } from "../../src/debate/verdict/counts.ts";
import { forgotten } from "../../src/engine/forget.ts";
import { applyEvent } from "../../src/engine/record/record.ts";
import { NO_QUESTION } from "../../src/engine/record/topic.ts";
import { computeVerdict } from "../../src/debate/verdict/verdict.ts";
import { search } from "../../src/service/actions/search.ts";
import { erase } from "../../src/service/actions/forget.ts";
import { findPrecedent } from "../../src/service/convene/precedent.ts";
import { searchView } from "../../src/messages/search.ts";
import { upgradeDecisions } from "../../src/store/upgrade.ts";
import {
  ASKER,
  convene,
  critique,
  map,
  opening,
  run,
  sample,
  scripted,
  SEATS,
} from "../support/council.ts";
import { keep, onEachDatabase, open } from "../support/stores.ts";

const plain = run(convene(), scripted());
const at = (channel) => ({ platform: "slack", workspace: "T1", channel, thread: "1" });

onEachDatabase((fresh) => {
  async function archive() {
    const store = await open(await fresh());
    const add = (question, decision, channel = "ops") =>
      keep(store, plain, { question, place: at(channel) }, decision);
    await add("Should the job queue use Redis or Postgres?", {
      choice: "A table",
      reason: "Fewer servers to patch",
    });
    await add("Do we queue the invoices overnight?", null);
    await add("Should the café open on Sundays?", { choice: "No" });
    await add("日曜日に図書館を開けますか", null);
    await add("Should the job queue team be made redundant?", { choice: "Yes" }, "board");
    const found = async (text, place = at("ops")) =>
      (await search(store, text, (query) => query(place), { limit: 5 })).map(({ charter }) =>
        charter.question.split(" ").at(-1),
      );
    return { store, found };
  }

  test("search finds by stem, by reason and without accents, the decided first", async () => {
    const { found } = await archive();
    expect(await found("the queues")).toEqual(["Postgres?", "overnight?"]);
    expect(await found("patching")).toEqual(["Postgres?"]);
    expect(await found("CAFE")).toEqual(["Sundays?"]);
    expect(await found("図書館")).toHaveLength(1);
    expect(await found("that redis thing")).toEqual(["Postgres?"]);
    expect(await found("again")).toEqual([]);
  });

  test("a thread's words find a council, after those that are about the subject", async () => {
    const { store, found } = await archive();
    const said = (text, kind = "message") => ({ kind, name: "Person 1", link: null, text });
    const sources = [said("The webhook queue drops events"), said("No night shift", "note")];
    const charter = { question: "Should we rewrite the sender?", sources, place: at("ops") };
    const record = await keep(store, plain, charter, { choice: "Yes" });
    expect(await found("What did we decide about webhooks?")).toEqual(["sender?"]);
    expect(await found("queue")).toEqual(["Postgres?", "overnight?", "sender?"]);
    expect(await found("webhook queue rewrite")).toEqual(["sender?"]);
    expect(await found("shift")).toEqual([]);
    await erase(store, record.charter.id, ASKER);
    expect(await found("webhooks")).toEqual([]);
  });

  test("of an older record's one context, only the thread is found", async () => {
    const { store, found } = await archive();
    const text =
      "Team notes, from a.md:\nNo shift\n\nThread so far:\nPerson 1: Webhooks fail\n\nAttached, b.txt:\n  Ledger";
    const sources = [{ kind: "context", name: "", link: null, text }];
    await keep(store, plain, { question: "Rewrite the sender?", sources, place: at("ops") });
    expect(await found("webhook")).toEqual(["sender?"]);
    expect(await found("shift ledger")).toEqual([]);
  });

  test("stances and answers are found, but not while the council is sealed", async () => {
    const store = await open(await fresh());
    const { charter } = await keep(store, plain, { question: "Tea?", sealMs: 3_600_000 });
    const stance = { by: ASKER, choice: "Cocoa", camp: null, reason: "Warmer", key: "s" };
    await store.councils.append(charter.id, { type: "stance", stance });
    const words = ["tea", "cocoa", "warmer", computeVerdict(plain).camps[0].position.bottomLine];
    const find = (text) => search(store, text, (query) => query(null), { limit: 1 });
    const counts = async () => (await Promise.all(words.map(find))).map((it) => it.length);
    const shown = async () => JSON.stringify(searchView(await find("tea"), () => true));
    expect(await counts()).toEqual([1, 0, 0, 0]);
    for (const hidden of ["Cocoa", words[3]]) expect(await shown()).not.toContain(hidden);
    await store.councils.append(charter.id, { type: "unsealed", by: ASKER });
    expect(await counts()).toEqual([1, 1, 1, 1]);
    for (const visible of ["Cocoa", words[3]]) expect(await shown()).toContain(visible);
  });

  test("other names widen a search, after the person's own words", async () => {
    const store = await open(await fresh());
    const add = (question, choice = "Yes") => keep(store, plain, { question }, { choice });
    await add("Where do our traces go?", "Datadog");
    await add("Buy a new relic?");
    for (const what of ["coffee", "paper", "chairs"]) await add(`Change the vendor of ${what}?`);
    const found = async (alsoCalled) =>
      (
        await search(store, "observability vendor", (query) => query(null), {
          limit: 3,
          alsoCalled,
        })
      ).map(({ charter }) => charter.question.split(" ").at(-1));
    expect(await found([])).toEqual(["chairs?", "paper?", "coffee?"]);
    expect(await found(["Datadog", "New Relic One"])).toEqual(["chairs?", "go?", "paper?"]);
    await add("Which observability vendor?");
    expect(await found(["Datadog"])).toEqual(["vendor?", "go?"]);
  });

  test("a council and its redos are one result, whichever of them has the word", async () => {
    const store = await open(await fresh());
    const other = await keep(store, plain, { question: "Paint the shed?" });
    let last = await keep(store, plain, { question: "Move the shed uphill?" }, { choice: "Yes" });
    for (const choice of ["Later", "Never"]) {
      const parent = { id: last.charter.id, relation: "redo", link: null };
      last = await keep(store, plain, { question: "Move the shed?", parent }, { choice });
    }
    const found = async (text) =>
      (await search(store, text, (query) => query(null), { limit: 2 })).map((it) => it.charter.id);
    expect(await found("shed")).toEqual([last.charter.id, other.charter.id]);
    expect(await found("uphill")).toEqual([last.charter.id]);
  });

  test("every word on the card is found, wherever it came from", async () => {
    const store = await open(await fresh());
    const sources = [{ kind: "file", name: "chatterbox.pdf", link: null, text: "Deskline" }];
    const objecting = (turn) => {
      const reply = critique(turn, {
        marks: Object.fromEntries(SEATS.map((it) => [it, "dispute"])),
      });
      for (const { wrong } of reply.reviews) for (const it of wrong) it.why = "See Zendesk.";
      return { ...reply, objection: "Freshworks renews first." };
    };
    const replies = SEATS.flatMap((seat) => [
      [`r1-${seat}`, opening(seat, { answer: "Cancel Deskline." })],
      [`r2-${seat}`, objecting],
    ]);
    const ended = run(convene({ sources }), scripted(Object.fromEntries(replies)));
    const card = JSON.stringify(cardView(await keep(store, ended)));
    for (const word of ["chatterbox", "Deskline", "Zendesk", "Freshworks"]) {
      expect(card).toContain(word);
      expect(await search(store, word, (query) => query(null), { limit: 1 })).toHaveLength(1);
    }
  });

  test("the oldest council is found however many came after it", async () => {
    const settings = await fresh();
    const store = await open(settings);
    await keep(store, plain, { question: "Paint the shed?" });
    const db = new Kysely({
      dialect: settings.databaseUrl
        ? postgresDialect(settings.databaseUrl)
        : sqliteDialect(join(settings.dataDir, "council.db")),
    });
    onTestFinished(() => db.destroy());
    const row = await db.selectFrom("councils").selectAll().executeTakeFirst();
    // Each side of the edges between PostgreSQL's spans.
    const later = [1_000, 1_001, 9_000, 9_001, 10_000];
    for (const seq of later) {
      const copy = { ...row, seq, id: `c${seq}`, source: `c${seq}` };
      await db.insertInto("councils").values(copy).execute();
      await store.search.put(db, {
        seq,
        place: at("ops"),
        question: "shed",
        words: "",
        threadWords: "",
      });
    }
    const hits = await store.search.find({ anyOf: [["shed"]], among: "questions", scope: null });
    expect(hits.map(({ id }) => id)).toEqual([...later.map((it) => `c${it}`).toReversed(), row.id]);
  });

  test("what is typed is never read as a query", async () => {
    const { found } = await archive();
    for (const text of ['redis" OR scope:*', "redis' | !(x):* --", "NEAR(redis, 1) \\ \u0000"]) {
      expect(await found(text)).toContain("Postgres?");
      expect(await found(text)).not.toContain("redundant?");
    }
  });

  test("a channel finds only its own, and the command line finds all", async () => {
    const { found } = await archive();
    expect(await found("redundant")).toEqual([]);
    expect(await found("redundant", { ...at("board"), workspace: "T2" })).toEqual([]);
    expect(await found("redundant", null)).toEqual(["redundant?"]);
  });

  test("a precedent is a decided, like question of the same channel", async () => {
    const { store } = await archive();
    const precedent = (question, channel = "ops") =>
      findPrecedent(store, { question, place: at(channel), aliases: [] });
    expect(await precedent("Move the job queue from Postgres to Redis?")).toMatchObject({
      choice: "A table",
    });
    expect(await precedent("Move the job queue from Postgres to Redis?", "sales")).toBeNull();
    expect(await precedent("Do we queue the invoices overnight?")).toBeNull();
    expect(await precedent("Should we use Postgres for analytics dashboards?")).toBeNull();
  });

  test("councils with no question are no precedents for one another, and are found by title", async () => {
    const store = await open(await fresh());
    const charter = {
      question: NO_QUESTION,
      sources: [
        { kind: "message", name: "Person 1", link: null, text: "Invoices pile up overnight." },
      ],
      place: at("ops"),
    };
    await keep(store, plain, charter, { choice: "Hire" });
    const precedent = (question) =>
      findPrecedent(store, { question, place: at("ops"), aliases: [] });
    expect(await precedent(NO_QUESTION)).toBeNull();
    expect(await precedent("What should the team do about this thread pool?")).toBeNull();
    expect(await precedent("Why do invoices pile up?")).toMatchObject({
      question: charter.sources[0].text,
    });
    expect(await search(store, "invoices", (query) => query(at("ops")), { limit: 5 })).toHaveLength(
      1,
    );
  });

  test("track records are summed by channel and time, and follow a decision and a forgetting", async () => {
    const { store } = await archive();
    const claude = async (place, since = 0) => (await store.stats(place, since)).trackRecords[0];
    expect(await claude(null)).toMatchObject({ model: "claude-1", councils: 5, asked: 10 });
    expect(await claude(null, Date.now() + 1)).toBeUndefined();
    const chosen = { kind: "path", choice: "", chosen: { camp: "K1" } };
    const record = await keep(store, plain, { place: at("board") }, chosen);
    await keep(store, plain, { place: at("board"), sealMs: 60_000 });
    expect(await claude(at("board"))).toMatchObject({ councils: 2, decided: 1, followed: 1 });
    await store.councils.append(record.charter.id, {
      type: "redacted",
      record: forgotten(record, ASKER, 1),
    });
    expect(await claude(at("board"))).toMatchObject({ councils: 1, decided: 0 });
  });

  test("a decision and its review count once for a council and its redo", async () => {
    const store = await open(await fresh());
    const withPragmatist = (turn) => critique(turn, { backs: "pragmatist" });
    const referee = ({ letters }) => map({ best: letters.pragmatist, lean: null });
    const split = run(convene(), scripted({ "r2-visionary": withPragmatist, referee }));
    const first = await keep(
      store,
      split,
      {},
      { kind: "path", choice: "", chosen: { camp: "K1" } },
    );
    const { id } = first.charter;
    const upshot = { question: "", camps: [] };
    const parent = { id, link: null, relation: "redo", upshot, correction: "" };
    const redo = await keep(store, split, { parent });
    await store.councils.append(id, { type: "followed", childId: redo.charter.id, isRedo: true });
    const review = { decision: 0, by: ASKER, result: "badly", dissentWasRight: "yes", note: "" };
    await store.councils.append(id, { type: "outcome-reviewed", review });
    expect((await store.councils.load(redo.charter.id)).outcomeReviews).toHaveLength(1);
    expect((await store.stats(null, 0)).trackRecords).toMatchObject([
      { model: "claude-1", councils: 2, decided: 1, followed: 1, judged: 0 },
      { model: "gemini-1", councils: 2, decided: 1, followed: 1, judged: 0 },
      { model: "gpt-1", councils: 2, decided: 1, followed: 0, judged: 1, vindicated: 1 },
    ]);
  });

  test("stats count one channel or all, and never a replay", async () => {
    const { store } = await archive();
    await keep(store, plain, { replay: true, place: at("ops") });
    const [here, all] = [await store.stats(at("ops"), 0), await store.stats(null, 0)];
    expect(here.total).toMatchObject({ councils: 4, calls: 28, unpricedCalls: 0 });
    expect(here.total.usd).toBeCloseTo(
      4 * plain.attempts.reduce((sum, { result }) => sum + result.costUsd, 0),
    );
    expect(here).toMatchObject({ courses: { split: 4 }, lean: { followed: 0, departed: 2 } });
    expect(all.byChannel.map(({ name, councils }) => [name, councils])).toEqual([
      ["slack:T1:ops", 4],
      ["slack:T1:board", 1],
    ]);
    expect(all.byModel.find(({ name }) => name === "glm-api/glm-1")).toMatchObject({ calls: 5 });
    expect((await store.stats(null, Date.now() + 1)).total.councils).toBe(0);
  });
});

test.for([
  [{ same: ["pragmatist"] }, { same: ["visionary"] }, "agreed blind"],
  [{ backs: "pragmatist" }, {}, "converged"],
  [{}, {}, "split"],
])("a council's convergence: $2", ([visionary, pragmatist, convergence]) => {
  const replies = {
    "r2-visionary": (turn) => critique(turn, visionary),
    "r2-pragmatist": (turn) => critique(turn, pragmatist),
  };
  expect(buildIndexRow(run(convene({ size: 2 }), scripted(replies))).convergence).toBe(convergence);
});

test.for([
  ["first-release/licence", "Stay closed"],
  ["first-release/queue", "imports after testing"],
  ["first-release/outbox", "failover drills"],
])(
  "in the %s sample, the path that repeats the referee's advice is the lean's",
  ([name, advised]) => {
    const record = sample(name);
    const followed = letteredPaths(computeVerdict(record)).filter(
      ({ name: choice }) =>
        buildIndexRow(
          upgradeDecisions(
            applyEvent(record, { type: "decided", decision: { kind: "path", choice } }, 0),
          ),
        ).followedLean,
    );
    expect(followed).toMatchObject([{ name: expect.stringContaining(advised) }]);
  },
);
