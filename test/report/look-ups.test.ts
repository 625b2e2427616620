import { expect, test } from "vitest";
import { datedTopic, topicText } from "../../src/debate/prompts/parts.ts";
import { applyEvent } from "../../src/engine/record/record.ts";
import { adrMarkdown } from "../../src/exports/adr.ts";
import { briefingPage } from "../../src/exports/briefing.ts";
import { folderFiles } from "../../src/exports/folder/folder.ts";
import { councilJson } from "../../src/exports/json.ts";
import { statusView } from "../../src/messages/status.ts";
import { cardView } from "../../src/report/card/card.ts";
import { recordFile } from "../../src/report/full-record/chapters.ts";
import { replyTo } from "../fakes/panel/replies.ts";
import { convene, run, textOf } from "../support/council.ts";

const RESEARCH = { web: { type: "tavily", worstUsd: 0 }, tools: [], unreachable: [] };
const found = (origin, name, link, text) => ({
  sources: [{ kind: "link", origin, name, link, text, readAt: Date.UTC(2026, 11, 31, 9, 30) }],
});
const web = (query) => ({ kind: "web", query });
const LOOK_UPS = [
  {
    target: web("Zorb price"),
    result: found("web", "Zorb plans", "https://zorb.example/plans", "Zorb costs 12 a seat"),
  },
  {
    target: { kind: "tool", server: "wiki", tool: "read", arguments: '{"page":"Zorb"}' },
    result: found("tool", "Zorb notes", "javascript:alert(1)", "Zorb gave us a discount"),
  },
  { target: web("Zorb outages"), result: { sources: [], problem: { key: "It timed out." } } },
  { target: web("Zorb contact"), refusal: { key: "It holds an address." } },
];

/** The council, with every look-up begun and the first `ended` of them over. */
function withLookUps(council, ended = LOOK_UPS.length) {
  const events = [
    ...LOOK_UPS.map(({ target, refusal = null }) => ({
      type: "look-up-begun",
      request: { step: "look-ups", target, refusal, worstUsd: 0 },
    })),
    ...LOOK_UPS.slice(0, ended).flatMap(({ result }, index) =>
      result
        ? { type: "look-up-ended", index, result: { problem: null, costUsd: 0, ...result } }
        : [],
    ),
  ];
  let record = council;
  for (const event of events) record = applyEvent(record, event, 1);
  return { ...record, charter: { ...record.charter, research: RESEARCH } };
}

function finished() {
  const record = withLookUps(convene({ sources: [] }));
  const { research, ...charter } = record.charter;
  const ended = run({ ...record, charter }, ({ step, call }) => {
    const reply = JSON.parse(replyTo(call.prompt));
    if (step.kind !== "opening") return reply;
    const evidence = [
      { source: "S1", quote: "costs 12 a seat" },
      { source: "S2", quote: "gave us a discount" },
    ];
    return { ...reply, answer: `${reply.answer} [S1, S2]`, evidence };
  });
  const plan = { kind: "plan", step: "look-ups", round: 0, at: 0, webQueries: [], toolCalls: [] };
  return { ...ended, turns: [plan, ...ended.turns], charter: { ...charter, research } };
}

test.for([{}, { options: { sealed: true } }])("the status shows each query: %j", (charter) => {
  const text = textOf(statusView(withLookUps(convene(charter), 1)));
  expect(text).toContain("✓ Searched the web for “Zorb price”: 1 source");
  expect(text).toContain('… Calling wiki.read {"page":"Zorb"}');
  expect(text).toContain("… Searching the web for “Zorb outages”");
  expect(text).toContain("✗ Refused to look up “Zorb contact”. It holds an address.");
});

test.for([true, false])("the card names what failed, whether it fits (%s) or not", (fits) => {
  const text = textOf(cardView(finished(), () => fits));
  expect(text).toContain("Searched the web for 1 thing · Looked in wiki");
  expect(text).toContain("Could not look up “Zorb outages”. It timed out.");
  expect(text).toContain("Refused to look up “Zorb contact”. It holds an address.");
});

test("a citation is a link only to a web address", () => {
  const spans = cardView(finished()).sections.flatMap(({ lines }) =>
    lines.flatMap((line) => line.spans ?? []),
  );
  const cited = spans.filter(({ cite }) => cite).map(({ text, url }) => [text, url]);
  expect(Object.fromEntries(cited)).toStrictEqual({
    "Zorb plans": "https://zorb.example/plans",
    "Zorb notes": undefined,
  });
});

test("the record and the exports keep every query, text and time", () => {
  const record = finished();
  for (const text of [
    recordFile(record).content,
    folderFiles(record).find(({ path }) => path === "context.md").text,
    briefingPage(record, "whole"),
    adrMarkdown(record, "whole"),
  ]) {
    for (const words of ["Zorb price", "wiki.read", "Zorb outages", "Zorb contact"])
      expect(text).toContain(words);
    expect(text).toContain("Zorb costs 12 a seat");
    expect(text).toContain("Zorb gave us a discount");
    expect(text).toContain("read at 2026-12-31 09:30 UTC");
    expect(text).not.toContain("javascript:");
  }
});

test.for([briefingPage, adrMarkdown])("%o leaves out what would leak", (exported) => {
  const usual = exported(finished(), "quoted");
  expect(usual).toContain("Zorb costs 12 a seat");
  expect(usual).not.toContain("Zorb gave us");
  const bare = exported(finished(), "none");
  expect(bare).not.toMatch(/zorb|12 a seat|discount/i);
  expect(bare).toContain("2 look-ups failed or were refused.");
});

test("the JSON ties each query to its sources", () => {
  expect(councilJson(finished())).toMatchObject({
    sources: [
      { id: "S1", origin: "web", readAt: expect.stringContaining("2026-12-31T09:30") },
      { id: "S2", origin: "tool" },
    ],
    lookUps: [
      { kind: "web", query: "Zorb price", sources: ["S1"], state: "done", problem: null },
      { kind: "tool", query: 'wiki.read {"page":"Zorb"}', sources: ["S2"] },
      { sources: [], state: "failed", problem: "It timed out." },
      { sources: [], state: "refused" },
    ],
  });
});

test("prompts warn of looked-up sources only where there are some", () => {
  const warned = finished().attempts.map((it) => JSON.stringify(it).includes("may be wrong or"));
  expect(new Set(warned)).toEqual(new Set([true]));
  expect(topicText(datedTopic(withLookUps(convene(), 0), { round: 1 }))).not.toContain("looked up");
});
