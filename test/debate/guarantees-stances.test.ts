import * as fc from "fast-check";
import { expect, test } from "vitest";
import { applyEvent } from "../../src/engine/record/record.ts";
import { buildIndexRow } from "../../src/debate/verdict/counts.ts";
import { computeVerdict } from "../../src/debate/verdict/verdict.ts";
import { clip } from "../../src/text/text.ts";
import { cardView } from "../../src/report/card/card.ts";
import { councilPosts, currentView } from "../../src/messages/posts.ts";
import { councilJson, searchResultJson } from "../../src/exports/json.ts";
import { adrMarkdown } from "../../src/exports/adr.ts";
import { briefingPage } from "../../src/exports/briefing.ts";
import { folderFiles } from "../../src/exports/folder/folder.ts";
import { decisionForm } from "../../src/messages/forms/decision.ts";
import { deeperForm } from "../../src/messages/forms/deeper.ts";
import { stanceForm } from "../../src/messages/forms/stance.ts";
import { recordFile } from "../../src/report/full-record/chapters.ts";
import { summaryView } from "../../src/messages/summary.ts";
import { councilWording } from "../../src/report/wording.ts";
import { resultAsParent } from "../../src/debate/follow-up.ts";
import { aimOf } from "../../src/debate/verdict/aim.ts";
import { decisionChoices } from "../../src/debate/verdict/choices.ts";
import { upgradeStances } from "../../src/store/upgrade.ts";
import { convene, map, opening, run, scripted, textOf } from "../support/council.ts";
import { forHostileCouncils, PAYLOADS, stepsIn } from "../support/hostile.ts";
import { PLATFORMS } from "../support/platforms.ts";

const isObjector = (index) => index % 3 === 2;

/** Up to 40 people, all of one name, who each change their mind once. Then someone decides. */
function withPeople(council) {
  const count = 1 + (council.charter.seed % 40);
  const stances = ["Was", "Now"].flatMap((when) =>
    Array.from({ length: count }, (_, index) => ({
      by: { id: `U${index}`, name: "Sam" },
      choice: `${when}${index}x ${PAYLOADS[index % PAYLOADS.length]}`,
      camp: null,
      aim: { words: PAYLOADS[index % PAYLOADS.length].repeat(9), side: null },
      reason: "<*_&>".repeat(index * 5),
      isUnseen: when === "Was" && index % 2 === 0,
      ...(isObjector(index) && { isObjection: true }),
      key: `${when}${index}`,
    })),
  );
  const decision = {
    by: { id: "D", name: "Ada" },
    kind: "other",
    choice: "Wait",
    reason: "",
    cites: [],
    revisitOn: null,
  };
  const events = [
    ...stances.map((stance) => ({ type: "stance", stance })),
    { type: "decided", decision },
  ];
  return {
    record: events.reduce((it, event) => applyEvent(it, event, 0), council),
    people: [...Array(count).keys()],
  };
}

test.for(Object.keys(PLATFORMS))(
  "15. a person's stance stays, and every seat speaks, on %s",
  async (name) => {
    const { fits } = PLATFORMS[name];
    await forHostileCouncils(
      ({ record: council }) => {
        const { record, people } = withPeople(council);
        const card = cardView(record, fits);
        expect(fits(card)).toBe(true);
        const text = textOf(card);
        const shown = [...text.matchAll(/Now(\d+)x/g)].map(([, index]) => Number(index));
        const order = [...people.filter(isObjector), ...people.filter((it) => !isObjector(it))];
        expect(shown).toEqual(order.slice(0, shown.length));
        expect(/More (objections|views) are in the full record/.test(text)).toBe(
          shown.length < people.length,
        );
        for (const { position } of computeVerdict(record).camps)
          expect(text).toContain(
            clip(councilWording(record).say(position.bottomLine), 120).replace(/…$/, ""),
          );
      },
      {},
      40,
    );
  },
);

test("15. the full record and every export have every stance", async () => {
  await forHostileCouncils(
    ({ record: council }) => {
      const { record, people } = withPeople(council);
      const synthesis = folderFiles(record).find(({ path }) => path === "synthesizer.md").text;
      const json = JSON.stringify(councilJson(record).stances);
      for (const text of [
        recordFile(record).content,
        adrMarkdown(record),
        briefingPage(record),
        synthesis,
        json,
      ])
        expect(new Set(text.match(/(Was|Now)\d+x/g)).size).toBe(2 * people.length);
    },
    {},
    8,
  );
});

test("no view of a sealed council has a word of a seat, the referee or a person", async () => {
  await forHostileCouncils(
    ({ record: council }) => {
      const { stances } = withPeople(council).record;
      const record = { ...council, stances, charter: { ...council.charter, sealMs: 1 } };
      const views = [
        currentView,
        summaryView,
        councilJson,
        searchResultJson,
        recordFile,
        adrMarkdown,
        folderFiles,
        decisionForm,
        deeperForm,
        stanceForm,
        buildIndexRow,
        (it) => councilPosts(it, () => true, 0, []),
      ];
      for (const view of views) {
        const text = JSON.stringify(view(record));
        expect(
          stepsIn(text).filter((step) => !["framing", "summary"].includes(step)),
          view.name,
        ).toEqual([]);
        expect(text, view.name).not.toMatch(/(Was|Now)\d+x/);
      }
    },
    {},
    40,
  );
});

const SETTLER = "Ask for a valuation.";

/** Two camps, of which the referee leans to one, or to neither. */
function split(lean, { answer = "One line.", ...charter } = {}) {
  const bottomLines = { pragmatist: "Sell", visionary: "Keep" };
  const ruling = ({ record }) => {
    const camp = computeVerdict(record).camps.find((it) => it.position.bottomLine === lean);
    const leaning = { ...map().lean, camp: camp?.id ?? null, unless: SETTLER };
    return map({ lean: leaning, paths: [{ name: "Let it", when: "", cites: ["B1"] }] });
  };
  return run(convene({ size: 2, ...charter }), (turn) => {
    const { kind, seat } = turn.step;
    if (kind === "opening") return opening(seat.id, { bottomLine: bottomLines[seat.id], answer });
    return kind === "referee" ? ruling(turn) : scripted()(turn);
  });
}

const later = (record, event) => applyEvent(record, event, Date.UTC(2031, 0, 1) + record.revision);

function view(record, name, choice, more = {}) {
  const said = { by: { id: name, name }, choice, camp: null, reason: "", isUnseen: false, ...more };
  return later(record, { type: "stance", stance: { ...said, aim: aimOf(record, said) } });
}

function decide(record, choice) {
  const known = decisionChoices(computeVerdict(record)).find(({ name }) => name === choice);
  const decision = {
    by: { id: "D", name: "Ada" },
    kind: known ? "path" : choice === "Not yet" ? "not-yet" : "other",
    choice,
    chosen: known && (known.camp ? { camp: known.camp.id } : { path: choice }),
    cites: [],
    reason: "",
    revisitOn: "2030-01-01",
    source: `${record.revision}`,
  };
  return later(record, { type: "decided", decision });
}

const OBJECTS = { isObjection: true };
const standings = (record) =>
  Object.fromEntries(councilJson(record).stances.map((it) => [it.by, [it.objects, it.objectedTo]]));

test("15. only its author changes an objection or its aim, also in an older record", () => {
  const choice = fc.constantFrom("Sell", "Keep", "Let it", "Wait", "Not yet");
  const step = fc.tuple(fc.constantFrom("Bo", "Cy", "Di", "the team"), choice, fc.boolean());
  const councils = ["Sell", "Keep", null].map((lean) => [lean, split(lean)]);
  const property = fc.property(
    fc.constantFrom(...councils),
    fc.array(step),
    ([lean, first], steps) => {
      let [record, stands] = [first, lean];
      for (const [who, words, isObjection] of steps) {
        const before = standings(record);
        if (who === "the team") {
          [record, stands] = [decide(record, words), words === "Not yet" ? lean : words];
          expect(standings(record)).toEqual(before);
          continue;
        }
        record = view(record, who, words, isObjection && OBJECTS);
        const own = isObjection
          ? [true, stands]
          : expect.toBeOneOf([
              [true, stands],
              [false, null],
            ]);
        expect(standings(record)).toEqual({ ...before, [who]: own });
      }
      const stances = record.stances.map(({ aim: _aim, ...stance }) => stance);
      expect(upgradeStances({ ...record, stances })).toEqual(record);
    },
  );
  return fc.assert(property, { seed: 15, numRuns: 60 });
});

test.for([
  ["Sell", "both are unsafe", OBJECTS, "Keep", "Bo objected to “Sell”"],
  ["Sell", "do not sell", OBJECTS, "Let it", "Bo objected to “Sell”"],
  ["Sell", "Keep", {}, "Keep", "Bo objected to “Sell”"],
  [null, "both are unsafe", OBJECTS, "Keep", "Bo objected before anything was chosen"],
])(
  "with a lean to %s, “%s” is told with its aim after a decision",
  ([lean, words, flags, choice, told]) => {
    const record = decide(view(split(lean), "Bo", words, flags), choice);
    const posts = JSON.stringify(councilPosts(record, () => true, Date.UTC(2032, 0, 1), []));
    expect(posts.split(told).length - 1, "the card and the revisit").toBe(2);
    const files = [recordFile(record).content, adrMarkdown(record), briefingPage(record)];
    for (const text of [textOf(summaryView(record)), ...files]) expect(text).toContain(told);
  },
);

test("a decision makes no objector of someone who had backed the answer", () => {
  const record = decide(view(split("Sell"), "Bo", "Sell"), "Keep");
  expect(standings(view(record, "Cy", "Sell"))).toEqual({ Bo: [false, null], Cy: [true, "Keep"] });
});

test("an objection that names the decided bottom line does not read as backing it", () => {
  const record = view(decide(split("Sell"), "Sell"), "Bo", "Sell", OBJECTS);
  expect(textOf(cardView(record))).toMatch(/Bo objected to “Sell”$/m);
});

test.for([
  ["Sell", "Keep", "Was “Sell”, now “Keep”"],
  [null, "Keep", "Was “Sell” vs. “Keep”, now “Keep”"],
  ["Keep", null, "Was “Keep”, now “Sell” vs. “Keep”"],
  ["Keep", "Keep", "The answer is the same as before."],
])("a redo that turns a lean to %s into one to %s says so", ([before, now, told]) => {
  const upshot = resultAsParent(split(before));
  const parent = { id: "first", link: null, relation: "redo", correction: "", upshot };
  expect(textOf(cardView(split(now, { parent })))).toContain(told);
});

test.for(Object.keys(PLATFORMS))(
  "views leave what would settle a split on the card, on %s",
  (name) => {
    let record = split("Sell", {
      answer: "A line of a long answer. ".repeat(8).concat("\n\n").repeat(70),
    });
    for (let count = 1; count <= 12; count++) {
      const more = { reason: "It is a long story. ".repeat(30), ...(count % 2 && OBJECTS) };
      record = view(record, `Person${count}`, "I have thought about it. ".repeat(30), more);
      expect(textOf(cardView(record, PLATFORMS[name].fits)), `${count} views`).toContain(SETTLER);
    }
  },
);
