import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { expect, onTestFinished, test } from "vitest";
import { beginAttempt } from "../../src/engine/attempts.ts";
import { dueSteps } from "../../src/engine/steps.ts";
import { runCouncil } from "../support/bot.ts";
import { ASKER, convene, sample } from "../support/council.ts";
import { keep, open, scratchFolder } from "../support/stores.ts";

async function storeWithReader() {
  const dataDir = scratchFolder();
  const store = await open({ databaseUrl: null, dataDir });
  const reader = new DatabaseSync(join(dataDir, "council.db"));
  onTestFinished(() => reader.close());
  return { dataDir, store, reader };
}

test("what people record is synced to the disk, and a running council's turns are not", async () => {
  const { store, reader } = await storeWithReader();
  reader.exec("create table writes (level)");
  for (const write of [
    "insert on councils",
    "insert on events",
    "insert on notes",
    "delete on notes",
    "insert on inbox",
  ])
    reader.exec(
      `create trigger "${write}" after ${write} begin insert into writes select synchronous from pragma_synchronous; end`,
    );
  const levelOf = async (writing) => {
    await writing;
    return reader
      .prepare("delete from writes returning level")
      .all()
      .map(({ level }) => ["off", "normal", "full"][level])
      .join();
  };
  const { charter } = convene();
  const note = { source: "message", text: "No night shift", author: "Ada" };
  const begin = () =>
    store.councils.update(charter.id, (it, now) =>
      beginAttempt(it, dueSteps(it)[it.attempts.length].key, now),
    );
  const stance = {
    by: ASKER,
    choice: "Wait",
    camp: null,
    reason: "",
    isUnseen: false,
    key: "view",
  };

  expect(await levelOf(store.inbox.claim("form", "slack", {}))).toBe("full");
  expect(await levelOf(store.councils.create(charter, "message"))).toBe("full");
  expect(await levelOf(begin())).toBe("normal");
  expect(await levelOf(store.councils.append(charter.id, { type: "stance", stance }))).toBe("full");
  expect(await levelOf(begin())).toBe("normal");
  expect(await levelOf(store.councils.append(charter.id, { type: "stopped", by: ASKER }))).toBe(
    "full",
  );
  expect(await levelOf(store.notes.add(charter.place, note))).toBe("full");
  expect(await levelOf(store.notes.remove(note))).toBe("full");
  expect(await levelOf(keep(store, sample("billing"), {}, { choice: "Buy" }))).toBe("full,full");
});

test("forget says when another reader keeps the text in the file, and clears it afterwards", async () => {
  const { dataDir, store, reader } = await storeWithReader();
  const { charter } = await keep(store, sample("billing"), {
    question: "Sell to zebracorp?",
    needsPosts: false,
  });
  const forget = () =>
    runCouncil(["forget", charter.id], { env: { COUNCIL_DATA_DIR: dataDir }, cwd: dataDir });
  reader.exec("begin; select count(*) from events");
  expect((await forget()).stderr).toContain("still in the database's files");
  reader.exec("commit");
  expect(await forget()).toMatchObject({ code: 0, stderr: "" });
  const bytes = readdirSync(dataDir).map((name) => readFileSync(join(dataDir, name), "latin1"));
  expect(bytes.join().includes("zebracorp")).toBe(false);
});
