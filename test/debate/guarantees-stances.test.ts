import { expect, test } from "vitest";
import { applyEvent } from "../../src/engine/record/record.ts";
import { buildIndexRow } from "../../src/debate/verdict/counts.ts";
import { computeVerdict } from "../../src/debate/verdict/verdict.ts";
import { clip } from "../../src/text/text.ts";
import { cardView } from "../../src/report/card/card.ts";
import { councilPosts, currentView } from "../../src/messages/posts.ts";
import { councilJson, searchResultJson } from "../../src/exports/json.ts";
import { adrMarkdown } from "../../src/exports/adr.ts";
import { briefingPage } from "../../src/exports/briefing.ts";
import { folderFiles } from "../../src/exports/folder/folder.ts";
import { decisionForm } from "../../src/messages/forms/decision.ts";
import { deeperForm } from "../../src/messages/forms/deeper.ts";
import { stanceForm } from "../../src/messages/forms/stance.ts";
import { recordFile } from "../../src/report/full-record/chapters.ts";
import { summaryView } from "../../src/messages/summary.ts";
import { councilWording } from "../../src/report/wording.ts";
import { textOf } from "../support/council.ts";
import { forHostileCouncils, PAYLOADS, stepsIn } from "../support/hostile.ts";
import { PLATFORMS } from "../support/platforms.ts";

const isObjector = (index) => index % 3 === 2;

/** Up to 40 people, all of one name, who each change their mind once. Then someone decides. */
function withPeople(council) {
  const count = 1 + (council.charter.seed % 40);
  const stances = ["Was", "Now"].flatMap((when) =>
    Array.from({ length: count }, (_, index) => ({
      by: { id: `U${index}`, name: "Sam" },
      choice: `${when}${index}x ${PAYLOADS[index % PAYLOADS.length]}`,
      camp: null,
      reason: "<*_&>".repeat(index * 5),
      isUnseen: when === "Was" && index % 2 === 0,
      ...(isObjector(index) && { isObjection: true }),
      key: `${when}${index}`,
    })),
  );
  const decision = {
    by: { id: "D", name: "Ada" },
    kind: "other",
    choice: "Wait",
    reason: "",
    cites: [],
    revisitOn: null,
  };
  const events = [
    ...stances.map((stance) => ({ type: "stance", stance })),
    { type: "decided", decision },
  ];
  return {
    record: events.reduce((it, event) => applyEvent(it, event, 0), council),
    people: [...Array(count).keys()],
  };
}

test.for(Object.keys(PLATFORMS))(
  "15. a person's stance stays, and every seat speaks, on %s",
  async (name) => {
    const { fits } = PLATFORMS[name];
    await forHostileCouncils(
      ({ record: council }) => {
        const { record, people } = withPeople(council);
        const card = cardView(record, fits);
        expect(fits(card)).toBe(true);
        const text = textOf(card);
        const shown = [...text.matchAll(/Now(\d+)x/g)].map(([, index]) => Number(index));
        const order = [...people.filter(isObjector), ...people.filter((it) => !isObjector(it))];
        expect(shown).toEqual(order.slice(0, shown.length));
        expect(/More (objections|views) are in the full record/.test(text)).toBe(
          shown.length < people.length,
        );
        for (const { position } of computeVerdict(record).camps)
          expect(text).toContain(
            clip(councilWording(record).say(position.bottomLine), 120).replace(/…$/, ""),
          );
      },
      {},
      40,
    );
  },
);

test("15. the full record and every export have every stance", async () => {
  await forHostileCouncils(
    ({ record: council }) => {
      const { record, people } = withPeople(council);
      const synthesis = folderFiles(record).find(({ path }) => path === "synthesizer.md").text;
      const json = JSON.stringify(councilJson(record).stances);
      for (const text of [
        recordFile(record).content,
        adrMarkdown(record),
        briefingPage(record),
        synthesis,
        json,
      ])
        expect(new Set(text.match(/(Was|Now)\d+x/g)).size).toBe(2 * people.length);
    },
    {},
    8,
  );
});

test("no view of a sealed council has a word of a seat, the referee or a person", async () => {
  await forHostileCouncils(
    ({ record: council }) => {
      const { stances } = withPeople(council).record;
      const record = { ...council, stances, charter: { ...council.charter, sealMs: 1 } };
      const views = [
        currentView,
        summaryView,
        councilJson,
        searchResultJson,
        recordFile,
        adrMarkdown,
        folderFiles,
        decisionForm,
        deeperForm,
        stanceForm,
        buildIndexRow,
        (it) => councilPosts(it, () => true, 0, []),
      ];
      for (const view of views) {
        const text = JSON.stringify(view(record));
        expect(
          stepsIn(text).filter((step) => !["framing", "summary"].includes(step)),
          view.name,
        ).toEqual([]);
        expect(text, view.name).not.toMatch(/(Was|Now)\d+x/);
      }
    },
    {},
    40,
  );
});
