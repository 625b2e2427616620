// The exact grammar. It is all that an overheard message gets, and it never guesses.
import { readBareCommand, readCommand } from "./commands.ts";
import type { Intent, Utterance, Vocabulary } from "./intent.ts";
import { liftOptions } from "./option-phrases.ts";
import { withOptions } from "./options.ts";
import { FOLLOW_UP, GO_DEEPER, GREETINGS, SUGGESTIONS } from "./phrases.ts";
import { readSubject, readTrigger } from "./request.ts";
import {
  afterColon,
  afterPattern,
  afterPhrase,
  isBlank,
  sliceSpan,
  type Span,
  toSpan,
  typedWords,
} from "./span.ts";

export interface Parsed {
  intent: Intent;
  /** False for an addressed message that the reader should see. `intent` is then the fallback. */
  isExact: boolean;
  /** That of a trigger which is not English. */
  language?: string;
}

interface Sentence {
  /** From after its greeting to the end of the message. */
  words: Span;
  /** All that stands before it. */
  background: Span;
  isSuggestion: boolean;
}

const MAX_GREETINGS = 3;
const SENTENCE_STARTS = /(?<=[.!?][*_]{0,3} |\n)(?=[^\n])/gu;

export function parse(utterance: Utterance, vocabulary: Vocabulary): Parsed {
  const message = toSpan(utterance.text);
  const first = sentenceAt(message, 0);
  const parsed =
    readExactCommand(first, utterance, vocabulary) ??
    readFollowUp(first, utterance, vocabulary) ??
    readConvene(first, utterance, vocabulary) ??
    readLaterConvene(message, utterance, vocabulary);
  if (utterance.addressed)
    return parsed ?? { intent: { intent: "help" }, isExact: isBlank(message) };
  return { intent: { intent: "none" }, ...parsed, isExact: true };
}

/** For text that is known to be a request, such as that of `council ask`: it needs no trigger. */
export function parseQuestion(text: string, vocabulary: Vocabulary): Extract<Intent, { intent: "convene" | "invalid" }> {
  const { intent } = parse({ text, addressed: true, inCouncilThread: false }, vocabulary);
  if (intent.intent === "convene" || intent.intent === "invalid") return intent;
  const { settings, rest } = liftOptions(toSpan(text), vocabulary);
  const question = settings.length > 0 ? typedWords(rest) : text;
  return withOptions({ intent: "convene", question, options: {} }, settings, vocabulary);
}

function sentenceAt(message: Span, start: number): Sentence {
  const afterMarks = (span: Span): Span => afterPattern(span, /^[\s,:!]{0,40}/u) ?? span;
  let words = afterMarks(sliceSpan(message, start));
  let isSuggestion = false;
  for (let count = 0; count < MAX_GREETINGS; count++) {
    const suggested = afterPhrase(words, SUGGESTIONS);
    const rest = suggested ?? afterPhrase(words, GREETINGS);
    if (!rest) break;
    isSuggestion ||= suggested !== null;
    words = afterMarks(rest);
  }
  return { words, background: sliceSpan(message, 0, start), isSuggestion };
}

function readExactCommand(
  { words, isSuggestion }: Sentence,
  { addressed, inCouncilThread }: Utterance,
  vocabulary: Vocabulary,
): Parsed | null {
  if (isSuggestion) return null;
  const intent = addressed ? readCommand(words, vocabulary) : readBareCommand(words);
  const isHeard = addressed || (inCouncilThread && intent?.intent === "invert");
  return intent && isHeard ? { intent, isExact: true } : null;
}

function readFollowUp(
  { words, isSuggestion }: Sentence,
  { addressed, inCouncilThread }: Utterance,
  vocabulary: Vocabulary,
): Parsed | null {
  if (!inCouncilThread) return null;
  // People also tell one another to "follow up on" things, so that takes a colon or a mention.
  const followed = afterPhrase(words, FOLLOW_UP);
  const isToBot = followed && (addressed || afterColon(followed));
  const rest = isToBot ? followed : afterPhrase(words, GO_DEEPER);
  if (!rest) return null;
  const { question, settings, joint } = readSubject(rest, vocabulary);
  const mayBeTalk = isSuggestion && !addressed && joint !== "exact";
  if (joint === "none" || joint === "doubtful" || mayBeTalk) return null;
  const intent = withOptions({ intent: "follow-up", question, options: {} }, settings, vocabulary);
  return { intent, isExact: joint === "exact" };
}

function readLaterConvene(
  message: Span,
  utterance: Utterance,
  vocabulary: Vocabulary,
): Parsed | null {
  for (const { index } of message.plain.matchAll(SENTENCE_STARTS)) {
    const parsed = readConvene(sentenceAt(message, index), utterance, vocabulary);
    if (parsed) return parsed;
  }
  return null;
}

function readConvene(
  { words, background, isSuggestion }: Sentence,
  { addressed }: Utterance,
  vocabulary: Vocabulary,
): Parsed | null {
  const trigger = readTrigger(words, vocabulary);
  if (!trigger) return null;
  const { language, isLinked, isNoun, isOfVendors } = trigger;
  const { joint, ...subject } = readSubject(trigger.rest, vocabulary, isLinked);
  if (joint === "none" && !addressed) return null;

  const earlier = liftOptions(background, vocabulary);
  const question = [typedWords(earlier.rest), subject.question].filter(Boolean).join("\n\n");
  const settings = [...earlier.settings, ...trigger.settings, ...subject.settings];
  if (isOfVendors && !settings.some(([key]) => key === "seats")) settings.push(["vendors", "yes"]);

  const isLater = !isBlank(background);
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
  return {
    intent: withOptions(convene, settings, vocabulary),
    isExact: joint === "exact" && !isLater,
    ...(language && { language }),
  };
}
