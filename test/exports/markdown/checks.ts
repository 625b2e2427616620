import { marked } from "marked";
import { expect } from "vitest";
import { positionText } from "../../../src/debate/positions.ts";
import { contextText, numbered } from "../../../src/engine/record/source.ts";
import { computeVerdict } from "../../../src/debate/verdict/verdict.ts";
import { oneLine, printable } from "../../../src/text/text.ts";
import { adrMarkdown } from "../../../src/exports/adr.ts";
import { folderFiles } from "../../../src/exports/folder/folder.ts";
import { recordFile } from "../../../src/report/full-record/chapters.ts";
import { violationsOf } from "./validator.ts";

const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#39;": "'" };
const OUR_TAGS = /^(h[1-5]|p|ul|ol|li|hr|strong|blockquote|code|pre|table|thead|tbody|tr|th|td)$/;

export function filesOf(record) {
  return Object.fromEntries(folderFiles(record).map(({ path, text }) => [path, text]));
}

export function summaryOf(files) {
  return JSON.parse(/^```json\n(.*?)```/ms.exec(files["synthesizer.md"])[1]);
}

/** What a reader sees in each block quotation. */
export function quotationsIn(markdown) {
  const html = marked.parse(markdown, { async: false });
  return [...html.matchAll(/<blockquote>(.*?)<\/blockquote>/gs)].map(([, inner]) =>
    inner
      .replace(/<[^>]*>/g, "")
      .replace(/&(amp|lt|gt|quot|#39);/g, (it) => ENTITIES[it])
      .trim(),
  );
}

/** Links, images, emphasis and raw HTML: anything that only outside text could have put there. */
export function foreignTags(markdown) {
  const html = marked.parse(markdown, { async: false });
  return [...html.matchAll(/<\/?([^\s>]+)/g)]
    .map(([, tag]) => tag)
    .filter((tag) => !OUR_TAGS.test(tag));
}

function stringsIn(value, key = null) {
  if (typeof value === "string") return key ? [] : [value];
  return Object.entries(value ?? {}).flatMap(([name, it]) =>
    stringsIn(it, name === key ? null : key),
  );
}

/** Checks all that holds of every export, and returns the folder and how many quotations it had. */
export function checkExports(record) {
  const files = filesOf(record);
  expect(violationsOf(files)).toEqual([]);
  const { question, sources, seats } = record.charter;
  const stored = stringsIn(record.turns);
  // A position joins two texts, each of which must be exactly as a seat wrote it.
  const positions = computeVerdict(record)
    .positions.filter(
      ({ bottomLine, plan }) => stored.includes(bottomLine) && stored.includes(plan),
    )
    .map(positionText);
  const turns = [...stored, ...positions];
  const given = [
    question,
    contextText(numbered(sources)),
    ...record.endedPauses.map(({ fact }) => fact),
    ...seats.map(({ lens }) => lens?.text ?? ""),
  ].map(printable);
  let quotations = 0;
  // These two draw an answer with its formatting, which the folder quotes as it was written.
  for (const text of [adrMarkdown(record), recordFile(record).content])
    expect(foreignTags(text).filter((tag) => tag !== "em" && tag !== "del")).toEqual([]);
  for (const { text, isOutline } of computeVerdict(record).answers)
    if (text && !isOutline) expect(quotationsIn(files["discussion.md"])).toContain(text);
  for (const [path, text] of Object.entries(files)) {
    expect(path).toMatch(/^((agents|prompts)\/)?[a-z0-9][a-z0-9.-]*$/);
    if (!path.endsWith(".md")) continue;
    expect(foreignTags(text), path).toEqual([]);
    const sources = /^(context|agents)/.test(path) ? [...turns, ...given] : turns;
    const raw = text.replace(/^> ?/gm, "");
    const strays = quotationsIn(text).filter((words) => {
      quotations++;
      return !raw.includes(words) || !sources.some((it) => it.includes(words));
    });
    expect(strays, path).toEqual([]);
  }
  const summary = summaryOf(files);
  expect(stringsIn(summary).filter((it) => /[\r\n]/.test(it))).toEqual([]);
  expect(
    stringsIn(summary, "quote").filter(
      (words) => words && !turns.some((it) => oneLine(it).includes(words)),
    ),
  ).toEqual([]);
  return { files, quotations };
}
