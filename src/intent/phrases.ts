// Every phrase that the grammar knows. Any other wording is for the reader.
import { FLOWS } from "../engine/flows.ts";
import { TIERS } from "../engine/record/options.ts";
import type { Intent } from "./intent.ts";
import type { Setting } from "./options.ts";
import type { PhraseTable } from "./span.ts";

export interface Trigger {
  language?: string;
  /** Its subject follows at once, with no link. */
  isLinked?: true;
  /** It can also open a remark: "second opinion from the panel on the bids is due". */
  isNoun?: true;
  /** It asks for the vendors' own views. In an office it may mean suppliers. */
  isOfVendors?: true;
  useThread?: true;
}

/** Options may stand between these two: "convene a heavy council". */
export const CONVENE_A = ["convene", "convene a", "convene an", "convene the", "convene another"];
export const COUNCIL = ["council", "new council"];

export const TRIGGERS: PhraseTable<Trigger> = [
  [["have the models debate"], { isLinked: true }],
  [["get a second opinion from the panel"], {}],
  [["second opinion from the panel"], { isNoun: true }],
  [["multi-vendor review", "multivendor review"], { isOfVendors: true }],
  [["multi-vendor review of", "multivendor review of"], { isOfVendors: true, isLinked: true }],
  [["what do the other vendors think"], { isOfVendors: true, useThread: true }],
  [["評議会を開いて", "評議会を開いてください", "評議会を招集して"], { language: "ja" }],
  [["評議会を招集してください", "カウンシルを開いて", "カウンシルを招集して"], { language: "ja" }],
  [["berufe einen Rat ein", "beruf einen Rat ein", "einen Rat einberufen"], { language: "de" }],
  [["convoca un consejo", "convoque un consejo", "convocar un consejo"], { language: "es" }],
  [["convoque un conseil", "convoquez un conseil", "convoquer un conseil"], { language: "fr" }],
  [["réunis un conseil", "réunissez un conseil", "réunir un conseil"], { language: "fr" }],
  [["convoque um conselho", "convoca um conselho", "convocar um conselho"], { language: "pt" }],
  [["召集评议会", "请召集评议会", "召开评议会", "请召开评议会", "召開評議會"], { language: "zh" }],
  [["평의회 소집", "평의회 소집해줘", "평의회를 소집해줘", "평의회를 열어줘"], { language: "ko" }],
  [["평의회를 소집해 줘", "평의회를 소집해 주세요", "평의회를 열어 주세요"], { language: "ko" }],
];

export const GO_DEEPER = ["go deeper", "dig deeper"];
export const FOLLOW_UP = ["follow up", "followup"];

export const PLEASE = ["please", "pls", "bitte", "por favor", "s'il te plaît", "s'il vous plaît"];
export const THANKS = ["thanks", "thank you", "thx"];
export const GREETINGS = [...PLEASE, "hey", "hi", "ok", "okay", "so", "now"];
/** People also say these to one another. */
export const SUGGESTIONS = ["let's", "can we", "could we", "can you", "could you"];

/** Each leads from a trigger to its subject. */
export const LINKS = [
  ["on", "about", "for", "into", "regarding", "on the disputed point about"],
  ["zu", "über", "sobre", "sur"],
].flat();
/** Each stands for the thread. */
export const POINTERS = [
  ["this", "that", "it", "the above", "this thread", "the thread", "the disputed point"],
  ["dazu", "esto", "ça", "ceci", "isso", "isto"],
].flat();

/** Each is a whole message. */
export const COMMANDS: PhraseTable<Intent> = [
  [["help"], { intent: "help" }],
  [["stop", "cancel", "abort"], { intent: "cancel" }],
  [["tl;dr", "tldr", "summary"], { intent: "summary" }],
  [["redo"], { intent: "redo", fact: "" }],
  [["invert", "invert that", "invert this", "argue the opposite"], { intent: "invert" }],
  [["my view"], { intent: "view", text: "" }],
  [["decide", "record decision"], { intent: "decide" }],
  [["unseal", "reveal", "open it"], { intent: "unseal" }],
  [["open", "pending", "what's still open"], { intent: "pending" }],
  [["decisions"], { intent: "decisions" }],
  [["revisit"], { intent: "revisit", question: "" }],
  [["notes"], { intent: "notes" }],
  [["stats"], { intent: "stats" }],
  [["usage", "spend"], { intent: "usage" }],
  [["refresh"], { intent: "refresh" }],
  [THANKS, { intent: "none" }],
];

/** Each takes a colon, and then the person's words. */
export const DICTATIONS: PhraseTable<(words: string) => Intent> = [
  [["my view"], (text) => ({ intent: "view", text })],
  [["object"], (text) => ({ intent: "view", text, isObjection: true })],
  [["decide"], (choice) => ({ intent: "decide", choice })],
  [["ask"], (question) => ({ intent: "ask", question })],
  [["remember"], (note) => ({ intent: "remember", note })],
  [["forget note"], (which) => ({ intent: "forget-note", which })],
  [["revisit"], (question) => ({ intent: "revisit", question })],
];

/** These may follow "export", in any order. */
export const EXPORT_PHRASES: PhraseTable<Partial<Extract<Intent, { intent: "export" }>>> = [
  [["as", "as a", "as an", "the", "this", "it"], {}],
  [["briefing", "html"], { format: "html" }],
  [["adr"], { format: "adr" }],
  [["zip", "folder"], { format: "folder" }],
  [["without the thread", "without context", "no thread", "-no-context"], { context: false }],
];

export const OPTION_PHRASES: PhraseTable<Setting[]> = [
  ...FLOWS.map((it) => option([`${it} mode`, `${it} flow`, `flow: ${it}`], "flow", it)),
  option(["run it sequentially"], "flow", "sequential"),
  option(["guided", "step by step with me"], "flow", "guided"),
  option(["without grounders"], "grounders", "no"),
  ...TIERS.map((it) => option([it, `${it} tier`, `tier: ${it}`], "tier", it)),
  ...TIERS.map((it) => option([`${it} referee`], "referee", it)),
  option(["bring in every vendor"], "panel", "all"),
  option(["plain seats", "no lenses"], "vendors", "yes"),
  option(["no recommendation", "just the map"], "verdict", "map"),
  option(["no synthesis", "no verdict"], "verdict", "none"),
  option(["paste-in", "I'll paste the replies"], "paste", "yes"),
  option(["ask the team first", "sealed"], "sealed", "yes"),
  option(["look it up", "look things up"], "research", "yes"),
  option(["don't search", "do not search", "don't look it up"], "research", "no"),
  // A courtesy stands where an option does, and is as little a part of the question.
  [[...PLEASE, ...THANKS], []],
];

/** "Use just two vendors" is one of `BEFORE_COUNT`, a number, and one of `COUNTED`. */
export const BEFORE_COUNT = ["with", "use", "use just", "just"];
export const NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
export const COUNTED: PhraseTable<string> = [
  [["round", "rounds"], "rounds"],
  [["seat", "seats", "models", "vendors"], "panel"],
];

function option(phrases: string[], key: string, value: string): [string[], Setting[]] {
  return [phrases, [[key, value]]];
}
