import { expect, test } from "vitest";
import { taskForStep } from "../../src/debate/tasks.ts";
import { questionStep } from "../../src/engine/later-work.ts";
import { lensName } from "../../src/engine/record/charter.ts";
import { conveneForm } from "../../src/messages/forms/convene.ts";
import { assignForm, decisionForm } from "../../src/messages/forms/decision.ts";
import { reviewForm } from "../../src/messages/forms/review.ts";
import { deeperForm } from "../../src/messages/forms/deeper.ts";
import { factForm } from "../../src/messages/forms/pauses.ts";
import { stanceForm } from "../../src/messages/forms/stance.ts";
import { statusView } from "../../src/messages/status.ts";
import { addCatalogue } from "../../src/words/catalogues.ts";
import { inLanguage } from "../../src/words/words.ts";
import { ASKER, convene, run, scripted, textOf } from "../support/council.ts";

// A language that puts every sentence in brackets, to show which words went through the catalogue.
addCatalogue("eo", new Proxy({}, { get: (_, key) => `⟦${String(key)}⟧` }));
const translated = (work) => inLanguage("eo", work);

test("one record's phases and seats are named in each reader's language", () => {
  const record = convene();
  const status = () => textOf(statusView(record));
  expect(translated(status)).toContain("⟦Blind round⟧ 0/3");
  expect(translated(status)).toContain("⟦Skeptic⟧");
  expect(status()).toContain("Blind round 0/3");
  expect(status()).not.toContain("⟦");
});

test("a team's own lens keeps its name", () => {
  expect(translated(() => lensName("Treasurer"))).toBe("Treasurer");
});

test("a prompt is the same in every language", () => {
  const record = run(convene(), scripted());
  const question = {
    kind: "question",
    key: "ask:1",
    by: ASKER,
    text: "Why?",
    mentions: [],
    seat: null,
  };
  const prompt = () => taskForStep(record, questionStep(record, question, 1)).prompt();
  expect(translated(prompt)).toBe(prompt());
});

test("every title, label and hint of a form is translated", () => {
  const record = run(convene(), scripted());
  const menu = { panels: [], defaults: {}, lenses: [], models: [] };
  const frame = { action: "", hasContext: true, isDirect: false, maxFields: Infinity };
  const [first, second, ...others] = translated(() => [
    conveneForm(menu, { ...frame, values: {} }),
    conveneForm(menu, { ...frame, values: { more: "yes" } }),
    decisionForm(record),
    assignForm(record, {}),
    reviewForm(record, "0"),
    deeperForm(record),
    stanceForm(record),
    factForm(record, "r1"),
  ]);
  const words = [first, second, ...others].flatMap(({ title, submit, fields }) => [
    title,
    submit,
    ...fields.flatMap(({ label, hint }) => [label, hint]),
  ]);
  const options = [...first.fields, ...second.fields]
    .flatMap((field) => field.options ?? [])
    .flatMap(({ label, detail }) => [label, detail]);
  expect([...words, ...options].filter((text) => text && !text.startsWith("⟦"))).toEqual([]);
});
