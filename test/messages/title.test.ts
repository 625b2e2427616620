import { expect, test } from "vitest";
import { followUpContext } from "../../src/debate/follow-up.ts";
import { NO_QUESTION } from "../../src/engine/record/topic.ts";
import { councilTitle } from "../../src/debate/verdict/title.ts";
import { cardView } from "../../src/report/card/card.ts";
import { councilJson } from "../../src/exports/json.ts";
import { adrMarkdown } from "../../src/exports/adr.ts";
import { folderFiles } from "../../src/exports/folder/folder.ts";
import { recordFile } from "../../src/report/full-record/chapters.ts";
import { revisitView } from "../../src/messages/revisit.ts";
import { searchView } from "../../src/messages/search.ts";
import { statusView } from "../../src/messages/status.ts";
import { replyTo, SAID } from "../fakes/panel/replies.ts";
import { convene, run } from "../support/council.ts";

const THREAD =
  "Nobody is on call.\n\nThread so far:\nPerson 1: hi all\nPerson 2: Jobs pile up\n  at night.\nPerson 1: Again?";
const STORY =
  "Our jobs have grown a good deal since the spring, and the nightly run now ends after the office opens. Two customers have complained about late invoices this month";
const answered = (charter, options) =>
  run(convene(charter), ({ call }) => replyTo(call.prompt), options);

test.for([
  ["Redis or Postgres?", "Redis or Postgres?"],
  [`${STORY}. Should we move to Redis? Thoughts?`, "Should we move to Redis?"],
  [
    `Should we move to Redis? ${STORY}. Or is it too late?`,
    "Should we move to Redis? Or is it too late?",
  ],
  [`${STORY}. Sollen wir zu Redis wechseln? Danke.`, "Sollen wir zu Redis wechseln?"],
  [
    `${"夜間の処理が遅れています。".repeat(14)}Redisに移行すべきですか？`,
    "Redisに移行すべきですか？",
  ],
])("a question is titled by the part that asks: %#", ([question, title]) => {
  expect(councilTitle(convene({ question }))).toBe(title);
});

test.for([NO_QUESTION, "thoughts?", "Should we do this?"])(
  "“%s” gives way to the thread's first words, then to the referee's title",
  (question) => {
    expect(councilTitle(convene({ question, context: THREAD }))).toBe("Jobs pile up at night.");
    expect(councilTitle(answered({ question, context: THREAD }))).toBe(SAID.title);
  },
);

test.for(["Thoughts?", "We must decide whether to move."])(
  "a long text that ends in “%s” gets the referee's title",
  (ending) => expect(councilTitle(answered({ question: `${STORY}. ${ending}` }))).toBe(SAID.title),
);

test("the reader's title comes before any other", () => {
  const record = answered({ question: "Was meint ihr dazu?" });
  const charter = { ...record.charter, title: "Nächtliche Jobs" };
  expect(councilTitle({ ...record, charter })).toBe("Nächtliche Jobs");
});

test.for([
  { flow: "parallel" },
  { flow: "guided" },
  { verdict: "none" },
  { question: "Poll less?", context: `This narrows an earlier question: ${NO_QUESTION}` },
])("nobody sees the stand-in for a missing question: %j", (charter) => {
  const shown = [];
  const record = answered(
    { question: NO_QUESTION, context: THREAD, ...charter },
    { watch: (it) => shown.push(statusView(it)) },
  );
  shown.push(
    cardView(record),
    searchView([record], () => true),
    revisitView(record, 0),
    recordFile(record),
    adrMarkdown(record),
    followUpContext(record).sources.at(-1).text,
    // Prompts are kept exactly as sent, and the briefing has tests of its own.
    folderFiles(record).filter(({ path }) => !/^prompts|^transcripts|\.html$/.test(path)),
  );
  expect(shown.flat().filter((it) => JSON.stringify(it).includes("the matter that"))).toEqual([]);
  expect(councilJson(record)).toMatchObject({
    question: record.charter.question,
    title: councilTitle(record),
  });
});
