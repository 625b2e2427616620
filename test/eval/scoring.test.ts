import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { seenAlone } from "../../src/eval/answers.ts";
import { readCases, SHIPPED_CASES } from "../../src/eval/cases.ts";
import { pairedInterval } from "../../src/eval/interval.ts";
import { mentionsAny } from "../../src/eval/mentions.ts";
import { scratchFolder } from "../support/stores.ts";

test.each([
  ["It is **$4,615**.", 4615, true],
  ["$4,615.00, not less", 4615, true],
  ["4\u202F615 €", 4615, true],
  ["42.339,84 €", 42339.84, true],
  ["112.9s", 112.9, true],
  ["3,124 or 124.5 or 1240", 124, false],
  ["by Feb 25, 2027", "feb 25", true],
  ["at 4:30am", "4:30", true],
  ["at 14:30", "4:30", false],
  ["by 25 Februaryish", "25 February", false],
])("%s has %s: %s", (text, wanted, isThere) => {
  expect(mentionsAny(text, [wanted])).toBe(isThere);
});

test.each(["hold\nNo.", "**Hold.** It is wrong.", "# Hold", "Verdict: hold", "Hold — it is wrong"])(
  "a plain answer that begins %j holds",
  (reply) => expect(seenAlone(reply, ["ship", "hold"]).choices).toEqual(["hold"]),
);

test("an interval needs six units to leave out zero, and is never sure of a tie", () => {
  const wins = (count) => pairedInterval(Array(count).fill(1), 1);
  expect(wins(5).low).toBeLessThan(0);
  expect(wins(6).low).toBeGreaterThan(0);
  // The exact binomial bound for none in ten is 0.308.
  expect(pairedInterval(Array(10).fill(0), 1).high).toBeCloseTo(0.308, 1);
  expect(wins(6)).toEqual(wins(6));
});

test("the shipped cases are ten errors, each with a clean twin", () => {
  const cases = readCases(SHIPPED_CASES);
  const planted = cases.filter(({ items }) => items.length > 0).map(({ id }) => id);
  expect(planted).toHaveLength(10);
  expect(cases.flatMap(({ twinOf }) => twinOf ?? [])).toEqual(planted);
});

const GOOD = { id: "a", question: "Is 12 right?", items: [{ what: "It is 13.", says: [13] }] };
function read(...lines) {
  const path = join(scratchFolder(), "cases.jsonl");
  const texts = lines.map((it) => (typeof it === "string" ? it : JSON.stringify(it)));
  writeFileSync(path, `\uFEFF${texts.join("\r\n\r\n")}\r\n`);
  return readCases(path);
}

test("a byte-order mark, CRLF and blank lines are fine", () => {
  expect(read(GOOD, { ...GOOD, id: 2 }).map(({ id }) => id)).toEqual(["a", "2"]);
});

test.each([
  ["{oops", "it is not JSON"],
  [GOOD, "an earlier case has the id a"],
  [{ ...GOOD, id: "b", twinOf: "c" }, "twinOf must be"],
  [{ ...GOOD, id: "b", contxt: "x" }, 'Unrecognized key: "contxt"'],
  [{ ...GOOD, id: "b", choices: ["ship", "hold"] }, "correct must be one of"],
  [{ ...GOOD, id: "b", context: "It is 13." }, "what item 1 says is in the case's own text"],
])("a bad line is named: %j", (line, problem) => {
  expect(() => read(GOOD, line)).toThrow(`cases.jsonl:3: ${problem}`);
});
