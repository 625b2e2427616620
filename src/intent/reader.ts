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
  const unhonoured = reply.unhonoured.map((it) => ownWords(it, input));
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
  const choiceId = offeredId(reply.choiceId, choices);
  const alsoCalled = labels(reply.alsoCalled);
  const confirm = !reply.sure || undefined;
  switch (intent) {
    case "convene":
      return { intent, ...newCouncil(reply, input), ...filled({ confirm }) };
    case "offer":
      return { intent, ...newCouncil(reply, input), ...filled({ alsoCalled }) };
    case "follow-up": {
      const question = reply.question && ownWords(reply.question, input);
      const disputeId = offeredId(reply.disputeId, disputes);
      return { intent, question, ...councilAsked(reply), ...filled({ disputeId }) };
    }
    case "search":
    case "revisit": {
      const question = label(reply.question) || wholeMessage(input);
      return { intent, question, ...filled({ alsoCalled }) };
    }
    case "ask": {
      const seatId = offeredId(reply.seatId, seats);
      return { intent, question: wholeMessage(input), ...filled({ seatId }) };
    }
    case "redo":
      return { intent, fact: reply.fact && ownWords(reply.fact, input), ...filled({ confirm }) };
    case "view": {
      const stance = filled({ choiceId, isObjection: reply.isObjection || undefined });
      return { intent, text: ownWords(reply.text, input), ...stance, confirm: true };
    }
    case "decide": {
      const choice = reply.choice && ownWords(reply.choice, input);
      const due = z.iso.date().safeParse(reply.due).data;
      return { intent, ...filled({ choice, choiceId, due }) };
    }
    case "show": {
      const id = findInMessage(reply.id, input)?.toLowerCase();
      return id ? { intent, id } : { intent: "search", question: wholeMessage(input) };
    }
    case "remember":
      return { intent, note: ownWords(reply.note, input), confirm: true };
    case "forget-note":
      return { intent, which: label(reply.which) || wholeMessage(input), confirm: true };
    case "export": {
      const format = EXPORT_FORMATS.find((it) => it === reply.format.toLowerCase()) ?? "html";
      return { intent, format, ...(!reply.context && { context: false }) };
    }
    default:
      return { intent };
  }
}

type NewCouncil = Omit<Extract<Intent, { intent: "convene" }>, "intent" | "confirm">;

function newCouncil(reply: ReaderReply, input: ReaderInput): NewCouncil {
  const question = reply.useThread && !reply.question ? "" : ownWords(reply.question, input);
  return { question, ...councilAsked(reply), ...(reply.useThread && { useThread: true }) };
}

function councilAsked(reply: ReaderReply): Pick<NewCouncil, "options" | "title" | "stakes"> {
  const stakes = STAKES.find((it) => it === reply.stakes.toLowerCase());
  return { options: {}, ...filled({ title: label(reply.title), stakes }) };
}

function settingsIn(reply: ReaderReply): Setting[] {
  const { rounds, flow, tier, panelSize, seats, verdict, referee } = reply;
  const settings = {
    rounds,
    flow,
    tier,
    panel: panelSize,
    seats: seats.join(","),
    verdict,
    referee,
    paste: reply.paste ? "yes" : "",
    sealed: reply.sealed ? "yes" : "",
    vendors: reply.vendors ? "yes" : "",
    // A model may write false for a field that does not apply, and 0 for a number.
    grounders: !reply.grounders && flow.toLowerCase() === "dual" ? "no" : "",
  };
  return Object.entries(settings).filter(([, value]) => value !== "" && value !== "0");
}

function offeredId(id: string, offered: { id: string }[]): string | undefined {
  return offered.find((it) => it.id.toLowerCase() === id.toLowerCase())?.id;
}

/** Words that pass for the person's must be theirs. Where they are not, the whole message stands. */
function ownWords(words: string, input: ReaderInput): string {
  return findInMessage(words, input) ?? wholeMessage(input);
}

function findInMessage(words: string, { text }: ReaderInput): string | undefined {
  return words !== "" && text.includes(words) ? words : undefined;
}

function wholeMessage({ text }: ReaderInput): string {
  return text.replace(/^\s*@council\b[\s,:]*|@council\s*$/giu, "").trim();
}

function label(words: string): string {
  return clip(oneLine(words), LABEL_CHARACTERS);
}

function labels(list: string[]): string[] {
  return [...new Set(list.map(label))].slice(0, MAX_LISTED);
}

/** An optional field is left out when it is empty. */
function filled<Fields extends Record<string, string | string[] | true | undefined>>(
  fields: Fields,
): { [Key in keyof Fields]?: NonNullable<Fields[Key]> } {
  const entries = Object.entries(fields).filter(([, it]) => it === true || it?.length);
  return Object.fromEntries(entries) as ReturnType<typeof filled<Fields>>;
}
