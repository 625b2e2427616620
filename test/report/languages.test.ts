import { expect, test } from "vitest";
import { computeVerdict } from "../../src/debate/verdict/verdict.ts";
import { cardView } from "../../src/report/card/card.ts";
import { addCatalogue } from "../../src/words/catalogues.ts";
import { inLanguage } from "../../src/words/words.ts";
import { convene, opening, run, scripted, SEATS, textOf } from "../support/council.ts";

addCatalogue("ja", {
  "{who} wrote this.": "{who}が書きました。",
  "{who} {count, plural, one {says} other {say}}: {bottomLine}":
    "{who}{count, plural, other {の意見}}：{bottomLine}",
  "{who} answered, and none checked another.": "{who}が回答しました。",
  "Not compared: {options}": "比較なし：{options}",
  "{one}, or {other}": "{one}または{other}",
  "“{text}”": "「{text}」",
  "{count, plural, one {# call} other {# calls}}": "{count, plural, other {呼び出し#回}}",
  "Full record": "全記録",
});

const BOTTOM_LINES = ["今すぐ移行する", "現状を維持する", "来年まで待つ"];

function played(bottomLine = (index) => BOTTOM_LINES[index]) {
  const replies = SEATS.map((seat, index) => [
    `r1-${seat}`,
    opening(seat, { bottomLine: bottomLine(index), answer: "理由は費用です。" }),
  ]);
  return run(convene({ rounds: 1, verdict: "none" }), scripted(Object.fromEntries(replies)));
}

test("a card that was shown in English is then worded in another language, and back", () => {
  const record = played();
  const english = cardView(record);
  const verdict = JSON.stringify(computeVerdict(record));
  expect(english.title).toBe(
    "Not compared: “今すぐ移行する”, or “現状を維持する”, or “来年まで待つ”",
  );

  const japanese = inLanguage("ja", () => cardView(record));
  expect(japanese.title).toBe(
    "比較なし：「今すぐ移行する」または「現状を維持する」または「来年まで待つ」",
  );
  for (const words of [
    "の意見：現状を維持する",
    "が書きました。",
    "が回答しました。",
    "呼び出し3回",
  ])
    expect(textOf(japanese)).toContain(words);
  expect(textOf(japanese)).not.toMatch(/wrote this|says|answered|calls/);
  expect(japanese.buttons.at(-1)).toEqual({ ...english.buttons.at(-1), label: "全記録" });

  expect(cardView(record)).toEqual(english);
  expect(inLanguage("ja", () => JSON.stringify(computeVerdict({ ...record })))).toBe(verdict);
});

test("a long bottom line without spaces is cut by its characters", () => {
  const { title } = cardView(played(() => "移行する".repeat(40)));
  expect(title).toBe(`${"移行する".repeat(40).slice(0, 119)}…`);
});
