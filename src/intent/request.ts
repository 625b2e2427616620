// Requests for a council:  trigger [options] [link] [pointer] [options] [colon] subject
import type { Vocabulary } from "./intent.ts";
import { liftOptions, readOptions, type Stated } from "./option-phrases.ts";
import type { Setting } from "./options.ts";
import { CONVENE_A, COUNCIL, LINKS, POINTERS, type Trigger, TRIGGERS } from "./phrases.ts";
import type { Span } from "./span.ts";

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
  const listed = span.lookUp(TRIGGERS);
  if (listed) return { ...listed.meaning, settings: [], rest: listed.rest };
  const start = span.after(CONVENE_A);
  if (!start) return null;
  const stated = readOptions(start, vocabulary, (it) => it.after(COUNCIL) !== null);
  const rest = stated.rest.after(COUNCIL);
  return rest && { settings: stated.settings, rest };
}

/** Reads all that follows a trigger. */
export function readSubject(span: Span, vocabulary: Vocabulary, isLinked = false): Subject {
  const head = readOptions(span, vocabulary, (it) => isPause(it) || !!it.after(LINKS));
  const linked = head.rest.skipComma().after(LINKS);
  const start = linked ?? head.rest;
  const pointed = start.after(POINTERS);
  const tail = pointed && readOptions(pointed, vocabulary, isPause);
  const isBarePointer = tail !== null && isPause(tail.rest);
  const words = isBarePointer ? tail.rest : start;
  const afterItsColon = words.afterColon();
  const { settings, rest } = liftOptions(afterItsColon ?? words, vocabulary);

  const findJoint = (): Subject["joint"] => {
    if (afterItsColon || rest.isBlank()) return "exact";
    if (/^[\s*_]*\?/u.test(words.plain) || (pointed && !isBarePointer)) return "doubtful";
    return linked || isLinked || isPause(words) ? "clear" : "none";
  };
  return {
    question: rest.typedWords(),
    settings: [...head.settings, ...(tail?.settings ?? []), ...settings],
    useThread: pointed !== null,
    joint: findJoint(),
  };
}

function isPause(span: Span): boolean {
  return /^[ *_]*[,;.!?()\r\n]/u.test(span.plain) || span.afterColon() !== null || span.isBlank();
}
