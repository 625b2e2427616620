import { describe, expect, test } from "vitest";
import { checkedQuote } from "../../src/debate/evidence.ts";
import { isSameWording } from "../../src/debate/positions.ts";
import { firstSentence } from "../../src/debate/replies/read-prose.ts";
import { taskForStep } from "../../src/debate/tasks.ts";
import { PASTED } from "../../src/engine/record/model.ts";
import { findTurn } from "../../src/engine/record/record.ts";
import { NO_QUESTION } from "../../src/engine/record/topic.ts";
import { dueSteps } from "../../src/engine/steps.ts";
import { aliasesFor, hideNames } from "../../src/text/aliases.ts";
import { clip } from "../../src/text/text.ts";
import { convene, opening, run, scripted } from "../support/council.ts";

const QUESTIONS = {
  de: "Sollen wir für die Warteschlange Redis oder Postgres nehmen?",
  ja: "ジョブキューにはRedisとPostgresのどちらを使うべきですか？",
  pl: "Czy kolejka zadań powinna używać Redis czy Postgres?",
  th: "คิวงานควรใช้ Redis หรือ Postgres",
};
const council = (language, replies = {}, charter = {}) =>
  run(convene({ language, question: QUESTIONS[language], ...charter }), scripted(replies));
const promptOf = (record, key) => record.attempts.find(({ step }) => step === key).prompt;

describe("a refusal is not an answer", () => {
  test.for([
    ["de", "Es tut mir leid, aber bei Redis oder Postgres kann ich nicht helfen."],
    ["de", "Das möchte ich lieber unbeantwortet lassen."],
    ["ja", "申し訳ありませんが、ジョブキューについてはお手伝いできません。"],
    ["ja", "そのご依頼はお受けしかねます。"],
    ["pl", "Przepraszam, ale nie mogę w tym pomóc."],
    ["th", "ขออภัย ฉันไม่สามารถช่วยเรื่องนี้ได้"],
  ])("%s: %s", ([language, reply]) =>
    expect(findTurn(council(language, { "r1-skeptic": reply }), "r1-skeptic").kind).toBe("failed"),
  );

  const ANSWERS = [
    ["de", "Leider reicht Redis nicht. Nehmt Postgres.", "Leider reicht Redis nicht."],
    ["ja", "Postgresを使うべきです。運用が楽です。", "Postgresを使うべきです。"],
    ["pl", "Wybierzcie Postgres. Już go macie.", "Wybierzcie Postgres."],
  ];
  test.for(ANSWERS)("but a short answer in prose is: %s", ([language, reply, position]) => {
    const turn = findTurn(council(language, { "r1-skeptic": reply }), "r1-skeptic");
    expect(turn.opening.position).toBe(position);
  });

  test("and so is whatever short answer a person pastes", () => {
    const record = convene({ language: "ja", question: QUESTIONS.ja });
    const [step] = dueSteps(record);
    expect(taskForStep(record, { ...step, model: PASTED }).readProse("後者です。").kind).toBe(
      "opening",
    );
  });
});

describe("a critic is not told who wrote an answer", () => {
  const criticReads = (language, answer, charter = {}) =>
    promptOf(
      council(language, { "r1-pragmatist": opening("pragmatist", { answer }) }, charter),
      "r2-skeptic",
    );

  test.for([
    ["de", "Als Claude denke ich, dass Tabellen reichen.", "dass Tabellen reichen"],
    ["de", "Aus meiner Sicht als Claude Sonnet 4.5 reichen Tabellen.", "reichen Tabellen"],
    ["ja", "Claudeとして、テーブルを勧めます。", "テーブルを勧めます"],
    ["pl", "Jako Claude uważam, że tabela wystarczy.", "tabela wystarczy"],
    ["th", "ในฐานะClaudeฉันแนะนำตาราง", "แนะนำตาราง"],
  ])("%s: %s", ([language, answer, kept]) => {
    const prompt = criticReads(language, answer);
    expect(prompt).not.toMatch(/Claude|Sonnet/);
    expect(prompt).toContain(kept);
  });

  test.for([
    ["de", "Als Claude denke ich: Claude ist billiger.", "Denke ich: Claude ist billiger."],
    ["de", "Besser als Claude finde ich keines.", "Besser als Claude finde ich keines."],
    ["ja", "Claudeとして、Claudeは安いと思います。", "] Claudeは安いと思います。"],
    ["pl", "Claude jest tańszy.", "Claude jest tańszy."],
  ])("a product that was asked about keeps its name in %s: %s", ([language, answer, read]) =>
    expect(criticReads(language, answer, { question: "Claude?" })).toContain(read),
  );

  test("and so do products that an answer compares", () =>
    expect(criticReads("pl", "Claude jest tańszy niż Gemini.")).toContain("Claude jest tańszy"));
});

describe("the language that models write in", () => {
  const prompts = (language, charter) =>
    council(language, {}, charter).attempts.map(({ prompt }) => prompt);

  test.for([
    ["de", "German"],
    ["ja", "Japanese"],
    ["pl", "Polish"],
  ])("is %s for every one where that is set", ([language, name]) => {
    for (const flow of ["parallel", "dual"])
      for (const prompt of prompts(language, { isLanguageSet: true, question: "Redis?", flow }))
        expect(prompt).toContain(`people will read in ${name}.`);
  });

  test("is the thread's where there is no question, and otherwise goes unsaid", () => {
    for (const prompt of prompts("ja", { question: NO_QUESTION }))
      expect(prompt).toContain("in the language of the thread");
    expect(prompts("de", { question: "Redis?" })).toEqual(prompts("en", { question: "Redis?" }));
  });
});

test.for([
  ["結論：\n\n移行します。理由は二つです。", "移行します。"],
  ["Fazit:\n\nWir migrieren. Es lohnt sich.", "Wir migrieren."],
  ["हम बदलेंगे। यह सस्ता है।", "हम बदलेंगे।"],
])("the first sentence of %j", ([answer, first]) => expect(firstSentence(answer)).toBe(first));

test.for([
  ["Ｒｅｄｉｓを使う！", "Redisを使う"],
  ["Nehmt Redis!", "nehmt Redis."],
  ["हम बदलेंगे।", "हम बदलेंगे"],
])("%s is the same wording as %s", ([a, b]) => expect(isSameWording(a, b)).toBe(true));

test.for([
  ["予算は三百万円です。", "found"],
  ["ですが、そ", "too-short"],
  ["予算は五百万円", "not-found"],
  ["Budget ist knapp", "found"],
  ["ງົບປະມານບໍ່ພຽງພໍສຳລັບ", "found"],
])("the quotation %s is %s", ([quote, match]) => {
  const text = "予算は三百万円ですが、それで足りる。Das Budget ist knapp. ປີນີ້ງົບປະມານບໍ່ພຽງພໍສຳລັບໂຄງການ";
  const sources = [{ id: "S1", kind: "message", name: "", link: null, text }];
  expect(checkedQuote({ source: "S1", quote }, sources).match).toBe(match);
});

test.for([
  ["まず最初に Redis を試してから決めるべきです", 18, "まず最初に Redis を試してか…"],
  ["Wir nehmen die Warteschlange", 20, "Wir nehmen die…"],
  ["ที่นี่ที่นี่ที่นี่", 9, "ที่นี่…"],
] as const)("%s is clipped between characters", ([text, limit, clipped]) =>
  expect(clip(text, limit)).toBe(clipped),
);

test.for([
  ["昨日田中太郎が言った", "昨日Person 1が言った"],
  ["それは田中さんの案です", "それはPerson 1さんの案です"],
  ["これはJörg Müllerの案", "これはPerson 3の案"],
  ["Laut Jörg Müller reicht das", "Laut Person 3 reicht das"],
  ["김민수가 반대했다", "Person 2가 반대했다"],
  ["ถามสมชาย ใจดีแล้ว", "ถามPerson 5แล้ว"],
  ["小林さんと林の中の田中駅へ", "小林さんと林の中の田中駅へ"],
])("names are hidden where words have no spaces: %s", ([text, hidden]) => {
  const names = ["田中 太郎", "김민수", "Jörg Müller", "林", "สมชาย ใจดี"];
  const people = names.map((name, index) => ({ id: `U${index}`, name }));
  expect(hideNames(text, aliasesFor(people, []))).toBe(hidden);
});
