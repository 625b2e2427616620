import { expect, test } from "vitest";
import { councilLanguage } from "../../../src/debate/language.ts";
import { councilJson } from "../../../src/exports/json.ts";
import { chooseLanguage } from "../../../src/service/convene/language.ts";
import { upgradeEvent } from "../../../src/store/upgrade.ts";
import { addCatalogue } from "../../../src/words/catalogues.ts";
import { inLanguage, inWords, t } from "../../../src/words/words.ts";
import { convene, Failed, opening, run, scripted } from "../../support/council.ts";

const GERMAN = "Sollen wir die Bäckerei verlegen, oder ist es besser, wenn wir hier bleiben?";
const JAPANESE = "パン屋を移転するべきでしょうか、それともここに残るべきでしょうか。";
const UNCLEAR = "Redis vs SQS?";
const thread = [{ kind: "message", text: JAPANESE }];
const french = (isLanguageSet) => convene({ language: "fr", isLanguageSet });

test.each([
  ["the flag", { setLanguage: "es", language: "pt" }, "ko", french(true), "es", true],
  ["the channel", { language: "pt" }, "ko", french(true), "ko", true],
  ["what was set for its parent", { language: "pt" }, null, french(true), "fr", true],
  ["the reader", { language: "pt" }, null, french(false), "pt", false],
  ["the question", {}, null, french(false), "de", false],
  ["the thread", { question: UNCLEAR }, null, french(false), "ja", false],
  ["the parent", { question: UNCLEAR, sources: [] }, null, french(false), "fr", false],
  ["nothing yet", { question: UNCLEAR, sources: [] }, null, undefined, undefined, false],
])("a council's language comes from %s", (_from, asked, channel, parent, language, isSet) => {
  const request = { question: GERMAN, sources: thread, ...asked };
  expect(chooseLanguage(request, channel, parent)).toEqual({ language, isLanguageSet: isSet });
});

test("first answers settle a language in doubt, but an earlier release's council stays English", () => {
  const answered = (charter) =>
    run(convene({ rounds: 1, verdict: "none", ...charter }), ({ step }) =>
      opening(step.seat.id, { answer: GERMAN }),
    );
  expect(councilLanguage(convene({ isLanguageSet: false }))).toBe("en");
  expect(councilLanguage(answered({ isLanguageSet: false }))).toBe("de");
  expect(councilLanguage(answered({}))).toBe("en");
});

test.each(["parallel", "guided", "dual"])(
  "a %s council stores the same prompts and turns in whatever language it is run",
  (flow) => {
    // Whatever goes through the catalogue is marked, whether or not en.json has it yet.
    addCatalogue("eo", new Proxy({}, { get: (_all, key) => `ĉ${String(key)}` }));
    expect(inLanguage("eo", () => t("Stop"))).toBe("ĉStop");
    const sources = [{ kind: "page", name: "plan.pdf", part: "2", link: null, text: "Rent." }];
    const script = scripted({ "r2-skeptic": new Failed("blank") });
    const stored = () => {
      const record = run(convene({ flow, sources, ...(flow === "dual" && { size: 2 }) }), script);
      return [record, councilJson(record)];
    };
    expect(inLanguage("eo", stored)).toEqual(stored());
  },
);

test("the sentences that earlier releases stored are shown as they were", () => {
  const said = "it's {not} a #key";
  const { charter } = convene({
    remarks: [said],
    warnings: [said],
    unread: [{ name: "a.pdf", cause: "unavailable", detail: said }],
  });
  const phrases = [
    ...charter.remarks,
    ...charter.warnings,
    charter.unread[0].detail,
    upgradeEvent({ type: "turn", turn: { kind: "failed", cause: said } }).turn.cause,
    upgradeEvent({ type: "post", post: { state: "refused", problem: said } }).post.problem,
    upgradeEvent({ type: "backlog", backlog: { problem: said } }).backlog.problem,
  ];
  expect(phrases.map(inWords)).toEqual(Array(6).fill(said));
});
