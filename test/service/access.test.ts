import { retryReferee } from "../../src/service/actions/later-work.ts";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadConfig } from "../../src/config/config.ts";
import { decide, reviewOutcome } from "../../src/service/actions/decide.ts";
import { forget, noteQuotingPost } from "../../src/service/actions/forget.ts";
import { forgetNote, listNotes, remember } from "../../src/service/actions/notes.ts";
import { councilsInThread, readCouncil, statsForActor } from "../../src/service/actions/read.ts";
import { refreshModels } from "../../src/service/actions/models.ts";
import { searchCouncils } from "../../src/service/actions/search.ts";
import { continueWithout, paste, proceed, repost, stop } from "../../src/service/actions/steer.ts";
import { readBudget } from "../../src/service/convene/budget.ts";
import { convene } from "../../src/service/convene/convene.ts";
import { inversionRequest } from "../../src/service/convene/follow-up.ts";
import { saveOffer, takeOffer } from "../../src/service/convene/offers.ts";
import { sample } from "../support/council.ts";
import { keep, open, scratchFolder } from "../support/stores.ts";

const SETTINGS = `
access:
  convene: { people: [UADA] }
  decide: { people: [UADA] }
  admins: { groups: [SADMINS] }
`;
const place = { platform: "slack", workspace: "T1", channel: "C1", thread: "1.1" };
const elsewhere = { ...place, channel: "C2" };
const ADA = { id: "UADA", name: "Ada" };
const BOB = { id: "UBOB", name: "Bob" };
const request = {
  asker: ADA,
  place,
  question: "Build or buy?",
  unread: [],
  aliases: [],
  sources: [],
  parent: null,
  options: { paste: true },
};
const decision = { idempotencyKey: "d", choice: "not-yet", other: "", reason: "", revisit: "" };

function actor(person, changes = {}) {
  const terms = { trusted: false, capped: true, needsPosts: true, reach: "own channel" };
  return {
    ...terms,
    person,
    place,
    direct: false,
    outsider: false,
    isInGroup: async () => false,
    ...changes,
  };
}

async function setUp() {
  const dataDir = scratchFolder();
  writeFileSync(join(dataDir, "council.yaml"), SETTINGS);
  const store = await open({ databaseUrl: null, dataDir });
  const catalog = async () => ({ models: [], referee: null, problems: [] });
  const service = { config: loadConfig({}, dataDir), store, catalog, advance: async () => {} };
  const record = await keep(store, sample("first-release/queue"), { place, asker: ADA });
  return { service, record, id: record.charter.id };
}

const STEERING = [
  (s, a, id) => proceed(s, a, id, "pause"),
  (s, a, id) => continueWithout(s, a, id, "step"),
  (s, a, id) => paste(s, a, id, "step", { reply: "Buy", answeredBy: null }),
  retryReferee,
  inversionRequest,
];
const CONVENING = [
  (s, a) => convene(s, a, { ...request, idempotencyKey: "k" }),
  (s, a) => saveOffer(s, a, { ...request, idempotencyKey: "k" }),
  (s, a) => takeOffer(s, a, "offer"),
  (s, a) => remember(s, a, "We have no night shift", "n"),
  (s, a) => forgetNote(s, a, "1"),
  refreshModels,
];
const DECIDING = [
  (s, a, id) => decide(s, a, id, decision),
  (s, a, id) => reviewOutcome(s, a, id, { decision: 0, note: "", idempotencyKey: "r" }),
];
const ENDING = [stop, forget];
const READING_ONE = [readCouncil, repost, (s, a, id) => noteQuotingPost(s, a, id, "ref")];
const READING = [
  councilsInThread,
  listNotes,
  readBudget,
  (s, a) => statsForActor(s, a),
  (s, a) => searchCouncils(s, a, "queue", { limit: 3 }),
];

test.for([
  ["may convene councils", actor(BOB), [...STEERING, ...CONVENING]],
  ["may record decisions", actor(BOB), DECIDING],
  ["Only Ada, who asked, or an admin", actor(BOB), ENDING],
  ["only members", actor(ADA, { outsider: true }), [...READING, ...READING_ONE, ...ENDING]],
  [
    "no such council in this channel",
    actor(ADA, { place: elsewhere }),
    [...STEERING, ...DECIDING, ...ENDING, ...READING_ONE],
  ],
  ["only in the channel where", actor(ADA, { place: elsewhere }), CONVENING.slice(0, 1)],
])("the service itself refuses with “%s”", async ([refusal, who, actions]) => {
  const { service, record, id } = await setUp();
  for (const act of actions)
    await expect(act(service, who, id), String(act)).rejects.toThrow(refusal);
  expect((await service.store.councils.load(id)).revision).toBe(record.revision);
});

test.for([
  ["someone listed", actor(ADA)],
  ["an admin by group", actor(BOB, { isInGroup: async (groups) => groups.includes("SADMINS") })],
  ["a trusted actor", actor(BOB, { trusted: true, reach: "every channel", place: elsewhere })],
])("%s decides under their own name", async ([, who]) => {
  const { service, id } = await setUp();
  const { record } = await decide(service, who, id, decision);
  expect(record.decisions).toMatchObject([{ by: who.person, source: "d" }]);
});

test("the actor's terms, not the platform, decide on posts and repeats", async () => {
  const { service } = await setUp();
  const ask = (who, idempotencyKey) => convene(service, who, { ...request, idempotencyKey });
  expect((await ask(actor(ADA), "1")).charter.needsPosts).toBe(true);
  await expect(ask(actor(ADA), "2")).rejects.toThrow("was put to a council here");
  const unbound = actor(ADA, { capped: false, needsPosts: false });
  expect((await ask(unbound, "3")).charter.needsPosts).toBe(false);
});

test("an offer in the first release's shape still starts its council", async () => {
  const { service } = await setUp();
  await service.store.offers.save("request", "old", place, {
    petition: { ...request, source: "message" },
  });
  await takeOffer(service, actor(ADA), "old");
  const { charter } = await service.store.councils.convenedBy("message");
  expect(charter).toMatchObject({ question: "Build or buy?", needsPosts: true });
});
