import { expect, test } from "vitest";
import { sourceSentences } from "../../scripts/source-sentences.ts";
import { argumentNames } from "../../src/words/catalogues.ts";
import { inEnglish, inWords, ownEnglish, plainly, t } from "../../src/words/words.ts";

const TECHNICAL =
  /yaml|\.env|[A-Z]_[A-Z]|\b[a-z]+[A-Z][a-z]|\b(access|budget|links)\.[a-z]| --\w|: (true|false)/;
/** Parts of “To allow that, an admin can … in council.yaml”, which is left out whole. */
const REMEDY = /^(set|list|turn off) /;

test("no sentence gives a channel a setting, a variable or a flag", () => {
  const said = [...sourceSentences().keys]
    .filter((key) => !REMEDY.test(key))
    .map((key) => {
      const valueOf = (name) => ({ variable: "SOME_KEY", setting: "budget.perDayUsd" })[name] ?? 2;
      const values = Object.fromEntries([...argumentNames(key)].map((it) => [it, valueOf(it)]));
      return { whole: t(key, values), plain: plainly(true, () => t(key, values)) };
    });
  expect(said.filter(({ whole }) => TECHNICAL.test(whole)).length).toBeGreaterThan(30);
  expect(said.map(({ plain }) => plain).filter((it) => TECHNICAL.test(it))).toEqual([]);
});

test("what people wrote is left alone, and JSON and logs keep the fix", () => {
  const stored = ownEnglish("Ada's {proxy} refused the key. Check MYKEY.");
  plainly(true, () => {
    expect(t("You wrote: {question}", { question: "Edit council.yaml?" })).toContain(
      "council.yaml",
    );
    expect(inWords(stored)).toBe("Ada's {proxy} refused the key. An admin can fix that.");
    expect(inEnglish(() => inWords(stored))).toBe("Ada's {proxy} refused the key. Check MYKEY.");
  });
});
