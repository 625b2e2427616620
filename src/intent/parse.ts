// The exact grammar. It is all that an overheard message gets, and it never guesses.
import { readBareCommand, readCommand } from "./commands.ts";
import type { Intent, Utterance, Vocabulary } from "./intent.ts";
import { liftOptions } from "./option-phrases.ts";
import { withOptions } from "./options.ts";
import { FOLLOW_UP, GO_DEEPER, GREETINGS, SUGGESTIONS } from "./phrases.ts";
import { readSubject, readTrigger } from "./request.ts";
import { Span } from "./span.ts";

export interface Parsed {
  intent: Intent;
  /** False for an addressed message that the reader should see. `intent` is then the fallback. */
  isExact: boolean;
  /** That of a trigger which is not English. */
  language?: string;
}

interface Sentence extends Utterance {
  vocabulary: Vocabulary;
  /** From after its greeting to the end of the message. */
  words: Span;
  /** All that stands before it. */
  background: Span;
  isSuggestion: boolean;
}

const MAX_GREETINGS = 3;
const SENTENCE_STARTS = /(?<=[.!?][*_]{0,3} |\n)(?=[^\n])/gu;

export function parse(utterance: Utterance, vocabulary: Vocabulary): Parsed {
  const message = Span.of(utterance.text);
  const sentenceAt = (start: number): Sentence => ({
    ...utterance,
    ...skipGreetings(message.slice(start)),
    background: message.slice(0, start),
    vocabulary,
  });
  const first = sentenceAt(0);
  let parsed = readExactCommand(first) ?? readFollowUp(first) ?? readConvene(first);
  for (const { index } of message.plain.matchAll(SENTENCE_STARTS))
    parsed ??= readConvene(sentenceAt(index));
  const isBareMention = message.isBlank() && !/\p{Extended_Pictographic}/u.test(message.plain);
  if (utterance.addressed) return parsed ?? { intent: { intent: "help" }, isExact: isBareMention };
  return { intent: { intent: "none" }, ...parsed, isExact: true };
}

function skipGreetings(sentence: Span): Pick<Sentence, "words" | "isSuggestion"> {
  const afterMarks = (span: Span): Span => span.afterPattern(/^[\s,:!]{0,40}/u) ?? span;
  let words = afterMarks(sentence);
  let isSuggestion = false;
  for (let count = 0; count < MAX_GREETINGS; count++) {
    const suggested = words.after(SUGGESTIONS);
    const rest = suggested ?? words.after(GREETINGS);
    if (!rest) break;
    isSuggestion ||= suggested !== null;
    words = afterMarks(rest);
  }
  return { words, isSuggestion };
}

function readExactCommand(sentence: Sentence): Parsed | null {
  const { words, isSuggestion, addressed, inCouncilThread, vocabulary } = sentence;
  if (isSuggestion) return null;
  const intent = addressed ? readCommand(words, vocabulary) : readBareCommand(words);
  const isHeard = addressed || (inCouncilThread && intent?.intent === "invert");
  return intent && isHeard ? { intent, isExact: true } : null;
}

function readFollowUp(sentence: Sentence): Parsed | null {
  const { words, isSuggestion, addressed, inCouncilThread, vocabulary } = sentence;
  if (!inCouncilThread) return null;
  // People also tell one another to "follow up on" things, so that takes a colon or a mention.
  const followed = words.after(FOLLOW_UP);
  const isToBot = followed && (addressed || followed.afterColon());
  const rest = isToBot ? followed : words.after(GO_DEEPER);
  if (!rest) return null;
  const { question, settings, joint } = readSubject(rest, vocabulary);
  const mayBeTalk = isSuggestion && !addressed && joint !== "exact";
  if (joint === "none" || joint === "doubtful" || mayBeTalk) return null;
  const intent = withOptions({ intent: "follow-up", question, options: {} }, settings, vocabulary);
  return { intent, isExact: joint === "exact" };
}

function readConvene(sentence: Sentence): Parsed | null {
  const { words, background, isSuggestion, addressed, vocabulary } = sentence;
  const trigger = readTrigger(words, vocabulary);
  if (!trigger) return null;
  const { language, isLinked, isNoun, isOfVendors } = trigger;
  const { joint, ...subject } = readSubject(trigger.rest, vocabulary, isLinked);
  if (joint === "none" && !addressed) return null;

  const earlier = liftOptions(background, vocabulary);
  const question = [earlier.rest.typedWords(), subject.question].filter(Boolean).join("\n\n");
  const settings = [...earlier.settings, ...trigger.settings, ...subject.settings];
  if (isOfVendors && !settings.some(([key]) => key === "seats")) settings.push(["vendors", "yes"]);

  const isLater = !background.isBlank();
  const mayBeTalk = isLater || isOfVendors || (joint !== "exact" && (isSuggestion || isNoun));
  const needsButton = joint === "doubtful" || joint === "none" || (!addressed && mayBeTalk);
  const useThread = subject.useThread || (trigger.useThread && subject.question === "");
  const convene: Intent = {
    intent: "convene",
    question,
    options: {},
    ...(useThread && { useThread }),
    ...(needsButton && { confirm: true }),
  };
  const intent = withOptions(convene, settings, vocabulary);
  return { intent, isExact: joint === "exact" && !isLater, language };
}
