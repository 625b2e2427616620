import { jsonrepair } from "jsonrepair";
import { lexer, type Token, type Tokens } from "marked";
import { oneLine, sentencesOf } from "../../text/text.ts";

const THINK = "(?:think|thinking|thought|reasoning)";
const FROM_OPENING_TAG = new RegExp(String.raw`<${THINK}>[\s\S]*?(?:</${THINK}>|$)`, "gi");
const UP_TO_CLOSING_TAG = new RegExp(String.raw`^[\s\S]*</${THINK}>`, "i");
/** Repair takes time that grows faster than the text. This is five times the longest usual reply. */
const REPAIRED_CHARACTERS = 24_000;
const FENCES_TRIED = 20;
const REFUSAL_CHARACTERS = 400;
const REFUSAL =
  /^(?:(?:I['’]m |I am )?sorry|I apologi[sz]e|unfortunately)?[,.]? ?(?:but )?I(?: can['’]?t| cannot| won['’]t| will not|(?:['’]m| am) (?:unable|not able) to) (?:help|assist|comply|answer|provide|do that)\b/i;

/** A reply without its reasoning, even where only one of the two tags came. */
export function withoutReasoning(raw: string): string {
  // In a reply that is all JSON, such a tag is something that the seat is talking about.
  if (parseJson(raw) !== undefined) return raw.trim();
  return raw.replace(FROM_OPENING_TAG, "").replace(UP_TO_CLOSING_TAG, "").trim();
}

/** A model that declines in a line or two of prose, where its vendor reported no refusal. */
export function isDeclined(reply: string): boolean {
  return reply.length < REFUSAL_CHARACTERS && REFUSAL.test(reply);
}

/** The JSON values that a reply may be meant as, the likeliest first. */
export function* jsonIn(reply: string): Generator {
  yield parseJson(reply);
  const fenced = reply
    .split("```")
    .flatMap((part) => /^(?:json)?\s*(\{.*\})$/is.exec(part.trimEnd())?.[1] ?? []);
  const braced = reply.slice(reply.indexOf("{"), reply.lastIndexOf("}") + 1);
  let repairable = REPAIRED_CHARACTERS;
  for (const text of [...fenced.slice(0, FENCES_TRIED), braced]) {
    repairable -= text.length;
    yield parseJson(text) ?? (repairable >= 0 ? parseJson(text, jsonrepair) : undefined);
  }
}

/** The sentences of a Markdown reply, without its headings, tables and code. */
export function sentencesIn(reply: string): string[] {
  return lexer(reply).flatMap(paragraphsOf).map(oneLine).flatMap(sentencesOf);
}

function paragraphsOf(token: Token): string[] {
  if (token.type === "paragraph" || token.type === "text") return [plainTextOf(token)];
  if (token.type === "heading") return [];
  return childrenOf(token).flatMap(paragraphsOf);
}

function plainTextOf(token: Token): string {
  const children = childrenOf(token);
  if (children.length > 0) return children.map(plainTextOf).join("");
  return "text" in token ? String(token.text) : " ";
}

function childrenOf(token: Token): Token[] {
  if (isList(token)) return token.items;
  return "tokens" in token ? (token.tokens ?? []) : [];
}

function isList(token: Token): token is Tokens.List {
  return token.type === "list";
}

function parseJson(text: string, repair?: (text: string) => string): unknown {
  try {
    return JSON.parse(repair ? repair(text) : text);
  } catch {
    return undefined;
  }
}
