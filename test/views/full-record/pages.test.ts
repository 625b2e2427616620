import { expect, test } from "vitest";
import { chaptersOf } from "../../../src/views/full-record/chapters.ts";
import { recordPage } from "../../../src/views/full-record/pages.ts";
import { sample, textOf } from "../../support/council.ts";
import { forHostileCouncils } from "../../support/hostile.ts";
import { PLATFORMS } from "../../support/platforms.ts";

function pagesOf(record, chapter, fits) {
  const pages = [recordPage(record, chapter, fits)];
  while (pages.at(-1).buttons[0].label === "Next page") {
    pages.push(recordPage(record, `${chapter}.${pages.length}`, fits));
  }
  return pages;
}

function charactersOf(sections) {
  const texts = sections.flatMap(({ lines }) => lines.map(({ text }) => text));
  return texts.join("").replaceAll(/\s/g, "");
}

function expectWhole(record, fits) {
  for (const { id, sections } of chaptersOf(record).filter((it) => it.sections.length > 0)) {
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
    const context = `${"<&>".repeat(1_500)}\n${"🙂".repeat(3_000)}\n${"A long thread. ".repeat(500)}`;
    await forHostileCouncils(({ record }) => expectWhole(record, fits), { context, size: 3 }, 3);
  },
);

test.for(["points.99", "nowhere", "seat7.0"])("page %s, which does not exist, says so", (page) => {
  expect(textOf(recordPage(sample("first-release/queue"), page, () => true))).toBe("Nothing here.");
});
