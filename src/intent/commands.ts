// The exact commands. Each is the whole message.
import type { Intent, Vocabulary } from "./intent.ts";
import { liftOptions, readOptions } from "./option-phrases.ts";
import { withOptions } from "./options.ts";
import { COMMANDS, DICTATIONS, EXPORT_PHRASES, PLEASE, THANKS } from "./phrases.ts";
import type { Span } from "./span.ts";

const COURTESIES = [...PLEASE, ...THANKS];
const REDO = ["redo"];
const FORGET_NOTE = ["forget note"];
const SHOW = ["show"];
const SEARCH = ["search", "search for"];
const EXPORT = ["export"];
/** An id has no vowels. One of the wrong length is let through, to be told that it is unknown. */
const ID = /^[\W_]*([\db-df-hj-np-tv-z]{6,14})[\W_]*$/iu;

export function readCommand(span: Span, vocabulary: Vocabulary): Intent | null {
  return (
    readBareCommand(span) ??
    readDictation(span) ??
    readRedo(span, vocabulary) ??
    readForgetNote(span) ??
    readShow(span) ??
    readSearch(span) ??
    readExport(span)
  );
}

export function readBareCommand(span: Span): Intent | null {
  const command = span.lookUp(COMMANDS);
  return command && isFinished(command.rest) ? command.meaning : null;
}

function isFinished(rest: Span): boolean {
  return (rest.skipComma().after(COURTESIES) ?? rest).isBlank();
}

function readDictation(span: Span): Intent | null {
  const command = span.lookUp(DICTATIONS);
  const words = command && command.rest.afterColon();
  return words && !words.isBlank() ? command.meaning(words.typedWords()) : null;
}

function readRedo(span: Span, vocabulary: Vocabulary): Intent | null {
  const start = span.after(REDO);
  if (!start) return null;
  const head = readOptions(start, vocabulary, (it) => it.isBlank() || it.afterColon() !== null);
  const words = head.rest.isBlank() ? head.rest : head.rest.afterColon();
  if (!words) return null;
  const { settings, rest } = liftOptions(words, vocabulary);
  const redo: Intent = { intent: "redo", fact: rest.typedWords() };
  return withOptions(redo, [...head.settings, ...settings], vocabulary);
}

function readForgetNote(span: Span): Intent | null {
  const start = span.after(FORGET_NOTE);
  const rest = start && start.afterPattern(/^[\s*_#]*\d+/u);
  const which = rest && isFinished(rest) && /\d+/u.exec(start.plain)?.[0];
  return which ? { intent: "forget-note", which } : null;
}

/** An id is often copied with code marks around it, so it is read as typed. */
function readShow(span: Span): Intent | null {
  const rest = span.after(SHOW);
  const id = rest && ID.exec(rest.typedWords())?.[1];
  return id ? { intent: "show", id: id.toLowerCase() } : null;
}

function readSearch(span: Span): Intent | null {
  const rest = span.after(SEARCH);
  // "Search or browse?" is a question for a council.
  if (rest?.after(["or", "vs"])) return null;
  return rest && { intent: "search", question: rest.typedWords().replace(/[.!?]{1,9}$/u, "") };
}

function readExport(span: Span): Intent | null {
  let intent: Extract<Intent, { intent: "export" }> = { intent: "export", format: "html" };
  let rest = span.after(EXPORT);
  while (rest && !isFinished(rest)) {
    const next = rest.skipComma().lookUp(EXPORT_PHRASES);
    intent = { ...intent, ...next?.meaning };
    rest = next?.rest ?? null;
  }
  return rest && intent;
}
