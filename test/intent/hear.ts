import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { loadConfig } from "../../src/config/config.ts";
import { parse } from "../../src/intent/parse.ts";
import { reportOf } from "../../src/intent/report.ts";
import { seatVocabulary } from "../../src/chat/context.ts";

const vocabulary = seatVocabulary(loadConfig({}, import.meta.dirname));
const SCORED = ["flow", "rounds", "tier", "panelSize", "seats", "synthesis", "useThread"];
const PAID = ["convene", "follow-up", "invert", "redo"];

export function hear(text: string, inCouncilThread = false) {
  return parse({ text, addressed: text.includes("@council"), inCouncilThread }, vocabulary);
}

/** Parses a file of labelled messages. A line is right only if its intent, question and every option are. */
export function score(path: string) {
  const lines = readFileSync(path, "utf8").trim().split("\n");
  const results = lines.map((line) => {
    const { expect: label, ...utterance } = JSON.parse(line);
    const parsed = reportOf(parse(utterance, vocabulary));
    const kind = (intent: unknown) => (utterance.addressed && intent === "none" ? "help" : intent);
    const asSet = (value: unknown) => (Array.isArray(value) ? new Set(value) : value);
    const isRight =
      kind(parsed.intent) === kind(label.intent) &&
      String(parsed.question).includes(label.questionIncludes ?? "") &&
      (label.intent !== "redo" || parsed.confirm === label.confirm) &&
      SCORED.every((key) => isDeepStrictEqual(asSet(parsed[key]), asSet(label[key])));
    const isUnasked =
      PAID.includes(String(parsed.intent)) &&
      !parsed.confirm &&
      (label.confirm || !PAID.includes(label.intent));
    return { ...utterance, label, parsed, isRight, isUnasked };
  });
  return {
    total: results.length,
    misses: results.filter((it) => !it.isRight),
    unasked: results.filter((it) => it.isUnasked),
  };
}
