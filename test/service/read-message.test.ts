import { expect, test, vi } from "vitest";
import { TEAM_TERMS } from "../../src/chat/contract.ts";
import { createLog } from "../../src/lib/log.ts";
import { readMessage, removeReading } from "../../src/service/read-message.ts";
import { load } from "../config/load.ts";
import { open, scratchFolder } from "../support/stores.ts";

const MODEL = { provider: "openai", id: "gpt-6.1-sol", family: "GPT", price: null };
const place = { platform: "slack", workspace: "T1", channel: "C1", thread: "1.1" };
const actor = { ...TEAM_TERMS, person: { id: "U1", name: "Ada" }, place, reach: "own channel" };
const message = {
  idempotencyKey: "one",
  text: "abort abort",
  mentions: [],
  isInThread: true,
  council: null,
  vocabulary: { lenses: [], panels: [] },
};

/** Its model says "cancel" the first time, and "help" ever after. */
async function setUp(models = [MODEL]) {
  const store = await open({ databaseUrl: null, dataDir: scratchFolder() });
  const reply = (intent) => ({
    raw: JSON.stringify({ intent, sure: true }),
    usage: { inputTokens: 900, outputTokens: 20 },
    costUsd: null,
    failure: null,
  });
  const callModel = vi.fn().mockResolvedValueOnce(reply("cancel")).mockResolvedValue(reply("help"));
  const catalog = async () => ({ models, referee: null, problems: [], listed: true });
  const service = { config: load({}), store, log: createLog("silent"), callModel, catalog };
  const read = async () => (await readMessage(service, actor, message)).reading?.intent.intent;
  return { service, store, read };
}

test("a message that is taken up again means the same, and is paid for once", async () => {
  const { store, read } = await setUp();
  expect([await read(), await read()]).toEqual(["cancel", "cancel"]);
  await store.charges.release({ before: Date.now() + 1_000 });
  const { day } = await store.charges.use({ key: "", place, person: null, fingerprint: null });
  expect(day).toEqual({ usd: 0, calls: 1, tokens: 920 });
});

test.for([
  ["has been dealt with", ({ service }) => removeReading(service, "one")],
  ["is in a forgotten thread", ({ store }) => store.offers.removeIn(place)],
])("a reading goes once its message %s", async ([, remove]) => {
  const bot = await setUp();
  await bot.read();
  await remove(bot);
  expect(await bot.read()).toBe("help");
});

test("with no model, nothing is called", async () => {
  const { service } = await setUp([]);
  expect(await readMessage(service, actor, message)).toEqual({
    reading: null,
    failure: "no-model",
  });
});
