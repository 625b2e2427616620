import { expect, test } from "vitest";
import { recordChapters } from "../../src/report/full-record/chapters.ts";
import { recordPage } from "../../src/report/full-record/pages.ts";
import { convene, opening, run, sample, scripted, textOf } from "../support/council.ts";
import { forHostileCouncils } from "../support/hostile.ts";
import { PLATFORMS } from "../support/platforms.ts";

function pagesOf(record, chapter, fits) {
  const pages = [recordPage(record, chapter, fits)];
  while (pages.at(-1).buttons[0].label === "Next page") {
    pages.push(recordPage(record, `${chapter}.${pages.length}`, fits));
  }
  return pages;
}

function charactersOf(sections) {
  const texts = sections.flatMap(({ lines }) =>
    lines.flatMap((line) => (line.spans ?? [line]).map(({ text }) => text)),
  );
  return texts.join("").replaceAll(/\s/g, "");
}

function expectWhole(record, fits) {
  for (const { id, sections } of recordChapters(record).filter((it) => it.sections.length > 0)) {
    const pages = pagesOf(record, id, fits);
    expect(pages.every(fits)).toBe(true);
    expect(charactersOf(pages.flatMap((page) => page.sections))).toBe(charactersOf(sections));
  }
}

test.for(Object.keys(PLATFORMS))(
  "the full record's pages fit %s and lose no word",
  async (name) => {
    const { fits } = PLATFORMS[name];
    expectWhole(sample("first-release/licence"), fits);
    const answer = `${"**Bold** and plain. ".repeat(60)}${"word ".repeat(2_000)}`;
    expectWhole(run(convene(), scripted({ "r1-skeptic": opening("skeptic", { answer }) })), fits);
    const context = `${"<&>".repeat(1_500)}\n${"🙂".repeat(3_000)}\n${"A long thread. ".repeat(500)}`;
    await forHostileCouncils(({ record }) => expectWhole(record, fits), { context, size: 3 }, 3);
  },
);

test("the exports are behind one button, and keep the actions that older pages carry", () => {
  const record = sample("offer");
  const actionsOn = (page) => recordPage(record, page, () => true).buttons.map((it) => it.action);
  expect(actionsOn("").filter((it) => /export|download/.test(it))).toEqual(["record:c1:exports"]);
  expect(actionsOn("exports")).toEqual([
    "export:c1:html",
    "export:c1:html-no-context",
    "export:c1:html-whole",
    "export:c1:adr",
    "export:c1:adr-whole",
    "download:c1",
    "export:c1:folder",
    "record:c1",
  ]);
});

test.for(["points.99", "nowhere", "seat7.0"])("page %s, which does not exist, says so", (page) => {
  expect(textOf(recordPage(sample("first-release/queue"), page, () => true))).toBe("Nothing here.");
});
