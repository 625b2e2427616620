import { randomUUID } from "node:crypto";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { loadConfig } from "../../src/config/config.ts";
import { decisionChoices } from "../../src/debate/verdict/choices.ts";
import { computeVerdict } from "../../src/debate/verdict/verdict.ts";
import { nextWake } from "../../src/engine/reminders.ts";
import { adrMarkdown } from "../../src/exports/adr.ts";
import { councilJson } from "../../src/exports/json.ts";
import { decisionPosts } from "../../src/messages/decision-posts.ts";
import { currentStances } from "../../src/report/presentation/stances.ts";
import { assign, decide } from "../../src/service/actions/decide.ts";
import { closeCouncil } from "../../src/service/actions/finish.ts";
import { enforceRetention, forget } from "../../src/service/actions/forget.ts";
import { addStance } from "../../src/service/actions/stances.ts";
import { stop } from "../../src/service/actions/steer.ts";
import { createCouncil } from "../../src/service/convene/convene.ts";
import { convene, eventsOf, Failed, run, scripted } from "../support/council.ts";
import { SEED } from "../support/seed.ts";
import { onEachDatabase, open, scratchFolder } from "../support/stores.ts";

const FINISHED = run(convene(), scripted());
const FAILED = run(convene(), () => new Failed("auth"));
const [BOTTOM_LINE] = decisionChoices(computeVerdict(FINISHED));
const { place } = FINISHED.charter;

const as = (name) => ({ person: { id: name, name }, place, trusted: true, reach: "every channel" });

/** The real service on one store. Two of them on one database behave as two processes do. */
async function team(settings) {
  const store = await open(settings);
  const service = { config: null, store, advance: async () => {} };
  const start = async (parentId?, key = randomUUID()) => {
    const upshot = { question: "", camps: [] };
    const parent = parentId
      ? { id: parentId, relation: "redo", link: null, upshot, correction: "" }
      : null;
    const id = randomUUID().slice(0, 8);
    return (await createCouncil(service, { ...FINISHED.charter, id, parent }, key)).charter.id;
  };
  const end = (id, ran) => store.councils.update(id, () => ({ events: eventsOf(ran) }));
  return {
    store,
    service,
    start,
    load: (id) => store.councils.load(id),
    async council(parentId?, ran = FINISHED) {
      const id = await start(parentId);
      await end(id, ran);
      return id;
    },
    decide: (id, other, more = {}) =>
      decide(service, as("Ada"), id, {
        idempotencyKey: randomUUID(),
        choice: "other",
        other,
        reason: "",
        ...more,
      }),
    view: (id, name, words, isObjection = true) =>
      addStance(service, as(name), id, {
        idempotencyKey: randomUUID(),
        camp: null,
        words,
        reason: "",
        isObjection,
        isPublic: true,
      }),
    async listed(list, ids) {
      const rows = await store.queries[list](null, 1000, Date.now());
      return rows.map(({ id }) => id).filter((id) => ids.includes(id));
    },
  };
}

const choices = ({ decisions }) => decisions.map(({ choice }) => choice);
const slots = (record) => decisionPosts(record, Date.UTC(2100, 0), []).map(([slot]) => slot);

const moves = fc.array(
  fc.record({
    kind: fc.constantFrom("redo", "redo", "fail", "stop", "decide", "object", "view", "forget"),
    card: fc.nat(5),
    name: fc.constantFrom("Bo", "Cy"),
  }),
  { minLength: 6, maxLength: 14 },
);

onEachDatabase((fresh) => {
  test("in any order, a matter has one decision, and only its author or forget ends an objection", async () => {
    const it = await team(await fresh());
    const property = fc.asyncProperty(moves, async (script) => {
      const ids = [await it.council()];
      const cards = [...ids];
      let given = [];
      for (const [step, { kind, card, name }] of script.entries()) {
        const id = cards[card % cards.length];
        const words = `words-${step}-end`;
        if (kind === "redo" || kind === "fail")
          ids.push(await it.council(cards.at(-1), kind === "fail" ? FAILED : FINISHED));
        if (kind === "redo") cards.push(ids.at(-1));
        if (kind === "stop") {
          ids.push(await it.start(cards.at(-1)));
          await stop(it.service, as(name), ids.at(-1));
        }
        if (kind === "decide") await it.decide(id, words);
        if (kind === "object" || kind === "view") await it.view(id, name, words, kind === "object");
        if (["decide", "object", "view"].includes(kind)) given.push({ kind, id, name, words });
        let gone = [];
        if (kind === "forget" && id !== cards[0]) {
          await forget(it.service, as(name), id);
          const forgotten = cards.splice(cards.indexOf(id));
          gone = given.filter((one) => forgotten.includes(one.id));
          given = given.filter((one) => !gone.includes(one));
        }

        const decisions = given.filter((one) => one.kind === "decide");
        const views = new Map(
          given.filter((one) => one.kind !== "decide").map((one) => [one.name, one]),
        );
        const objections = [...views.values()].filter((one) => one.kind === "object");
        const records = await Promise.all(cards.map(it.load));
        for (const record of records) {
          expect(choices(record)).toEqual(decisions.map((one) => one.words));
          const standing = currentStances(record).filter(({ objects }) => objects);
          expect(new Set(standing.map(({ choice }) => choice))).toEqual(
            new Set(objections.map((one) => one.words)),
          );
          for (const one of gone) expect(JSON.stringify(record)).not.toContain(one.words);
        }
        expect(records.flatMap(slots)).toHaveLength(decisions.length);
        expect(await it.listed("decided", ids)).toEqual(decisions.slice(-1).map((one) => one.id));
        expect(await it.listed("open", ids)).toEqual(decisions.length > 0 ? [] : cards.slice(-1));
      }
    });
    await fc.assert(property, { seed: SEED, numRuns: 12, endOnFailure: true });
  }, 120_000);

  test("decisions and views given at once, on two cards and during a redo, take one order", async () => {
    const settings = await fresh();
    const [a, b, c] = [await team(settings), await team(settings), await team(settings)];
    const first = await a.council();
    const second = await a.council(first);
    const [third] = await Promise.all([
      c.council(second),
      ...[1, 2, 3].flatMap((n) => [a.decide(first, `A${n}`), b.decide(second, `B${n}`)]),
      a.view(second, "Bo", "No"),
      b.view(first, "Cy", "Never"),
    ]);
    const records = await Promise.all([first, second, third].map(c.load));
    for (const record of records) {
      expect(choices(record)).toHaveLength(6);
      expect(choices(record)).toEqual(choices(records[0]));
      expect(record.stances).toHaveLength(2);
    }
    expect(await a.listed("decided", [first, second, third])).toHaveLength(1);
  });

  test("of two corrections at once, one makes a redo and the other is told so", async () => {
    const settings = await fresh();
    const [a, b] = [await team(settings), await team(settings)];
    const id = await a.council();
    const results = await Promise.allSettled([a.start(id), b.start(id)]);
    const refused = results.filter(({ status }) => status === "rejected");
    expect(refused.map(({ reason }) => reason.message)).toEqual([
      expect.stringContaining("already has a redo"),
    ]);
    expect(await a.store.queries.having("parent", id)).toHaveLength(1);

    const other = await a.council();
    const [once, twice] = await Promise.all([a.start(other, "same"), b.start(other, "same")]);
    expect(twice).toBe(once);
  });

  test("a carried decision names no camp, and is counted and reminded of once", async () => {
    const it = await team(await fresh());
    const first = await it.council();
    await it.decide(first, "", { choice: BOTTOM_LINE, revisit: "2099-02-01", due: "2099-01-01" });
    const redo = await it.council(first);
    await assign(it.service, as("Ada"), redo, { index: 0, due: "2099-01-05" });

    const [before, after] = [await it.load(first), await it.load(redo)];
    expect(councilJson(before).decisions).toMatchObject([{ camp: "K1", dueOn: "2099-01-05" }]);
    expect(councilJson(after).decisions).toMatchObject([
      { camp: null, dueOn: "2099-01-05", carried: { from: first, beforeRedo: true } },
    ]);
    expect(slots(before)).toEqual(["decided0", "due20990105", "revisit0"]);
    expect([slots(after), nextWake(after, [])]).toEqual([[], null]);

    await it.decide(redo, "Wait");
    expect(slots(await it.load(first))).toEqual(["decided0"]);
    expect(slots(await it.load(redo))).toEqual(["decided0", "due20990105", "revisit0"]);
    expect(adrMarkdown(await it.load(first))).toMatch(/Chosen option: Wait[^]*Superseded: Decided/);
  });

  test("a date that has passed can be kept, and brings no second reminder", async () => {
    const it = await team(await fresh());
    const id = await it.council();
    const dates = { revisitOn: "2020-02-01", dueOn: "2020-01-01" };
    const decision = { by: as("Ada").person, kind: "other", choice: "Wiat", cites: [], ...dates };
    await it.store.councils.append(id, { type: "decided", decision: { ...decision, source: "" } });
    const { record } = await it.decide(id, "Wait", { revisit: dates.revisitOn });
    expect(record.decisions[1]).toMatchObject(dates);
    expect(nextWake(record, [])).toBeNull();
  });

  test("closing any card closes the matter, until a decision follows", async () => {
    const it = await team(await fresh());
    const first = await it.council();
    const redo = await it.council(first);
    await closeCouncil(it.service, as("Ada"), first, "It passed");
    expect(await it.listed("open", [first, redo])).toEqual([]);
    await it.decide(redo, "Wait");
    expect((await it.load(first)).closed).toBeNull();
  });

  test("when a council expires, its redo keeps only what was given on its own card", async () => {
    const it = await team(await fresh());
    const first = await it.council();
    await it.decide(first, "Sell the firm");
    const { convenedAt } = await it.load(first);
    await expect.poll(() => Date.now()).toBeGreaterThan(convenedAt);
    const redo = await it.council(first);
    await it.view(redo, "Bo", "Too cheap");
    const config = { ...loadConfig({}, scratchFolder()), retentionDays: 1 };
    await enforceRetention(it.store, config, convenedAt + 86_400_001);

    const record = await it.load(redo);
    expect(JSON.stringify(record)).not.toContain("Sell the firm");
    expect(currentStances(record)).toMatchObject([{ choice: "Too cheap", objects: true }]);
    expect(await it.listed("open", [first, redo])).toEqual([redo]);
  });
});
