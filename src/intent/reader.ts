// Checks the reader's reply. A model may say anything, so only what code can vouch for is kept.
import { z } from "zod";
import { firstMatch, withoutReasoning } from "../engine/raw-reply.ts";
import { clip, oneLine } from "../text/text.ts";
import { EXPORT_FORMATS, type Intent, STAKES } from "./intent.ts";
import { type Setting, withOptions } from "./options.ts";
import {
  READABLE_INTENTS,
  type ReadableIntent,
  READER_SCHEMA,
  type ReaderInput,
  type ReaderReply,
} from "./reader-prompt.ts";

export { READER_SCHEMA, type ReaderInput, readerPrompt } from "./reader-prompt.ts";

export interface Reading {
  intent: Intent;
  sure: boolean;
  /** The next likeliest intents, when the reader is not sure. */
  others: Intent[];
  language: string | null;
  /** The person's own words for options that Council has not got. */
  unhonoured: string[];
}

const MAX_OTHERS = 2;
const MAX_LISTED = 5;
const LABEL_CHARACTERS = 80;
const LANGUAGE_TAG = /^[a-z]{2,3}(?:-[a-z\d]{2,8}){0,2}$/iu;
const TAKES_OPTIONS: ReadableIntent[] = ["convene", "offer", "follow-up", "redo"];

/** Null for a reply that names no intent. */
export function checkReading(raw: string, input: ReaderInput): Reading | null {
  const reply = firstMatch(withoutReasoning(raw), READER_SCHEMA, (it) => it.intent);
  if (!reply) return null;
  const checked = (name: ReadableIntent): Intent => {
    const settings = TAKES_OPTIONS.includes(name) ? settingsIn(reply) : [];
    return withOptions(intentOf(name, reply, input), settings, input.vocabulary);
  };
  const others = [...new Set(reply.sure ? [] : reply.others)]
    .flatMap((other) => READABLE_INTENTS.find((it) => it === other.toLowerCase()) ?? [])
    .filter((name) => name !== reply.intent);
  const unhonoured = reply.unhonoured.map((it) => ownWords(it, input.text));
  return {
    intent: checked(reply.intent),
    sure: reply.sure,
    others: others.slice(0, MAX_OTHERS).map(checked),
    language: LANGUAGE_TAG.test(reply.language) ? reply.language : null,
    unhonoured: TAKES_OPTIONS.includes(reply.intent) ? labels(unhonoured) : [],
  };
}

function intentOf(intent: ReadableIntent, reply: ReaderReply, input: ReaderInput): Intent {
  const { seats = [], choices = [], disputes = [] } = input.council ?? {};
  const own = (words: string): string => ownWords(words, input.text);
  const whole = own("");
  const choiceId = offeredId(reply.choiceId, choices);
  const alsoCalled = reply.alsoCalled.length > 0 ? labels(reply.alsoCalled) : undefined;
  const confirm = !reply.sure || undefined;
  const useThread = reply.useThread || undefined;
  const asked = {
    question: !reply.question && (useThread || intent === "follow-up") ? "" : own(reply.question),
    options: {},
    title: label(reply.title) || undefined,
    stakes: STAKES.find((it) => it === reply.stakes.toLowerCase()),
  };
  switch (intent) {
    case "convene":
      return { intent, ...asked, useThread, confirm };
    case "offer":
      return { intent, ...asked, useThread, alsoCalled };
    case "follow-up":
      return { intent, ...asked, disputeId: offeredId(reply.disputeId, disputes) };
    case "search":
    case "revisit":
      return { intent, question: label(reply.question) || whole, alsoCalled };
    case "ask":
      return { intent, question: whole, seatId: offeredId(reply.seatId, seats) };
    case "redo":
      return { intent, fact: reply.fact && own(reply.fact), confirm };
    case "view": {
      const isObjection = reply.isObjection || undefined;
      return { intent, text: own(reply.text), choiceId, isObjection, confirm: true };
    }
    case "decide": {
      const due = z.iso.date().safeParse(reply.due).data;
      return { intent, choice: reply.choice ? own(reply.choice) : undefined, choiceId, due };
    }
    case "show":
      if (own(reply.id) === reply.id) return { intent, id: reply.id.toLowerCase() };
      return { intent: "search", question: whole };
    case "remember":
      return { intent, note: own(reply.note), confirm: true };
    case "forget-note":
      return { intent, which: label(reply.which) || whole, confirm: true };
    case "export": {
      const format = EXPORT_FORMATS.find((it) => it === reply.format.toLowerCase()) ?? "html";
      return { intent, format, ...(!reply.context && { context: false }) };
    }
    default:
      return { intent };
  }
}

function settingsIn(reply: ReaderReply): Setting[] {
  const { rounds, flow, tier, panelSize: panel, seats, verdict, referee, research } = reply;
  const worded = { rounds, flow, tier, panel, seats: seats.join(","), verdict, referee, research };
  const flags = (["paste", "sealed", "vendors"] as const).filter((key) => reply[key]);
  // A model may write false for a field that does not apply, and 0 for a number.
  const grounders = !reply.grounders && flow.toLowerCase() === "dual" ? "no" : "";
  const stated = Object.entries({ ...worded, grounders }).filter(([, it]) => it && it !== "0");
  return [...stated, ...flags.map((key): Setting => [key, "yes"])];
}

function offeredId(id: string, offered: { id: string }[]): string | undefined {
  return offered.find((it) => it.id.toLowerCase() === id.toLowerCase())?.id;
}

/** Words that pass for the person's must be theirs. Where they are not, the whole message stands. */
function ownWords(words: string, text: string): string {
  if (words !== "" && text.includes(words)) return words;
  return text.replace(/^\s*@council\b[\s,:]*|@council\s*$/giu, "").trim();
}

function label(words: string): string {
  return clip(oneLine(words), LABEL_CHARACTERS);
}

function labels(list: string[]): string[] {
  return [...new Set(list.map(label))].slice(0, MAX_LISTED);
}
