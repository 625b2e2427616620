// The exact commands. Each is the whole message.
import type { Intent, Vocabulary } from "./intent.ts";
import { liftOptions, readOptions } from "./option-phrases.ts";
import { withOptions } from "./options.ts";
import { COMMANDS, DICTATIONS, EXPORT_PHRASES, PLEASE, THANKS } from "./phrases.ts";
import {
  afterColon,
  afterComma,
  afterPattern,
  afterPhrase,
  isBlank,
  lookUpPhrase,
  type Span,
  typedWords,
} from "./span.ts";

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
  const command = lookUpPhrase(span, COMMANDS);
  return command && isFinished(command.rest) ? command.meaning : null;
}

function isFinished(rest: Span): boolean {
  return isBlank(afterPhrase(afterComma(rest), COURTESIES) ?? rest);
}

function readDictation(span: Span): Intent | null {
  const command = lookUpPhrase(span, DICTATIONS);
  const words = command && afterColon(command.rest);
  return words && !isBlank(words) ? command.meaning(typedWords(words)) : null;
}

/** Its options are read only so that they can be refused. */
function readRedo(span: Span, vocabulary: Vocabulary): Intent | null {
  const start = afterPhrase(span, REDO);
  if (!start) return null;
  const head = readOptions(start, vocabulary, (it) => isBlank(it) || afterColon(it) !== null);
  const words = isBlank(head.rest) ? head.rest : afterColon(head.rest);
  if (!words) return null;
  const { settings, rest } = liftOptions(words, vocabulary);
  const redo: Intent = { intent: "redo", fact: typedWords(rest) };
  return withOptions(redo, [...head.settings, ...settings], vocabulary);
}

function readForgetNote(span: Span): Intent | null {
  const start = afterPhrase(span, FORGET_NOTE);
  const rest = start && afterPattern(start, /^[\s*_#]*\d+/u);
  const which = rest && isFinished(rest) && /\d+/u.exec(start.plain)?.[0];
  return which ? { intent: "forget-note", which } : null;
}

/** An id is often copied with code marks around it, so it is read as typed. */
function readShow(span: Span): Intent | null {
  const rest = afterPhrase(span, SHOW);
  const id = rest && ID.exec(typedWords(rest))?.[1];
  return id ? { intent: "show", id: id.toLowerCase() } : null;
}

function readSearch(span: Span): Intent | null {
  const rest = afterPhrase(span, SEARCH);
  return rest && { intent: "search", question: typedWords(rest).replace(/[.!?]{1,9}$/u, "") };
}

function readExport(span: Span): Intent | null {
  let intent: Extract<Intent, { intent: "export" }> = { intent: "export", format: "html" };
  let rest = afterPhrase(span, EXPORT);
  while (rest && !isFinished(rest)) {
    const next = lookUpPhrase(afterComma(rest), EXPORT_PHRASES);
    intent = { ...intent, ...next?.meaning };
    rest = next?.rest ?? null;
  }
  return rest && intent;
}
