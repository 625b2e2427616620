// Requests for a council:  trigger [options] [link] [pointer] [options] [colon] subject
import type { Vocabulary } from "./intent.ts";
import { liftOptions, readOptions, type Stated } from "./option-phrases.ts";
import type { Setting } from "./options.ts";
import { CONVENE_A, COUNCIL, LINKS, POINTERS, type Trigger, TRIGGERS } from "./phrases.ts";
import {
  afterColon,
  afterComma,
  afterPhrase,
  isBlank,
  lookUpPhrase,
  type Span,
  typedWords,
} from "./span.ts";

export interface Subject {
  question: string;
  settings: Setting[];
  useThread: boolean;
  /**
   * How it is joined to the trigger. `exact`: by a colon, or there are no more words. `clear`: by
   * a link or a pause. `doubtful`: "on this tomorrow", "? no thanks". `none`: "a council meeting".
   */
  joint: "exact" | "clear" | "doubtful" | "none";
}

export function readTrigger(span: Span, vocabulary: Vocabulary): (Trigger & Stated) | null {
  const listed = lookUpPhrase(span, TRIGGERS);
  if (listed) return { ...listed.meaning, settings: [], rest: listed.rest };
  const start = afterPhrase(span, CONVENE_A);
  if (!start) return null;
  const stated = readOptions(start, vocabulary, (it) => afterPhrase(it, COUNCIL) !== null);
  const rest = afterPhrase(stated.rest, COUNCIL);
  return rest && { settings: stated.settings, rest };
}

/** Reads all that follows a trigger. */
export function readSubject(span: Span, vocabulary: Vocabulary, isLinked = false): Subject {
  const head = readOptions(span, vocabulary, (it) => isPause(it) || !!afterPhrase(it, LINKS));
  const linked = afterPhrase(afterComma(head.rest), LINKS);
  const start = linked ?? head.rest;
  const pointed = afterPhrase(start, POINTERS);
  const tail = pointed && readOptions(pointed, vocabulary, isPause);
  const isBarePointer = tail !== null && isPause(tail.rest);
  const words = isBarePointer ? tail.rest : start;
  const afterItsColon = afterColon(words);
  const { settings, rest } = liftOptions(afterItsColon ?? words, vocabulary);

  const findJoint = (): Subject["joint"] => {
    if (afterItsColon || isBlank(rest)) return "exact";
    if (/^[\s*_]*\?/u.test(words.plain) || (pointed && !isBarePointer)) return "doubtful";
    return linked || isLinked || isPause(words) ? "clear" : "none";
  };
  return {
    question: typedWords(rest),
    settings: [...head.settings, ...(tail?.settings ?? []), ...settings],
    useThread: pointed !== null,
    joint: findJoint(),
  };
}

function isPause(span: Span): boolean {
  return /^[ *_]*[,;.!?()\r\n]/u.test(span.plain) || afterColon(span) !== null || isBlank(span);
}
