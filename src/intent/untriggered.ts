import { readDecision } from "./decision.ts";
import {
  either,
  find,
  matches,
  optional,
  roughly,
  type Rule,
  sequence,
  skip,
  upTo,
  words,
} from "./grammar.ts";
import type { Intent } from "./intent.ts";
import type { Lifted } from "./extract-options.ts";
import type { Clause, ParsedText } from "./clauses.ts";
import * as phrase from "./phrases.ts";
import { cutFrom } from "./question.ts";
import { readSubject, withBackground } from "./request.ts";

/** "Lease or buy?" is a question. "You there?" is not one for a council. */
const MIN_QUESTION_WORDS = 3;

const should = roughly("should|shall");
const or = words("or|vs|versus");
const notAChoice = words("or what|something|so|whatever");
const choice = sequence(phrase.anyWord, or, phrase.anyWord);
const settle = words("settle this|it|that", "weigh|chime in", "break the|this tie");
/** It asks for a view, and leaves the subject to the conversation. */
const weighIn = sequence(
  either(
    settle,
    roughly("any|your? thoughts|opinions|opinion|ideas|advice", "what do you|u think|reckon"),
    words(
      "wdyt",
      "whats? your take|view|call",
      "what is your take|view",
      "help me|us decide|choose",
    ),
    words("settle an|this|the|our argument|debate|bet", "be the tiebreaker|judge"),
  ),
  optional(sequence(optional(phrase.link), phrase.pointer)),
  words("here?", "for me|us"),
  phrase.done,
);
const review = sequence(roughly("review|critique"), words("this|these|our|my|the|that"));
const design = sequence(
  review,
  upTo(3, phrase.anyWord),
  roughly("architecture|design|plan|proposal|approach|strategy|layout|schema|setup|structure|rfc"),
);
const putOff = sequence(design, phrase.anotherTime);
const questionWord = either(
  should,
  words(
    "what|whats|which|why|how|who|when|where|is|are|does|would|thoughts",
    "do|can|could we|i|you",
  ),
  words("help me|us decide|choose|pick|think", "i|we wonder|cant decide?", "not sure if|whether"),
);
const otherTask = either(
  words(
    "remind|translate|fix|write|draft|send|book|order|schedule|summarize|summarise|set|add|create|make|tell|ping|email|call|print|convert|play|calculate|proofread|rewrite",
  ),
  words(
    "what time|day|date",
    "whats|hows the time|date|weather|wifi",
    "what is the time|date|weather",
    "whats up",
  ),
);
const aboutTheBot = either(
  words("help|commands", "what can|do you do", "who|what|how are you", "are you", "hows it going"),
  sequence(
    words("how do|does|can|would i|we|you|this|it|one", "how to"),
    words("work|works|convene|use|cancel|export|invert"),
  ),
  sequence(words("what|which"), words("lenses|panels|flows|tiers|commands|options are|do|can")),
  sequence(
    words("what is|are a|the?", "whats a|the?"),
    words("council|councils|lens|lenses|flows|tiers"),
  ),
  sequence(words("how much does|do|will|would a|this|it|you council? cost")),
);
const aboutConvening = sequence(
  upTo(5, phrase.anyWord),
  either(phrase.conveneCouncil, phrase.modelsDebate),
);

/** What a message to the bot means when it holds no trigger and no command. */
export function readUntriggered(lifted: Lifted): Intent {
  const { rest, options, asksSeats } = lifted;
  const { tokens, clauses } = rest;
  const says = (rule: Rule): boolean => clauses.some(({ head }) => matches(rule, tokens, head));
  const opens = (rule: Rule): boolean =>
    matches(rule, tokens, clauses[0]?.head ?? 0) ||
    matches(rule, tokens, skip(phrase.gap, tokens, 0));
  const asks = tokens.some(({ value }) => value === "?");
  const isDeclined = says(phrase.declined);
  const isPanel = (options.seats?.length ?? 0) > 1 || lifted.namesPanel;

  if (asksSeats && !isDeclined) {
    const subject = readSubject(rest, { start: 0, head: 0 }, skip(phrase.greeting, tokens, 0));
    const useThread = subject.useThread ?? (subject.question === "" || undefined);
    return isPanel
      ? { intent: "convene", question: subject.question, options, ...(useThread && { useThread }) }
      : { intent: "offer", question: subject.question, options };
  }
  const decision = readDecision(rest);
  if (decision) return decision;
  if (says(weighIn) && !isDeclined) return offerOnThread(lifted);

  const request = isDeclined || opens(otherTask) ? undefined : findRequest(rest);
  if (request) {
    const question = withBackground(rest, request, cutFrom(rest, request.head));
    const pointsAtThread = matches(
      sequence(design, optional(phrase.please), phrase.lastWords),
      tokens,
      request.head,
    );
    return { intent: "convene", question, options, ...(pointsAtThread && { useThread: true }) };
  }

  const length = tokens.filter(({ kind }) => kind === "word" || kind === "quoted").length;
  const isChoice = find(choice, tokens) !== undefined && !says(phrase.chatter);
  const isQuestion =
    (asks || isChoice || says(questionWord) || says(review) || says(settle) || options.sealed) &&
    length >= MIN_QUESTION_WORDS;
  const isHelp = opens(aboutTheBot) && !opens(words("help me|us"));
  if (isQuestion && !isHelp && !opens(otherTask) && !(isDeclined && !asks)) {
    const question = cutFrom(rest, skip(phrase.greeting, tokens, 0));
    const isForPanel = isPanel && !isDeclined && !says(aboutConvening);
    return { intent: isForPanel ? "convene" : "offer", question, options };
  }
  if (asks || isHelp) return { intent: "help" };
  if (options.sealed) return offerOnThread(lifted);
  return { intent: says(phrase.chatter) || opens(phrase.chatter) ? "none" : "help" };
}

/** What stands before "thoughts?" is the question. With nothing there, the thread is. */
function offerOnThread({ rest, options }: Lifted): Intent {
  const clause = rest.clauses.find(({ head }) => matches(weighIn, rest.tokens, head));
  const question = clause ? withBackground(rest, clause, "") : cutFrom(rest, 0);
  return { intent: "offer", question, options, ...(question === "" && { useThread: true }) };
}

/** The clause that says "should this be X or Y" or "review this architecture". */
function findRequest({ tokens, clauses }: ParsedText): Clause | undefined {
  const byHead = new Map(clauses.map((clause) => [clause.head, clause]));
  let asking: Clause | undefined;
  for (let at = 0; at < tokens.length; at++) {
    const clause = byHead.get(at);
    if (clause && matches(design, tokens, at))
      return matches(putOff, tokens, at) ? undefined : clause;
    if (
      clause &&
      matches(should, tokens, at) &&
      !matches(aboutConvening, tokens, at) &&
      !matches(words("should be|have|you|probably"), tokens, at)
    )
      asking ??= clause;
    if (asking && matches(or, tokens, at) && !matches(notAChoice, tokens, at)) return asking;
    if (matches(phrase.fullStop, tokens, at) && tokens[at]?.end !== tokens[at + 1]?.start)
      asking = undefined;
  }
  return undefined;
}
