import { jsonrepair } from "jsonrepair";
import type { z } from "zod";
import { lengthInLetters } from "../text/scripts.ts";
import { clip, printable } from "../text/text.ts";
import { LONG_TEXT_CHARACTERS } from "./record/turn.ts";

// Finds the answer in what a model wrote, whatever the model was asked.

const THINK = "(?:think|thinking|thought|reasoning)";
const FROM_OPENING_TAG = new RegExp(String.raw`<${THINK}>[\s\S]*?(?:</${THINK}>|$)`, "gi");
const UP_TO_CLOSING_TAG = new RegExp(String.raw`^[\s\S]*</${THINK}>`, "i");
const UP_TO_FIRST_CLOSING_TAG = new RegExp(String.raw`^[\s\S]*?</${THINK}>`, "i");
const LEADING_REASONING = new RegExp(String.raw`^\s*<${THINK}>[\s\S]*?</${THINK}>`, "i");
const ANY_TAG = new RegExp(`</?${THINK}>`, "i");
/** Repair takes time that grows faster than the text. This is five times the longest usual reply. */
const REPAIRED_CHARACTERS = 24_000;
const FENCES_TRIED = 20;
const BRIEF_LETTERS = 400;
/** How models decline in the shipped languages. It is the first sentence that must say so. */
const REFUSALS = [
  /^(?:(?:I['’]m |I am )?sorry|I apologi[sz]e|unfortunately)?[,.]? ?(?:but )?I(?: can['’]?t| cannot| won['’]t| will not|(?:['’]m| am) (?:unable|not able) to) (?:help|assist|comply|answer|provide|do that)\b/i,
  /^(?:(?:es )?tut mir leid|entschuldigung|leider|dabei|ich kann)[^.]* (?:nicht|keine)[^.]* (?:helfen|weiterhelfen|behilflich|beantworten)/i,
  /^(?:lo siento,? (?:pero )?)?no puedo (?:ayudar|responder|proporcionar)/i,
  /^(?:(?:je suis )?désolée?,? (?:mais )?)?je ne peux pas (?:vous |t['’])?(?:aider|répondre|fournir)/i,
  /^(?:(?:desculpe|sinto muito|lamento),? (?:mas )?)?(?:eu )?não posso (?:ajudar|responder|fornecer)/i,
  /^[^。]*(?:お手伝い|お答え|ご?回答|ご協力|お応え)(?:すること)?[はが]?(?:できません|できかねます|いたしかねます)(?!が)/,
  /^(?:很?抱歉|对不起|對不起)[，,]? ?但?我(?:无法|無法|不能)(?:帮|幫|协助|協助|回答|提供)/,
  /^[^.]*(?:도와 ?드릴|답변해? ?드릴|답변할) 수 없/,
];

/** A reply without its reasoning, even where only one of the two tags came. */
export function withoutReasoning(raw: string): string {
  // Inside a reply's JSON, such a tag is something that the seat is talking about.
  const json = [raw, raw.replace(UP_TO_FIRST_CLOSING_TAG, "")].find(hasTagsOnlyInJson);
  if (json !== undefined) return json.trim();
  return raw.replace(FROM_OPENING_TAG, "").replace(UP_TO_CLOSING_TAG, "").trim();
}

function hasTagsOnlyInJson(reply: string): boolean {
  const braced = bracedPart(reply);
  return parseJson(braced) !== undefined && !ANY_TAG.test(reply.replace(braced, ""));
}

function bracedPart(reply: string): string {
  return reply.slice(reply.indexOf("{"), reply.lastIndexOf("}") + 1);
}

/** A model that declines in a line or two of prose, where its vendor reported no refusal. */
export function isDeclined(reply: string): boolean {
  return isBriefProse(reply) && REFUSALS.some((refusal) => refusal.test(reply));
}

export function isBriefProse(reply: string): boolean {
  return lengthInLetters(reply) < BRIEF_LETTERS && !reply.includes("{");
}

/** JSON of the wrong shape is not prose. */
export function isProse(reply: string): boolean {
  return (
    /\p{L}/u.test(reply) &&
    !/^(```\w*\s*)?(\{|\[\s*[{"[]|(null|true|false)$)/.test(reply) &&
    !isDeclined(reply)
  );
}

/** A reply in prose, as the long text of a turn. */
export function clipProse(reply: string): string {
  return clip(printable(reply), LONG_TEXT_CHARACTERS);
}

/** The schemas fill in what is missing, so `essential` tells a reply from any other object. */
export function firstMatch<T>(
  reply: string,
  schema: z.ZodType<T>,
  essential: (parsed: T) => string,
): T | null {
  for (const value of jsonIn(reply)) {
    const { data } = schema.safeParse(value);
    if (data && essential(data)) return data;
  }
  return null;
}

/** The JSON values that a reply may be meant as, the likeliest first. */
function* jsonIn(reply: string): Generator {
  yield parseJson(reply);
  const fenced = reply
    .split("```")
    .flatMap((part) => /^(?:json)?\s*(\{.*\})$/is.exec(part.trimEnd())?.[1] ?? []);
  let repairable = REPAIRED_CHARACTERS;
  for (const text of [...fenced.slice(0, FENCES_TRIED), bracedPart(reply)]) {
    repairable -= text.length;
    yield parseJson(text) ?? (repairable >= 0 ? parseJson(text, repairWhole) : undefined);
  }
}

/**
 * The object of a reply that can be read in only one way: valid as it stands, with no key twice,
 * and with nothing around it but a code fence and marked reasoning.
 */
export function soleObjectIn(raw: string): Record<string, unknown> | null {
  const reply = raw.replace(LEADING_REASONING, "").trim();
  const json = /^```(?:json)?(.*)```$/is.exec(reply)?.[1] ?? reply;
  const value = parseJson(json);
  if (!value || typeof value !== "object" || Array.isArray(value)) return null;
  return countKeys(json) === countKeys(JSON.stringify(value)) ? { ...value } : null;
}

function countKeys(json: string): number {
  return (json.match(/"[^"\\]*(?:\\.[^"\\]*)*"\s*:?/g) ?? []).filter((it) => it.endsWith(":"))
    .length;
}

/** JSON that lacks a closing brace was cut off. Closing it would lose the rest of an answer, or a dispute, unseen. */
function repairWhole(text: string): string {
  const repaired = jsonrepair(text);
  return repaired.split("}").length > text.split("}").length ? "" : repaired;
}

function parseJson(text: string, repair?: (text: string) => string): unknown {
  try {
    return JSON.parse(repair ? repair(text) : text);
  } catch {
    return undefined;
  }
}
