import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { search } from "../../src/service/actions/search.ts";
import { openDatabase } from "../../src/store/database.ts";
import { CANDIDATES } from "../../src/store/search.ts";
import { likeness } from "../../src/text/keywords.ts";
import { convene, opening, run, scripted, SEATS } from "../support/council.ts";
import { keep, onEachDatabase, open } from "../support/stores.ts";

const plain = run(convene(), scripted());
const unanswered = convene();
const place = { platform: "slack", workspace: "T1", channel: "ops", thread: "1" };
const found = async (store, text, limit = 5) =>
  (await search(store, text, (query) => query(place), { limit })).map((it) => it.charter.question);

const ASKED = {
  ジョブキューはRedisに移行すべきですか: ["キューについて何を決めましたか", "ｷｭｰ", "移行の件"],
  日曜日に図書館を開けますか: ["図書館は", "図書"],
  我们应该更换消息队列吗: ["我们关于队列做了什么决定", "消息队列"],
  我们应该在周末发布吗: ["周末的发布"],
  "데이터베이스를 회의실에서 논의할까요": ["데이터베이스는", "데이터베이스에 대해", "회의"],
  "Sollen wir die Warteschlange ersetzen?": ["Was haben wir über die Warteschlange entschieden?"],
  "Sollen wir die Kantine schließen?": ["die Kantine"],
  ควรเปิดห้องสมุดวันอาทิตย์ไหม: ["ห้องสมุด"],
};

onEachDatabase((fresh) => {
  test("a word finds its question and no other, whatever is joined to it", async () => {
    const store = await open(await fresh());
    for (const question of Object.keys(ASKED)) await keep(store, plain, { question, place });
    for (const [question, queries] of Object.entries(ASKED))
      for (const query of queries)
        expect([query, await found(store, query)]).toEqual([query, [question]]);
  });

  test("words are found in answers and threads", async () => {
    const store = await open(await fresh());
    const says = {
      answer: "バックアップサーバーを増やす。",
      bottomLine: "バックアップサーバーを増やす",
    };
    const replies = Object.fromEntries(SEATS.map((it) => [`r1-${it}`, opening(it, says)]));
    const sources = [
      { kind: "message", name: "Person 1", link: null, text: "결제시스템이 느려요" },
    ];
    await keep(store, run(convene(), scripted(replies)), { question: "Plan B?", sources, place });
    expect(await found(store, "サーバーは")).toEqual(["Plan B?"]);
    expect(await found(store, "시스템을")).toEqual(["Plan B?"]);
  });

  test("a council that an earlier release indexed is found once it is indexed again", async () => {
    const settings = await fresh();
    const store = await open(settings);
    const db = await openDatabase(settings, () => {});
    onTestFinished(() => db.destroy());
    await keep(store, plain, { question: "ジョブキューを移行しますか", place });
    await sql`delete from search`.execute(db);
    await sql`update reindex set up_to = (select max(seq) from councils)`.execute(db);
    expect(await found(store, "キュー")).toEqual([]);
    await store.reindexer.catchUp();
    expect(await found(store, "キュー")).toHaveLength(1);
  });

  test("common words of a language that has no list do not drown a rare one", async () => {
    const store = await open(await fresh());
    await keep(store, plain, { question: "Nowa kolejka?", place });
    for (let count = 0; count < CANDIDATES; count++)
      await keep(store, unanswered, { question: `Czy to jest plan ${count}?`, place });
    expect(await found(store, "czy jest kolejka", 1)).toEqual(["Nowa kolejka?"]);
  });
});

test("questions that share only grammar are not alike", () => {
  expect(likeness("Sollen wir die Kantine schließen?", "Sollen wir die Preise senken?")).toBe(0);
  expect(likeness("図書館を開けるべきですか", "価格を下げるべきですか")).toBe(0);
});
