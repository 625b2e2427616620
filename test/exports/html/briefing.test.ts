import { expect, test } from "vitest";
import { applyEvent } from "../../../src/engine/record/record.ts";
import { isBlindRoundClosed } from "../../../src/engine/steps.ts";
import { NO_QUESTION } from "../../../src/engine/record/topic.ts";
import { exportFile } from "../../../src/service/actions/export.ts";
import { letteredPaths } from "../../../src/debate/verdict/choices.ts";
import { computeVerdict } from "../../../src/debate/verdict/verdict.ts";
import { restoreNames } from "../../../src/text/aliases.ts";
import { briefingPage } from "../../../src/exports/briefing.ts";
import { forHostileCouncils, REASONING, stepsIn, TALLIES } from "../../support/hostile.ts";
import { PHONE } from "../../support/chromium.ts";
import {
  ASKER,
  convene,
  Failed,
  model,
  map,
  opening,
  run,
  sample,
  scripted,
} from "../../support/council.ts";
import { useBrowser } from "./browser.ts";
import { chose, contract, crowded, decided, fiveWays, HEBREW, MARKUP } from "./records.ts";

const open = useBrowser();

const textsOf = (page, selector) =>
  page.$$eval(selector, (all) => all.map((it) => it.textContent.replace(/\s+/g, " ").trim()));

function stringsIn(value) {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(stringsIn) : [];
}

const styleOf = (page, selector) =>
  page.$eval(selector, (it) => {
    const { color, backgroundColor } = it.ownerDocument.defaultView.getComputedStyle(it);
    return { color, backgroundColor };
  });

test("it leads with the formatted answer, its dispute, the addition, and the dissent last", async () => {
  const { page } = await open(contract());
  expect(await textsOf(page, ".headline")).toEqual(["Cancel today"]);
  const first = "#answer > :first-child";
  expect(await textsOf(page, `${first} :is(strong, em, code)`)).toEqual([
    "Send the notice today.",
    "What to do",
    "noon",
    "notice.docx",
  ]);
  expect(await textsOf(page, `${first} [data-marker="2."] + .note`)).toEqual([
    "⚠ GPT disputes this: “Clause 9 allows a late notice.”",
  ]);
  expect(await textsOf(page, `${first} figure`)).toContain("GPT adds Get authority to sign.");
  expect(await textsOf(page, "#answer > .dissent:last-child")).toEqual([
    expect.stringMatching(
      /^Dissent from Gemini.*Renew, and bargain.*Second claim of 1.*costs more/,
    ),
  ]);
  expect((await textsOf(page, "footer"))[0]).toContain("neither the decision nor the record");
});

test("a citation opens its passage in place, with the quoted words marked", async () => {
  const { page } = await open(contract(), { context: "whole" });
  const [citation, mark] = ["summary", "mark"].map((it) => page.locator(`#answer .line ${it}`));
  expect([await citation.innerText(), await mark.isVisible()]).toEqual([
    "contract.pdf p. 4",
    false,
  ]);
  await citation.press("Enter");
  expect(await mark.innerText()).toBe("Notice must be given\n60 days before “Renewal");
  expect((await textsOf(page, "#answer .line .cite p"))[0]).toMatch(
    /^….*many things\. Notice.*Fees are due.*… Open contract/,
  );
  const [above, below] = [await citation.boundingBox(), await mark.boundingBox()];
  expect(below.y - above.y).toSatisfy((gap) => gap > 0 && gap < PHONE.height / 2);
});

test("what was not read is on the first screen, and a false quotation is an open warning", async () => {
  const { page } = await open(contract());
  expect(await textsOf(page, "header .warning li")).toEqual([
    "Not read: annex.pdf (it needs a password)",
  ]);
  expect(await page.locator("#answer .not-found").innerText()).toBe(
    "✗ Not found in Person 1's message: the quotation “We have lost Deskline”",
  );
  const [found, notFound] = [".cite summary", ".not-found b"].map((it) => styleOf(page, it));
  expect(await found).not.toEqual(await notFound);
});

test("an older answer's line has no citation if its own quotation was false", async () => {
  const record = sample("offer");
  const turns = record.turns.map((turn) => {
    const evidence = ["found", "not-found"].map((match, index) => {
      return { claim: index + 1, source: "S1", quote: `Words ${index}`, match };
    });
    return turn.opening ? { ...turn, opening: { ...turn.opening, evidence } } : turn;
  });
  const { page } = await open({ ...record, turns });
  expect(await page.locator("#answer > :first-child .line .cite").count()).toBe(1);
});

test("markup, quotes and right-to-left text stay text, even without the policy", async () => {
  const { page, requests } = await open(crowded(), { bypassCSP: true });
  expect(await page.locator("script, img").count()).toBe(0);
  expect(await page.title()).toMatch(/^Briefing: Should/);
  expect(await textsOf(page, ".line")).toContain(MARKUP);
  expect(await textsOf(page, "#cautions blockquote")).toEqual([
    MARKUP,
    "What does <b>Sam</b> need?",
  ]);
  expect(await textsOf(page, ".line:dir(rtl)")).toEqual([HEBREW]);
  expect(await page.locator("figcaption:dir(rtl)").count()).toBe(0);
  expect((await textsOf(page, "#sources"))[0]).toContain("Person 1 is <b>Sam</b>");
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

test.each([320, PHONE.width, 1280])(
  "at %i pixels nothing overflows, and each link of the menu is whole and fit for a finger",
  async (width) => {
    const { page } = await open(decided(crowded()), { viewport: { width, height: 700 } });
    await page.$$eval("details", (all) => all.forEach((it) => (it.open = true)));
    expect(await page.$eval("html", (it) => it.scrollWidth)).toBe(width);
    const links = await page.$$eval("nav a", (all) =>
      all.map((it) => ({
        ...it.getBoundingClientRect().toJSON(),
        leads: it.ownerDocument.querySelector(it.hash) !== null,
      })),
    );
    expect(links).toHaveLength(6);
    expect(
      links.filter((it) => !it.leads || it.right > width || it.height < 44 || it.width < 44),
    ).toEqual([]);
  },
);

test("dark mode is dark, and print is light", async () => {
  const { page } = await open(contract(), { colorScheme: "dark" });
  expect((await styleOf(page, "body")).backgroundColor).toBe("rgb(23, 24, 27)");
  await page.emulateMedia({ media: "print" });
  expect((await styleOf(page, "body")).backgroundColor).toBe("rgb(255, 255, 255)");
});

test.each(["offer", "hire", "first-release/licence"])(
  "print has each note of a critic, unsure or not, and repeats no position: %s",
  async (name) => {
    const record = sample(name);
    const { statements, answers, positions } = computeVerdict(record);
    const { page } = await open(record, { media: "print" });
    const printed = await page.locator("main").innerText();
    const unsure = statements.filter(({ kind }) => kind === "unsure");
    expect(unsure).not.toEqual([]);
    const notes = statements.filter(({ kind }) => kind !== "position" && kind !== "line");
    expect(notes.filter(({ text }) => !printed.includes(text))).toEqual([]);
    const times = (text) => printed.split(text).length - 1;
    for (const { plan } of answers.filter((it) => it.plan)) expect(times(plan)).toBe(1);
    expect(positions.filter(({ plan }) => plan && times(plan) > 1)).toEqual([]);
  },
);

test("it says who moved, and who stood together after each round", async () => {
  const { page } = await open(crowded());
  expect((await textsOf(page, "#models"))[0]).toMatch(
    /Gemini.*It changed its choice in round 2.*After round 2: .*Gemini, DeepSeek, Qwen and Llama.*After round 3/,
  );
});

test("what went wrong is told without advice for an admin", () => {
  const message = "x refused the key. Give it an apiKeyEnv in council.yaml.";
  const failed = new Failed("bad-key", {
    failure: { kind: "bad-key", message, retryAfterMs: null },
  });
  const usage = { inputTokens: 20, outputTokens: 9 };
  const pages = [
    played({}, { "r1-skeptic": failed }),
    played({}, { referee: failed }),
    played(
      { standIns: [model("Kimi")] },
      { referee: (it) => (it.call.model.family === "GLM" ? failed : map()) },
    ),
    played({ flow: "guided" }, { framing: failed }),
    played(
      { context: "A long thread. ".repeat(3_000) },
      {
        "r1-skeptic": new Failed("", {
          raw: JSON.stringify(opening("skeptic")),
          failure: null,
          usage,
        }),
      },
    ),
  ].map((record) => briefingPage(record));
  expect(pages).toEqual(
    [
      "GPT is missing from round 1: its provider could not be used",
      "The referee failed: its provider",
      "stood in as referee",
      "failed: its provider",
      "probably cut",
    ].map((words) => expect.stringContaining(words)),
  );
  expect(pages.join()).not.toMatch(/apiKeyEnv|council\.yaml/);
});

test("the latest decision is first, with its review", async () => {
  const { page } = await open(decided(crowded()));
  expect(await textsOf(page, "#people > .group")).toEqual([
    expect.stringMatching(
      /^Decided by Asker on 1970-01-02.*Use Postgres.*1970-03-01.*badly.*tenfold/,
    ),
    expect.stringMatching(/^Superseded:.*Use Redis/),
  ]);
  expect(await page.locator(".decision bdi").first().innerText()).toBe("It is cheap.\nWe know it.");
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
  ["One model (gpt-1) wrote every answer", () => recast(() => ({ model: model("GPT") }))],
  [
    "does not speak for their author",
    () => recast(({ lens }) => ({ lens: { ...lens, simulated: true } })),
  ],
  ["Keep it.", () => played({ parent: { id: "c0", link: null, relation: "inversion", upshot } })],
  ["No answer", () => played({}, refused)],
  [
    "Stopped by someone at a terminal",
    () => applyEvent(convene(), { type: "stopped", by: ASKER }, 0),
  ],
  ["still running", () => convene()],
])("it says: %s", async (words, make) => {
  const { page } = await open(make());
  expect((await textsOf(page, "body"))[0]).toContain(words);
});

const SCREENS = [
  { viewport: { width: 320, height: 568 } },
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
  ["a split", () => contract()],
  ["a decided split", () => chose(sample("offer"), 1)],
  ["one camp", () => chose(sample("billing"), 0)],
  ["an old split", () => longQuestion(chose(sample("first-release/licence"), 0))],
  ["five ways", () => longQuestion(fiveWays(false))],
  ["five ways and a pick", () => longQuestion(fiveWays(true))],
  ["nine seats", () => longQuestion(decided(crowded()))],
])("the first screen and page of %s name every side, and any decision", async (_, make) => {
  const record = make();
  for (const screen of SCREENS) {
    const { page } = await open(record, screen);
    const { y, height } = await page.locator("header").boundingBox();
    expect(y + height).toBeLessThan(screen.viewport.height);
    const [text] = await textsOf(page, "header");
    for (const seat of record.charter.seats) expect(text).toContain(seat.model.family);
    for (const { position } of computeVerdict(record).camps)
      expect(text).toContain(position.bottomLine.slice(0, 40));
    expect(text.includes("Decided by")).toBe(record.decisions.length > 0);
    expect(text).toContain("The referee is a further AI model");
    expect(text).not.toMatch(/Pragmatist|Skeptic|\bseat|\bcamp|\blean/);
  }
});

test("a role that tells two models apart is explained beside it", async () => {
  const { page } = await open(recast(() => ({ model: model("GPT") })));
  expect((await textsOf(page, "header"))[0]).toMatch(
    /GPT \(Skeptic\).*Pragmatist, Visionary and Skeptic are roles/,
  );
});

test("a decided page marks the chosen path", async () => {
  const record = chose(sample("offer"), 1);
  const { page } = await open(record);
  expect(await textsOf(page, "#weighing h3:has(+ .strong)")).toEqual([
    expect.stringContaining(letteredPaths(computeVerdict(record))[1].name),
  ]);
});

test("the thread comes last, and the stock question is never shown", async () => {
  const { page } = await open(
    played({ question: NO_QUESTION, context: "The lease ends in May." }),
    { context: "whole" },
  );
  expect((await textsOf(page, "main"))[0]).toMatch(/The lease ends in May\.$/);
  expect(await page.content()).not.toContain(NO_QUESTION);
});

test("without the thread, the title is not the notice that says so", () => {
  const record = played({ question: NO_QUESTION, verdict: "none" });
  const [page, adr] = ["html", "adr"].map((it) => exportFile(record, it, "none").content);
  expect(page).toMatch(/<title>Briefing: Untitled council<.*The thread is left out/s);
  expect(adr).toMatch(/^# Untitled council$.*The thread is left out/ms);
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
    expect(stepsIn(briefingPage(record)).filter((step) => step.startsWith("r1-"))).toEqual([]);
  });
  expect(withAnswers).toBeGreaterThan(20);
});

test("hostile councils keep the guarantees, whether finished, under way or stopped", async () => {
  const records = [];
  await forHostileCouncils(({ record, history }) => {
    const midway = history[Math.floor(history.length * 0.7)];
    records.push(
      record,
      records.length % 4 ? midway : applyEvent(midway, { type: "stopped", by: ASKER }, 0),
    );
  });
  const { page } = await open(convene());
  for (const record of records) {
    const seen = await page.evaluate((markup) => {
      const doc = new globalThis["DOMParser"]().parseFromString(markup, "text/html");
      const texts = (selector) => [...doc.querySelectorAll(selector)].map((it) => it.textContent);
      const read = {
        foreign: texts("script, img, answer, a:not(nav a), [onerror]"),
        quoted: texts("main > :not(#sources) blockquote"),
        answers: texts("#answer > .group > .answer").length,
        endsInDissent: texts("#answer > .dissent:last-child").length > 0,
        all: doc.body.textContent,
      };
      for (const it of doc.querySelectorAll(".field > b, .referee > :first-child"))
        if (it.textContent.includes("referee")) it.parentElement.remove();
      if (texts("header > .quiet")[0].includes("referee")) doc.querySelector("h1").remove();
      return { ...read, unlabelled: doc.body.textContent };
    }, briefingPage(record));
    const { camps, statements } = computeVerdict(record);
    const written = [...stringsIn(record.turns), ...statements.map(({ text }) => text)];
    const stored = new Set(written.map((it) => restoreNames(it, record.charter.aliases)));
    expect(seen).toMatchObject({
      foreign: [],
      answers: camps.length,
      endsInDissent: camps.some(({ relation }) => relation === "dissent"),
    });
    expect(seen.quoted.filter((it) => !stored.has(it))).toEqual([]);
    expect(stepsIn(seen.unlabelled)).not.toContain("referee");
    expect([REASONING, ...TALLIES].filter((it) => seen.all.includes(it))).toEqual([]);
  }
});
