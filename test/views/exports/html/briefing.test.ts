import { expect, test } from "vitest";
import { apply } from "../../../../src/council/record/record.ts";
import { isBlindRoundClosed } from "../../../../src/council/flow/steps.ts";
import { NO_QUESTION } from "../../../../src/council/record/topic.ts";
import { pathsOf } from "../../../../src/council/verdict/paths.ts";
import { verdictOf } from "../../../../src/council/verdict/verdict.ts";
import { briefingHtml } from "../../../../src/views/exports/html/briefing.ts";
import { forHostileCouncils, REASONING, stepsIn, TALLIES } from "../../../support/hostile.ts";
import { PHONE } from "../../../support/chromium.ts";
import { ASKER, convene, Failed, model, run, sample, scripted } from "../../../support/council.ts";
import { useBrowser } from "./browser.ts";
import { chose, crowded, decided, HEBREW, MARKUP } from "./records.ts";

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

const open = useBrowser();

const textsOf = (page, selector) =>
  page.$$eval(selector, (all) => all.map((it) => it.textContent.replace(/\s+/g, " ").trim()));

function stringsIn(value) {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(stringsIn) : [];
}

test("it has eight stages and says what it is not", async () => {
  const { page } = await open(sample("first-release/licence"));
  expect(await textsOf(page, "h2")).toEqual(STAGES.map((it, index) => `${index + 1} ${it}`));
  expect((await textsOf(page, "footer"))[0]).toContain("neither the decision nor the record");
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
  expect(await textsOf(page, "#overview .referee > p")).toEqual([
    expect.stringContaining("<script>"),
  ]);
  expect(await textsOf(page, ".seat blockquote:dir(rtl)")).toEqual([HEBREW, HEBREW]);
  expect(await page.locator("figcaption:dir(rtl)").count()).toBe(0);
  expect(await textsOf(page, "#questions blockquote")).toEqual(["What does Person 1 need?"]);
  expect((await textsOf(page, "#background"))[0]).toContain("Person 1 is <b>Sam</b>");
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
  const row = page
    .getByRole("row")
    .filter({ has: page.locator("summary", { hasText: "pragmatist.1" }) });
  const marks = [
    "wrote it",
    ...Array(4).fill("said it too"),
    ...Array(3).fill("disputes"),
    "no mark",
  ];
  expect(await row.locator("td .unseen").allTextContents()).toEqual(marks);
  expect(await page.getByRole("columnheader", { name: "Auditor" }).count()).toBe(1);
});

test("missing seats are named with the answer, and only the latest decision has a revisit date", async () => {
  const { page } = await open(decided(crowded()));
  expect((await textsOf(page, ".summary"))[0]).toMatch(/Missing from a round: .*Auditor/);
  expect((await textsOf(page, ".gaps"))[0]).toContain(
    "Auditor (Kimi) is missing: vendor said refused",
  );
  expect(await textsOf(page, ".decision")).toEqual([
    expect.stringMatching(
      /^Decided by Asker on 1970-01-02 UTC.*Use Postgres.*1970-03-01.*It went badly.*The load grew tenfold/,
    ),
    expect.stringMatching(/^Earlier:.*Use Redis.*It is cheap\. We know it\.$/),
  ]);
  expect(await page.locator(".decision dd").first().innerText()).toBe("It is cheap.\nWe know it.");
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

const SCREENS = [
  { viewport: { width: 375, height: 667 } },
  { viewport: { width: 1366, height: 650 } },
  // What the margins leave of A4's width and of Letter's height.
  { viewport: { width: 657, height: 920 }, media: "print" },
];
const longQuestion = (record) => ({
  ...record,
  charter: {
    ...record.charter,
    question: `Should we ${"weigh this and that, ".repeat(20)}or not?`,
  },
});

test.each([
  ["a split", () => sample("offer"), /dissents/],
  ["a decided split", () => chose(sample("offer"), 1), /dissents/],
  ["one camp", () => chose(sample("billing"), 0), /All seats/],
  ["an old split", () => longQuestion(chose(sample("first-release/licence"), 0)), /dissents/],
  ["nine seats", () => longQuestion(decided(crowded())), /Missing/],
])("the first screen and page of %s hold all that a reader must learn", async (_, make, who) => {
  const record = make();
  for (const screen of SCREENS) {
    const { page } = await open(record, screen);
    const bottoms = await page.$$eval(
      "h1, .outcome, .summary, .decision:not(.earlier) > p",
      (all) => all.map((it) => it.getBoundingClientRect().bottom),
    );
    expect(bottoms).toHaveLength(record.decisions.length > 0 ? 4 : 3);
    expect(Math.max(...bottoms)).toBeLessThan(screen.viewport.height);
    expect((await textsOf(page, ".summary"))[0]).toMatch(who);
  }
});

test("on a phone the stages stay in view, and nothing sticky covers the focus", async () => {
  const { page } = await open(sample("offer"), SCREENS[0]);
  const covered = await page.$$eval("a, summary", (all) =>
    [...all.toReversed(), ...all].flatMap((it) => {
      if (!it.checkVisibility()) return [];
      it.focus();
      const { left, top } = it.getBoundingClientRect();
      return it.contains(it.ownerDocument.elementFromPoint(left + 2, top + 2))
        ? []
        : [it.textContent];
    }),
  );
  expect(covered).toEqual([]);
  const links = await page.$$eval("nav a", (all) =>
    all.map((it) => it.getBoundingClientRect().toJSON()),
  );
  expect(links.filter(({ top, right }) => top < 0 || right > 375)).toEqual([]);
  expect((await page.locator("h1").boundingBox()).y).toBeLessThan(-1000);
});

test("a decided page marks the chosen path, and no longer says to decide", async () => {
  const record = chose(sample("offer"), 1);
  const { page } = await open(record);
  expect(await textsOf(page, ".chosen h4")).toEqual([pathsOf(verdictOf(record))[1].name]);
  expect((await textsOf(page, "body"))[0]).not.toMatch(/Before you decide|Your call/);
});

test("the overview advises, a seat leads with its last position, and each side is named", async () => {
  const record = sample("offer");
  const { map: drawn, positions } = verdictOf(record);
  const { page } = await open(record);
  expect(await textsOf(page, "#overview .referee .point > p")).toEqual([drawn.lean.text]);
  expect(await textsOf(page, ".seat > figure .lead")).toEqual(
    record.charter.seats.map(({ id }) => positions.findLast(({ seat }) => seat === id).bottomLine),
  );
  expect(
    (await textsOf(page, ".sides h5")).map((it) => it.toLowerCase().split(/, | and /)),
  ).toEqual(drawn.disputes.flatMap(({ sides }) => sides.map((side) => side.seats)));
});

test("a point that every seat made is shown once, with the other wordings behind it", async () => {
  const record = sample("office");
  const { page } = await open(record);
  const rows = await textsOf(page, ".grid summary code, .grid .note code");
  expect(rows.filter((id) => id.endsWith(".1"))).toEqual(["pragmatist.1"]);
  expect(await textsOf(page, ".grid figure code")).toEqual(
    expect.arrayContaining(["visionary.1", "skeptic.1"]),
  );
  expect((await textsOf(page, "#agreements h3"))[0]).toContain("in one seat's words");
});

test("the thread comes last, and the stock question is never shown", async () => {
  const { page } = await open(played({ question: NO_QUESTION, context: "The lease ends in May." }));
  expect((await textsOf(page, "body"))[0]).toMatch(/The lease ends in May\.$/);
  expect(await page.content()).not.toContain(NO_QUESTION);
});

test("a referee that was never called is not mentioned", async () => {
  const { page } = await open(played({}, refused));
  expect((await textsOf(page, "body"))[0]).not.toMatch(/referee/i);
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
  const { page } = await open(convene());
  for (const record of records) {
    const seen = await page.evaluate((markup) => {
      const doc = new globalThis["DOMParser"]().parseFromString(markup, "text/html");
      const texts = (selector) => [...doc.querySelectorAll(selector)].map((it) => it.textContent);
      const read = {
        foreign: texts("script, img, answer, a:not(nav a), [onerror]"),
        stages: texts("h2").length,
        quoted: texts("q, blockquote"),
        camps: texts("#overview .camp > figure > blockquote:first-child"),
        last: texts("#overview > .dissent:last-child, #decide > .dissent:last-child").length,
        all: doc.body.textContent,
      };
      for (const it of doc.querySelectorAll(".referee")) it.remove();
      if (texts("header .note")[0].includes("the referee's title"))
        doc.querySelector("h1").remove();
      return { ...read, unlabelled: doc.body.textContent };
    }, briefingHtml(record));
    const stored = new Set(stringsIn(record.turns));
    const { camps } = verdictOf(record);
    expect(seen).toMatchObject({ foreign: [], stages: 8 });
    expect(seen.quoted.filter((it) => !stored.has(it))).toEqual([]);
    expect(new Set(seen.camps)).toEqual(new Set(camps.map(({ position }) => position.bottomLine)));
    expect(seen.last).toBe(camps.some(({ relation }) => relation === "dissent") ? 2 : 0);
    expect(stepsIn(seen.unlabelled)).not.toContain("referee");
    expect([REASONING, ...TALLIES].filter((it) => seen.all.includes(it))).toEqual([]);
  }
});
