import { expect, test } from "vitest";
import { fitsDiscord } from "../../adapters/discord/render.ts";
import { fitsSlack } from "../../adapters/slack/render.ts";
import { TRACK_COUNTS } from "../../src/debate/verdict/track-record.ts";
import { statsView } from "../../src/messages/stats.ts";
import { trackRecordChart, trackRecordSections } from "../../src/messages/track-record.ts";
import { textOf } from "../support/council.ts";

const counts = (model, each, more = {}) => ({
  ...Object.fromEntries(TRACK_COUNTS.map((name) => [name, each])),
  model,
  ...more,
});

test("a handful gets no percentage and no bar, and the order is not a ranking", () => {
  const all = [
    counts("a", 0, { councils: 9, shown: 1, compared: 9, asked: 9, failed: 1, ms: 24_000 }),
    counts("b", 0, { councils: 10, shown: 7, compared: 10, usd: 1.5 }),
  ];
  expect(textOf({ sections: trackRecordSections(all, 2) })).toContain(
    [
      "a: 9 councils · answer shown: 1 of 9 · replies failed: 1 of 9 · 3 s per reply · $0.00",
      "b: 10 councils · answer shown: 7 of 10 (70%) · $1.50",
    ].join("\n"),
  );
  expect(textOf({ sections: trackRecordChart(all, 10) })).toContain(
    "Whose answer was shown\na: 1 of 9\n███████░░░ b: 7 of 10 (70%)\n\nFrom the latest 10 councils",
  );
});

test.for([fitsSlack, fitsDiscord])("200 models fit, and the rest are counted", (fits) => {
  const trackRecords = Array.from({ length: 200 }, (_, at) =>
    counts(`model-${at}-${"x".repeat(200)}`, 1_000 + at, { failed: 12 }),
  );
  const tally = (name) => ({ name, councils: 9, calls: 9, tokens: 9, usd: 9, unpricedCalls: 9 });
  const stats = {
    total: tally("all"),
    byFlow: [tally("parallel")],
    byModel: trackRecords.map((_, at) => tally(`openrouter/maker/model-${at}`)),
    byChannel: [],
    courses: {},
    lean: { followed: 0, departed: 0 },
    results: {},
    trackRecords,
  };
  const chart = { title: "Council", sections: trackRecordChart(trackRecords, 100), buttons: [] };
  for (const view of [statsView(stats, "Stats", fits), chart]) {
    const shown = new Set(textOf(view).match(/model-\d+-x/g));
    expect(fits(view)).toBe(true);
    expect(shown).toContain("model-199-x");
    expect(textOf(view)).toContain(`no room for ${200 - shown.size} more models`);
  }
  expect(textOf(statsView(stats, "Stats")).match(/model-\d+-x/g)).toHaveLength(200);
});
