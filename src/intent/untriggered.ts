import { either, matches, optional, roughly, sequence, skip, upTo, words } from "./grammar.ts";
import type { Rule } from "./grammar.ts";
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
  const { tokens, clauses, inCouncilThread } = rest;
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
  if (!asks && says(phrase.announceDecision)) return { intent: "decide" };

  const request = isDeclined || opens(otherTask) ? undefined : findRequest(rest);
  // In a council's thread a question is more likely about that council than a call for another.
  if (request && !inCouncilThread) {
    const question = withBackground(rest, request, cutFrom(rest, request.head));
    const pointsAtThread = matches(
      sequence(design, optional(phrase.please), phrase.lastWords),
      tokens,
      request.head,
    );
    return { intent: "convene", question, options, ...(pointsAtThread && { useThread: true }) };
  }

  const length = tokens.filter(({ kind }) => kind === "word" || kind === "quoted").length;
  const isQuestion = (asks || says(questionWord) || says(review)) && length >= MIN_QUESTION_WORDS;
  const isHelp = opens(aboutTheBot) && !opens(words("help me|us"));
  if (isQuestion && !isHelp && !opens(otherTask) && !(isDeclined && !asks)) {
    const question = cutFrom(rest, skip(phrase.greeting, tokens, 0));
    const isForPanel = isPanel && !inCouncilThread && !isDeclined && !says(aboutConvening);
    return { intent: isForPanel ? "convene" : "offer", question, options };
  }
  if (asks || isHelp) return { intent: "help" };
  const isRemark = inCouncilThread && tokens.some(({ kind }) => kind !== "mention");
  return { intent: says(phrase.chatter) || opens(phrase.chatter) || isRemark ? "none" : "help" };
}

/** The clause that says "should this be X or Y" or "review this architecture". */
function findRequest({ tokens, clauses }: ParsedText): Clause | undefined {
  const byHead = new Map(clauses.map((clause) => [clause.head, clause]));
  let choice: Clause | undefined;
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
      choice ??= clause;
    if (choice && matches(or, tokens, at) && !matches(notAChoice, tokens, at)) return choice;
    if (matches(phrase.fullStop, tokens, at) && tokens[at]?.end !== tokens[at + 1]?.start)
      choice = undefined;
  }
  return undefined;
}
