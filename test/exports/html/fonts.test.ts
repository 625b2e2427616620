import { expect, test } from "vitest";
import { useBrowser } from "./browser.ts";
import { contract } from "./records.ts";

const open = useBrowser();

test.for([
  ["ja", "CJK JP", "normal"],
  ["zh", "CJK SC", "normal"],
  ["zh-TW", "CJK TC", "normal"],
  ["ko", "CJK KR", "keep-all"],
])(
  "an answer in %s has that language's fonts and line breaks",
  async ([language, font, wordBreak]) => {
    const { page } = await open(contract({ language }));
    const style = await page
      .locator(".answer")
      .first()
      .evaluate((answer) => {
        const { fontFamily, lineBreak, wordBreak: breaks } = getComputedStyle(answer);
        return { fontFamily, lineBreak, breaks };
      });
    expect(style).toEqual({
      fontFamily: expect.stringContaining(font),
      lineBreak: "strict",
      breaks: wordBreak,
    });
  },
);
