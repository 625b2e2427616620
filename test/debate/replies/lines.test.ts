import * as fc from "fast-check";
import { expect, test } from "vitest";
import { splitAnswer } from "../../../src/debate/lines.ts";
import { readProseOpening } from "../../../src/debate/replies/read-prose.ts";
import { answersView } from "../../../src/messages/all-answers.ts";
import { convene, opening, run, scripted } from "../../support/council.ts";
import { SEED } from "../../support/seed.ts";

const WORD = "word";
const MARKS = [
  ..."- |* |+ |1. |42.|7) |> |>|# |###|```\n|\n```|~~~\n|---|===|**|_|`|~~|\\|[ ] |[x] |[|]|(|)|![".split(
    "|",
  ),
  ...'[a]: |"|<div>|</div>|<!--|-->|<pre>|<|&amp;|: |    |  |\t|\r\n|\r|\u00a0|\u2028'.split("|"),
  "|",
  "\n|-|-|\n",
];
const pieces = fc.oneof(
  fc.constant(WORD),
  fc.constantFrom("\n", "\n", "\n\n", " "),
  fc.constantFrom(...MARKS),
);
/** Each word is numbered, so that one which is lost, repeated or moved shows. */
const markdowns = fc
  .array(pieces, { maxLength: 60, size: "max" })
  .map((all) => all.map((it, index) => (it === WORD ? `w${index}x w${index}y` : it)).join(""));
const wordsIn = (text) => text.match(/w\d+[xy]/g) ?? [];

function shownText(answer, bottomLine = "Go") {
  const replies = {
    "r1-pragmatist": opening("pragmatist", { answer: `Go.\n\n${answer}`, bottomLine }),
  };
  const record = run(convene({ size: 2, rounds: 1, verdict: "none" }), scripted(replies));
  return answersView(record, "pragmatist")
    .sections.flatMap(({ isAnswer, lines }) => (isAnswer ? lines.map(({ text }) => text) : []))
    .join("\n");
}

test("every word of an answer is in exactly one line, in order", async () => {
  const property = fc.property(markdowns, (markdown) => {
    const { lines } = splitAnswer(markdown);
    expect(lines.flatMap(({ text }) => wordsIn(text))).toEqual(wordsIn(markdown));
  });
  await fc.assert(property, { seed: SEED, numRuns: 3_000 });
});

test("formatting loses no word either, whatever else the answer holds", async () => {
  const property = fc.property(markdowns, fc.string({ unit: "binary" }), (markdown, junk) => {
    expect(wordsIn(shownText(`${markdown} ${junk}`, null))).toEqual(wordsIn(markdown));
  });
  await fc.assert(property, { seed: SEED, numRuns: 300 });
});

test.for([...MARKS, "-\t", "1.\t", "> - ", "*a ", "[a](", "<a ", "a@", "- a\n  "])(
  "%j, thousands of times over, is still an answer",
  (mark) => {
    const answer = `w1x w1y\n\n${mark.repeat(3_000)}w2x w2y`;
    expect(() => readProseOpening(answer)).not.toThrow();
    expect(wordsIn(shownText(answer))).toEqual(["w1x", "w1y", "w2x", "w2y"]);
  },
);

test.for(["[S1]: w1x\n\n[S1]: w2x", "``` w1x w2x\n```"])(
  "the words that Markdown would hide in %j are kept",
  (answer) => expect(wordsIn(shownText(answer))).toEqual(["w1x", "w2x"]),
);

test("each kind of block is a line, and a table is code", () => {
  const answer =
    "# Plan\n\nDo **this**:\n\n3. One\n   - Inner\n4. Two\n\n> Said\n\n```js\nf()\n```\n\na|b\n-|-\n1|2";
  expect(splitAnswer(answer).lines).toEqual([
    { kind: "heading", text: "Plan" },
    { kind: "paragraph", text: "Do **this**:" },
    { kind: "item", text: "One", number: 3 },
    { kind: "item", text: "Inner", depth: 1 },
    { kind: "item", text: "Two", number: 4 },
    { kind: "quote", text: "Said" },
    { kind: "code", text: "f()" },
    { kind: "code", text: "a|b\n-|-\n1|2" },
  ]);
});
