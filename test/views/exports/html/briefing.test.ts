import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { apply } from "../../../../src/council/record/record.ts";
import { isBlindRoundClosed } from "../../../../src/council/flow/steps.ts";
import { verdictOf } from "../../../../src/council/verdict/verdict.ts";
import { briefingHtml } from "../../../../src/views/exports/html/briefing.ts";
import { forHostileCouncils, REASONING, stepsIn, TALLIES } from "../../../support/hostile.ts";
import { launchChromium, PHONE, skipsChromium } from "../../../support/chromium.ts";
import { ASKER, convene, Failed, model, run, sample, scripted } from "../../../support/council.ts";
import { crowded, decided, HEBREW, MARKUP } from "./records.ts";

const STAGES = [
  "Overview",
  "Seats",
  "Agreements",
  "Conflicts",
  "Risks",
  "Paths",
  "Open questions",
  "Before you decide",
];

let browser, served;
const server = createServer((_request, response) =>
  response.setHeader("content-type", "text/html").end(served),
);
beforeEach(({ skip }) => skip(skipsChromium, "chromium is not on PATH"));
beforeAll(async () => {
  if (!skipsChromium) browser = await launchChromium();
  await once(server.listen(0, "127.0.0.1"), "listening");
});
afterEach(() => Promise.all(browser?.contexts().map((it) => it.close()) ?? []));
afterAll(async () => {
  await browser?.close();
  server.close();
});

/** `requests` is whatever the page asked for besides itself. None of it is let through. */
async function open(record, options = {}, smuggled = "") {
  const page = await browser.newPage({ viewport: PHONE, ...options });
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const requests = [];
  await page.route(
    (it) => it.href !== url,
    (route) => {
      requests.push(route.request().url());
      return route.abort();
    },
  );
  served = briefingHtml(record).replace("<main>", `<main>${smuggled}`);
  await page.goto(url);
  return { page, requests };
}

const textsOf = (page, selector) =>
  page.$$eval(selector, (all) => all.map((it) => it.textContent.replace(/\s+/g, " ").trim()));

function stringsIn(value) {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(stringsIn) : [];
}

test("it has eight stages and says what it is not", async () => {
  const { page } = await open(sample("first-release/licence"));
  expect(await textsOf(page, "h2")).toEqual(STAGES.map((it, index) => `${index + 1} ${it}`));
  expect((await textsOf(page, "header"))[0]).toContain("neither the decision nor the record");
  for (const stage of ["#overview", "#decide"])
    expect(await textsOf(page, `${stage} > :last-child > h3`)).toEqual([
      "Dissent: Visionary (Gemini)",
    ]);
});

test("a council of one mind ends on its doubts", async () => {
  const { page } = await open(sample("first-release/queue"));
  expect((await textsOf(page, "#overview > h3")).slice(-2)).toEqual([
    "Still disputed",
    "If this fails",
  ]);
});

test("markup, quotes and right-to-left text stay text, even without the policy", async () => {
  const { page, requests } = await open(crowded(), { bypassCSP: true });
  expect(await page.locator("script, img").count()).toBe(0);
  expect(await page.title()).toMatch(/^Briefing: Should/);
  expect(await textsOf(page, "#risks blockquote")).toEqual([MARKUP]);
  expect(await textsOf(page, "#overview .referee p")).toEqual([
    expect.stringContaining("<script>"),
  ]);
  expect(await textsOf(page, ".seat blockquote:dir(rtl)")).toEqual([HEBREW, HEBREW]);
  expect(await page.locator("figcaption:dir(rtl)").count()).toBe(0);
  expect(await textsOf(page, "#questions blockquote")).toEqual(["What does Person 1 need?"]);
  expect((await textsOf(page, ".notes"))[0]).toContain("Person 1 is <b>Sam</b>");
  expect(requests).toEqual([]);
});

test("the policy stops a script and a request that got into the page", async () => {
  const smuggled = `<script>document.title="ran"</script><img src="/x">`;
  const guarded = await open(sample("first-release/licence"), {}, smuggled);
  expect([await guarded.page.title(), guarded.requests]).toEqual([
    expect.stringMatching(/^Briefing/),
    [],
  ]);
  const bare = await open(sample("first-release/licence"), { bypassCSP: true }, smuggled);
  expect([await bare.page.title(), bare.requests.length]).toEqual(["ran", 1]);
});

test.each([320, PHONE.width, 700, 1280])(
  "nine seats fit %i pixels with every source open",
  async (width) => {
    const { page } = await open(decided(crowded()), { viewport: { width, height: 700 } });
    await page.$$eval("details", (all) => all.forEach((it) => (it.open = true)));
    expect(await page.$eval("html", (it) => it.scrollWidth)).toBe(width);
    const lefts = (selector) =>
      page.$$eval(selector, (all) =>
        all.slice(0, 9).map((it) => Math.round(it.getBoundingClientRect().left)),
      );
    expect(await lefts(".grid td")).toEqual(await lefts(".grid thead th + th"));
  },
);

test("the keyboard reaches a stage and opens a source", async () => {
  const { page } = await open(sample("first-release/licence"));
  const source = page.locator("#risks details blockquote").first();
  expect(await source.isVisible()).toBe(false);
  for (const key of ["Tab", "Tab", "Tab", "Tab", "Tab", "Enter", "Tab", "Enter"])
    await page.keyboard.press(key);
  expect(await source.isVisible()).toBe(true);
});

test("dark mode is dark, and print is light with the sources showing", async () => {
  const { page } = await open(sample("first-release/licence"), { colorScheme: "dark" });
  const paper = () =>
    page.$eval("body", (it) => it.ownerDocument.defaultView.getComputedStyle(it).backgroundColor);
  const isShown = () =>
    page
      .locator("#risks details blockquote")
      .first()
      .evaluate((it) => it.checkVisibility());
  expect([await paper(), await isShown()]).toEqual(["rgb(23, 24, 27)", false]);
  await page.emulateMedia({ media: "print" });
  expect([await paper(), await isShown()]).toEqual(["rgb(255, 255, 255)", true]);
});

test("the picture and its text give each round's camps and moves", async () => {
  const { page } = await open(crowded());
  const boxes = await page.$$eval("svg g", (rows) =>
    rows.map((it) => it.querySelectorAll("rect").length),
  );
  expect(boxes).toEqual([8, 2, 3]);
  expect([
    await page.locator("path.moved").count(),
    await page.locator("path.absent").count(),
  ]).toEqual([2, 1]);
  const [, second, third] = await textsOf(page, ".rounds > li");
  expect(second).toMatch(
    /Visionary, Historian, Lawyer and Designer share a camp.*Visionary moved.*First claim of 5/,
  );
  expect(third).toMatch(/No critique from Economist.*Lawyer moved, unexplained/);
});

test("the grid gives each mark in words, and silence as no mark", async () => {
  const { page } = await open(crowded());
  const row = page.getByRole("row").filter({ hasText: "pragmatist.1" });
  const marks = [
    "wrote it",
    ...Array(4).fill("said it too"),
    ...Array(3).fill("disputes"),
    "no mark",
  ];
  expect(await row.locator("td .unseen").allTextContents()).toEqual(marks);
  expect(await page.getByRole("columnheader", { name: "Auditor" }).count()).toBe(1);
});

test("missing seats come first, then decisions with their hindsight", async () => {
  const { page } = await open(decided(crowded()));
  expect((await textsOf(page, "#overview > h2 + *"))[0]).toContain(
    "Auditor (Kimi) is missing: vendor said refused",
  );
  expect(await textsOf(page, ".decision")).toEqual([
    expect.stringMatching(/^Decided by Asker.*Use Postgres.*It went badly.*The load grew tenfold/),
    expect.stringMatching(/^Earlier:.*Use Redis.*1970-03-01$/),
  ]);
});

const { seats } = convene().charter;
const refused = Object.fromEntries(seats.map(({ id }) => [`r1-${id}`, new Failed("refused")]));
const played = (charter, replies = {}) => run(convene(charter), scripted(replies));
const recast = (change) => played({ seats: seats.map((seat) => ({ ...seat, ...change(seat) })) });
const upshot = {
  question: "Keep Redis?",
  camps: [{ who: "Skeptic", position: "Keep it.", leanedTo: true }],
};

test.each([
  ["Not blind", () => played({ flow: "sequential" })],
  ["Not compared", () => played({ rounds: 1 })],
  ["written by one model", () => played({ replay: true })],
  ["No referee was asked for", () => played({ verdict: "none" })],
  ["The referee failed", () => played({}, { referee: new Failed("refused") })],
  ["One model (gpt-1) played every seat", () => recast(() => ({ model: model("GPT") }))],
  [
    "does not speak for their author",
    () => recast(({ lens }) => ({ lens: { ...lens, simulated: true } })),
  ],
  ["Keep it.", () => played({ parent: { id: "c0", link: null, relation: "inversion", upshot } })],
  ["No answer", () => played({}, refused)],
  ["Stopped by Asker", () => apply(convene(), { type: "stopped", by: ASKER }, 0)],
  ["still running", () => convene()],
])("the overview says: %s", async (words, make) => {
  const { page } = await open(make());
  expect((await textsOf(page, "#overview"))[0]).toContain(words);
});

test("no answer shows while the blind round is open", async () => {
  let withAnswers = 0;
  await forHostileCouncils(({ history }) => {
    const record = history.findLast((it) => !isBlindRoundClosed(it));
    if (record.turns.some(({ kind }) => kind === "opening")) withAnswers++;
    expect(stepsIn(briefingHtml(record)).filter((step) => step.startsWith("r1-"))).toEqual([]);
  });
  expect(withAnswers).toBeGreaterThan(20);
});

test("hostile councils keep the guarantees, whether finished, under way or stopped", async () => {
  const records = [];
  await forHostileCouncils(({ record, history }) => {
    const midway = history[Math.floor(history.length * 0.7)];
    records.push(
      record,
      records.length % 4 ? midway : apply(midway, { type: "stopped", by: ASKER }, 0),
    );
  });
  const page = await browser.newPage();
  for (const record of records) {
    const seen = await page.evaluate((markup) => {
      const doc = new globalThis["DOMParser"]().parseFromString(markup, "text/html");
      const texts = (selector) => [...doc.querySelectorAll(selector)].map((it) => it.textContent);
      const read = {
        foreign: texts("script, img, answer, a:not(nav a), [onerror]"),
        stages: texts("h2").length,
        quoted: texts("q, blockquote"),
        camps: texts("#overview .camp > figure > blockquote"),
        last: texts("#overview > .dissent:last-child, #decide > .dissent:last-child").length,
        all: doc.body.textContent,
      };
      for (const it of doc.querySelectorAll(".referee")) it.remove();
      return { ...read, unlabelled: doc.body.textContent };
    }, briefingHtml(record));
    const stored = new Set(stringsIn(record.turns));
    const { camps } = verdictOf(record);
    expect(seen).toMatchObject({ foreign: [], stages: 8 });
    expect(seen.quoted.filter((it) => !stored.has(it))).toEqual([]);
    expect(new Set(seen.camps)).toEqual(new Set(camps.map(({ position }) => position.text)));
    expect(seen.last).toBe(camps.some(({ relation }) => relation === "dissent") ? 2 : 0);
    expect(stepsIn(seen.unlabelled)).not.toContain("referee");
    expect([REASONING, ...TALLIES].filter((it) => seen.all.includes(it))).toEqual([]);
  }
});
