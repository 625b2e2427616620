// Times search and show, inside the process, on a record of 100,000 councils.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Kysely, sql } from "kysely";
import { buildIndexRow } from "../src/debate/verdict/counts.ts";
import { findPrecedent } from "../src/service/convene/precedent.ts";
import { extractKeywords } from "../src/text/keywords.ts";
import { channelKey } from "../src/engine/record/place.ts";
import { decidedAlike, search } from "../src/service/actions/search.ts";
import { postgresDialect } from "../src/store/postgres.ts";
import { sqliteDialect } from "../src/store/sqlite.ts";
import { openStore } from "../src/store/store.ts";
import { cardView } from "../src/report/card/card.ts";
import { recordChapters } from "../src/report/full-record/chapters.ts";
import { searchView } from "../src/messages/search.ts";
import { eventsOf, sample } from "../test/support/council.ts";
import { startPostgres } from "../test/support/server-process.ts";

const COUNCILS = Number(process.argv[2] ?? 100_000);
const BATCH = 500;
const CHANNELS = 200;
const RUNS = 21;

const whole = sample("first-release/queue");
const common = extractKeywords(
  ["billing", "office", "offer"].map((name) => buildIndexRow(sample(name)).words).join(" "),
);
let state = 1;
const random = () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
/** Zipf's law over 30,000 words, so that the commonest is in nearly every council. */
const word = () => ((rank) => common[rank] ?? `term${rank}`)(Math.floor(30_000 ** random()) - 1);
const words = (count) => Array.from({ length: count }, word).join(" ");
/** A fifth of all councils are in channel 0. */
const placeOf = (n) => ({
  platform: "slack",
  workspace: "T1",
  channel: `C${n % 5 && n % CHANNELS}`,
  thread: String(n),
});

/** Every council has a whole index entry. One in 50 has whole events too, and the rest one turn. */
async function fill(db, index) {
  const events = eventsOf(whole);
  const [all, turns] = [events, events.filter(({ type }) => type === "turn").slice(0, 1)].map(
    (it) => JSON.stringify(it),
  );
  for (let from = 1; from <= COUNCILS; from += BATCH) {
    const councils = Array.from({ length: BATCH }, (_, offset) => from + offset).map((seq) => ({
      seq,
      id: `c${seq}`,
      place: placeOf(seq),
      question: words(10),
    }));
    await db.transaction().execute(async (tx) => {
      const rows = councils.map(({ seq, id, place, question }) => ({
        seq,
        id,
        question,
        source: id,
        channel: channelKey(place),
        thread: place.thread,
        flow: "parallel",
        replay: 0,
        charter: JSON.stringify({ ...whole.charter, id, place, question }),
        convened_at: seq,
        status: "finished",
        revision: 0,
        decided: seq % 2,
      }));
      await tx.insertInto("councils").values(rows).execute();
      await tx
        .insertInto("events")
        .values(
          councils.map(({ id, seq }) => ({
            council_id: id,
            number: 1,
            at: seq,
            batch: seq % 50 ? turns : all,
          })),
        )
        .execute();
      for (const it of councils)
        await index.put(tx, {
          ...it,
          words: words(70),
          threadWords: `thanks ${words(200)}`,
          isDecided: it.seq % 2 === 1,
        });
    });
  }
}

function cases(store) {
  const find = (text, place) => async (run) =>
    searchView(await search(store, text(run), (query) => query(place), { limit: 3 }), () => true);
  const busiest = placeOf(0);
  const workspace = { workspaceOf: busiest, except: [channelKey(placeOf(1))] };
  return {
    show: async (run) => {
      const record = await store.councils.load(
        `c${50 * (1 + Math.floor((run * COUNCILS) / 50 / RUNS))}`,
      );
      return [cardView(record), recordChapters(record)];
    },
    "search, a common word": find((run) => common[run], null),
    "search, a rare word": find((run) => `term${29_000 + run}`, null),
    "search, three words": find(() => words(3), null),
    "search, no match": find((run) => `absent${run}`, null),
    "search, a word of every thread and no council": find(() => "thanks", null),
    "search of the open channels, three words": find(() => words(3), workspace),
    "search of the open channels, a rare word": find((run) => `term${28_000 + run}`, workspace),
    "search of the open channels, a word of every thread": find(() => "thanks", workspace),
    "search of the open channels, common words and a rare one that none has together": find(
      (run) => `${common[0]} ${common[1]} term${27_000 + run} absent`,
      workspace,
    ),
    "a like question in the open channels": () => decidedAlike(store, words(10), workspace),
    "search in the busiest channel": find(() => words(2), busiest),
    "search in a quiet channel": find(() => words(2), placeOf(1)),
    "precedent in the busiest channel": () =>
      findPrecedent(store, { question: words(10), place: busiest, aliases: [] }),
  };
}

async function measure(name, settings, dialect) {
  const store = await openStore(settings);
  const db = new Kysely({ dialect: dialect() });
  await fill(db, store.search);
  // A server does this by itself as a table grows.
  if (settings.databaseUrl) await sql`vacuum analyze`.execute(db);
  for (const [what, act] of Object.entries(cases(store))) {
    const times = [];
    for (let run = 0; run < RUNS; run++) {
      const start = performance.now();
      await act(run);
      times.push(performance.now() - start);
    }
    times.sort((a, b) => a - b);
    console.log(
      `${name}, ${what}: median ${times[RUNS >> 1].toFixed(1)} ms, slowest ${times.at(-1).toFixed(1)} ms`,
    );
  }
  await Promise.all([db.destroy(), store.close()]);
}

const dataDir = mkdtempSync(join(tmpdir(), "council-bench-"));
await measure("SQLite", { dataDir, databaseUrl: null }, () =>
  sqliteDialect(join(dataDir, "council.db")),
);
rmSync(dataDir, { recursive: true });
const postgres = await startPostgres();
await measure("PostgreSQL", { dataDir, databaseUrl: postgres.url }, () =>
  postgresDialect(postgres.url),
);
await postgres.remove();
