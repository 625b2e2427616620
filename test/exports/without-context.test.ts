import { describe, expect, test } from "vitest";
import { exportedFile } from "../../src/chat/replies.ts";
import { NO_QUESTION } from "../../src/engine/record/topic.ts";
import { exportFile } from "../../src/service/actions/export.ts";
import { convene, helperReply, opening, run, scripted } from "../support/council.ts";

// "Secret" marks what only the whole thread may show, and "Private" what only its absence must hide.
const upshot = { question: "Secret first words", camps: [] };
const FLOWS = {
  parallel: {},
  sequential: { flow: "sequential" },
  guided: { flow: "guided" },
  dual: { flow: "dual", size: 4 },
  debate: { flow: "debate", rounds: 3 },
  summarised: { summaryWords: 100 },
  "follow-up": { parent: { id: "c0", link: null, relation: "follow-up" } },
  inversion: { parent: { id: "c0", link: null, relation: "inversion", upshot } },
  redo: { parent: { id: "c0", link: null, relation: "redo", upshot, correction: "Secret fix" } },
};
const source = (kind, name, text, more = {}) => ({ kind, name, text, link: null, ...more });
const EVIDENCE = [
  { source: "S1", quote: "the Private quoted words" },
  { source: "S1", quote: "some Private misquoted words" },
];

function council(question, charter) {
  const record = convene({
    question,
    aliases: [
      { label: "Person 1", name: "Ada" },
      { label: "Person 2", name: "Private Pat" },
      { label: "Person 3", name: "Secret Sam" },
    ],
    sources: [
      source("message", "Person 2", "Secret before, the Private quoted words, Secret after", {
        link: "https://chat.example/Private",
      }),
      source("message", "Person 3", "Secret pay"),
      source("forward", "Secret app", "Secret alert"),
      source("sheet", "Private.xlsx", "Secret | cell", { part: "Secret sheet" }),
      source("link", "Private.example", "Secret page", { link: "https://a.example/Secret" }),
      ...["note", "background", "fact", "summary"].map((kind) => source(kind, "", "Secret text")),
    ],
    unread: [{ name: "Private.pdf", cause: "locked", detail: "Private detail" }],
    remarks: ["Private remark"],
    precedent: { id: "c9", question: "Secret", choice: "Secret", reason: "Secret", link: null },
    ...charter,
  });
  const script = (turn) => {
    if (turn.step.kind === "summary") return helperReply("Secret gist");
    if (turn.step.kind !== "opening") return scripted()(turn);
    return opening(turn.step.seat.id, { answer: "It holds [S1].", evidence: EVIDENCE });
  };
  return run(record, script, { facts: new Proxy({}, { get: () => "Secret fact" }) });
}

describe.each(Object.keys(FLOWS))("%s", (flow) => {
  test.each(["Should we promote Person 1?", "thoughts?", NO_QUESTION])("%s", (question) => {
    for (const verdict of ["lean", "none"]) {
      const record = council(question, { ...FLOWS[flow], verdict });
      for (const format of ["html", "adr"]) {
        const whole = exportedFile(record, `${format}-whole`).content;
        expect(whole).toContain("Secret pay");

        const quoted = exportedFile(record, format).content;
        expect(quoted).not.toContain("Secret");
        expect(quoted).toContain("Private misquoted words");
        expect(quoted).toMatch(/Not read: Private.pdf/);

        const bare = exportFile(record, format, "none").content;
        expect(bare).not.toMatch(/Secret|Private/);
        expect(bare.includes("Ada")).toBe(question.includes("Person 1"));
        expect(bare).toContain("Not read: 1 item");
        expect(bare).toContain("Not found in");
        expect(bare).not.toMatch(/no source|any source/);
      }
    }
  });
});

test("the button of an older page still leaves the thread out", () => {
  const record = council("thoughts?", {});
  expect(exportedFile(record, "html-no-context")).toEqual(exportFile(record, "html", "none"));
  expect(exportedFile(record, "html").content).toContain("<mark>the Private quoted words</mark>");
});
