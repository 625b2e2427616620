import * as fc from "fast-check";
import { expect, test } from "vitest";
import { checkedQuote } from "../../src/debate/evidence.ts";
import { cardView } from "../../src/report/card/card.ts";
import { councilJson } from "../../src/exports/json.ts";
import { folderFiles } from "../../src/exports/folder/folder.ts";
import { recordFile } from "../../src/report/full-record/chapters.ts";
import {
  convene,
  Failed,
  model,
  opening,
  run,
  sample,
  scripted,
  SEATS,
  textOf,
} from "../support/council.ts";
import { SEED } from "../support/seed.ts";

const [P, V] = SEATS;
const page = (text, part = "1") => ({
  kind: "page",
  name: "terms.pdf",
  part,
  link: "https://chat.example/1",
  text,
});
const quoting = (source, quote) => (turn) =>
  opening(turn.step.seat.id, {
    answer: `It is so [${source}].`,
    bottomLine: "Buy",
    evidence: [{ source, quote }],
  });
const promptOf = (record, key) => record.attempts.find(({ step }) => step === key).prompt;

// No word is in two places, so only a true quotation of the named page can be found there.
const wordsOf = (source) => Array.from({ length: 12 }, (_, index) => `w${source}x${index}`);
const TAMPERING = {
  exact: (words) => words.join(" "),
  respaced: (words) => `“${words.join("\n ").toUpperCase()}.”`,
  invented: (words) => words.map((it) => `not${it}`).join(" "),
  altered: (words) => words.with(1, "never").join(" "),
  spliced: (words) => words.toSpliced(1, 1).join(" "),
  "cut inside a word": (words) => words.join(" ").slice(1),
};

test("14. quotations are checked: a line shows a source only if code found its quotation there", async () => {
  const cases = fc.record({
    size: fc.integer({ min: 2, max: 9 }),
    from: fc.integer({ min: 1, max: 3 }),
    named: fc.integer({ min: 1, max: 4 }),
    start: fc.nat(6),
    length: fc.integer({ min: 4, max: 6 }),
    how: fc.constantFrom(...Object.keys(TAMPERING), "exact", "respaced"),
  });
  const property = fc.property(cases, ({ size, from, named, start, length, how }) => {
    const quote = TAMPERING[how](wordsOf(from).slice(start, start + length));
    const sources = [1, 2, 3].map((number) => page(wordsOf(number).join(" "), String(number)));
    const replies = Object.fromEntries(
      SEATS.map((seat) => [`r1-${seat}`, quoting(`S${named}`, quote)]),
    );
    const record = run(convene({ size, sources }), scripted(replies));
    const isTrue = from === named && ["exact", "respaced"].includes(how);

    expect(textOf(cardView(record)).match(/^It is so.*/gm)).toEqual([
      isTrue ? `It is so (terms.pdf p. ${named}).` : "It is so.",
    ]);
    expect(councilJson(record).statements[0].evidence).toEqual([
      { source: `S${named}`, quote: quote.replace(/\s+/g, " "), found: isTrue },
    ]);
    const discussion = folderFiles(record).find(({ path }) => path === "discussion.md").text;
    for (const shown of [recordFile(record).content, discussion]) {
      expect([shown.includes("Found in"), shown.includes("Not found in")]).toEqual([
        isTrue,
        !isTrue,
      ]);
    }
    for (const key of [`r2-${V}`, "referee"])
      expect(promptOf(record, key).includes("was not found")).toBe(!isTrue);
  });
  await fc.assert(property, { seed: SEED, numRuns: 60 });
});

test.for([
  ["The penalty is 1,900 a week.", "900 a week", "not-found"],
  ["It costs about 15 million a year", "5 million a year", "not-found"],
  ["The fee is 900.50 in all", "The fee is 900", "not-found"],
  ["In week 1, 900 jobs failed", "900 jobs failed", "found"],
  ["We can’t ship “as is” today", `can't ship "as is"`, "found"],
  ["Growth : 3 GB\nan hour", "growth: 3 GB an hour", "found"],
  ["The penalty is high", "penalty is", "too-short"],
  ["Item | Price\nOven | 9,000", "9,000", "found"],
  ["Item | Price\nDeck oven | 9,000", "oven", "too-short"],
  ["来年の予算は五百万円です", "予算は五百万円", "found"],
])("in %j, %j is %s", ([text, quote, match]) => {
  expect(checkedQuote({ source: "S1", quote }, [{ ...page(text), id: "S1" }]).match).toBe(match);
});

test("every quotation in a sample is found, but for those of under three words", () => {
  const evidence = councilJson(sample("offer")).statements.flatMap((it) => it.evidence);
  expect(evidence.length).toBeGreaterThan(8);
  expect(evidence.filter(({ found }) => !found)).toEqual([]);
});

test("a match in a summary says so", () => {
  const replies = {
    summary: { summary: "The fee is high." },
    [`r1-${P}`]: quoting("S2", "fee is high"),
  };
  const record = run(
    convene({ sources: [page("Long.")], summaryWords: 100, rounds: 1 }),
    scripted(replies),
  );
  expect(promptOf(record, `r1-${P}`)).toContain("[S2] a model's summary: The fee is high.");
  expect(textOf(cardView(record))).toContain("It is so (a model's summary).");
});

const screenshot = { kind: "image", name: "graph.png", link: null, text: "" };
const withImage = (replies) =>
  run(
    convene({ sources: [screenshot], imageReader: model("Claude"), rounds: 1 }),
    scripted(replies),
  );

test("an image costs one announced call, and its reading is cited as a model's", () => {
  const record = withImage({
    "image-1": { text: "Waits peak at 900 ms." },
    [`r1-${P}`]: quoting("S1", "peak at 900 ms"),
  });
  expect([record.charter.expectedCalls, record.attempts.length]).toEqual([5, 5]);
  expect(promptOf(record, `r1-${V}`)).toContain("[S1] a model's reading of graph.png: Waits peak");
  expect(textOf(cardView(record))).toContain("It is so (a model's reading of graph.png).");
});

test("an image that its model fails on is named as not read, and no other model is tried", () => {
  const record = withImage({ "image-1": new Failed("refused") });
  expect(record.attempts.filter(({ step }) => step === "image-1")).toHaveLength(1);
  expect(textOf(cardView(record))).toContain("\nNot read: graph.png (no model could read it)");
  expect(textOf(cardView(record))).not.toContain("Read graph.png");
});
