import { isQuestion, type ParsedText, parseText } from "./clauses.ts";
import { exportIn, readCancel } from "./commands.ts";
import { has, locate, type Part, partsOf } from "./cue.ts";
import { decisionAfter, readDecision } from "./decision.ts";
import type { Lifted } from "./extract-options.ts";
import { either, find, match, matches, type Rule, sequence, skip, words } from "./grammar.ts";
import type { Intent } from "./intent.ts";
import * as phrase from "./phrases.ts";
import { cutFrom } from "./question.ts";
import { readAnotherCouncil, readRedo } from "./redo.ts";
import { wording } from "./redo-cues.ts";
import * as cues from "./reply-cues.ts";
import * as reply from "./reply-phrases.ts";

interface Reply extends ParsedText {
  lifted: Lifted;
  parts: Part[];
  /** The parts that are no question. */
  told: Part[];
  /** The text without its greeting. */
  body: string;
}

const help = either(
  sequence(words("help|commands", "what else? can you do", "who|what are you"), phrase.done),
  words("how do|can i|we convene|export|invert|redo", "how do|can i|we use you"),
);
const declined = either(
  phrase.declined,
  sequence(
    words("dont", "do not", "no need to|for a?"),
    words("redo|rerun|cancel|stop|open|reveal"),
  ),
);
const contrast = words("but|though|however|except");
const onlyMarker = sequence(reply.addView, phrase.done);

/** The first that gives an intent settles it: what is asked for outright, then what is only said. */
const READINGS: ((it: Reply) => Intent | false | undefined)[] = [
  (it) => readAnotherCouncil(it.lifted),
  (it) => readRedo(it, it.parts, it.lifted),
  readCancel,
  (it) => opens(it, reply.unseal) && !opens(it, declined) && { intent: "unseal" },
  (it) => has(it.parts, cues.exportIt) && exportIn(it.tokens),
  (it) => opens(it, reply.thisDecision) && { intent: "summary" },
  readSearch,
  (it) => has(it.parts, cues.changeDecision) && { intent: "decide" },
  readAnnouncement,
  (it) => givesNoView(it) && { intent: "view", text: "" },
  (it) => isForTheRecord(it) && { intent: "view", text: viewIn(it) },
  (it) => wantsSummary(it) && { intent: "summary" },
  (it) => opens(it, help) && { intent: "help" },
  (it) => isThanks(it) && { intent: "none" },
  (it) => !it.tokens.some(({ kind }) => kind === "word" || kind === "quoted") && { intent: "help" },
  (it) => wantsAnswer(it) && { intent: "ask", question: it.body },
  (it) => has(it.told, cues.correction) && { intent: "redo", fact: it.body, confirm: true },
  (it) => checksConclusion(it) && { intent: "ask", question: it.body },
  readOpinion,
  (it) => has(it.told, cues.puzzled) && { intent: "ask", question: it.body },
  (it) => has(it.told, cues.logIt) && decisionAfter(it, 0),
  (it) => opens(it, declined) && { intent: "help" },
  (it) => states(it) && !has(it.parts, wording) && { intent: "redo", fact: it.body, confirm: true },
];

/**
 * What a message to the bot means in a council's thread, when it holds no trigger and no command.
 * Whatever is not understood is a question, since that is answered in any language.
 */
export function readReply(message: ParsedText, lifted: Lifted): Intent {
  const parts = partsOf(message);
  const told = parts.filter(({ isAsked }) => !isAsked);
  const body = cutFrom(message, skip(phrase.greeting, message.tokens, 0));
  for (const read of READINGS) {
    const intent = read({ ...message, lifted, parts, told, body });
    if (intent) return intent;
  }
  return { intent: "ask", question: body || message.text };
}

function opens({ tokens, clauses }: ParsedText, rule: Rule): boolean {
  return clauses.some(
    ({ head }) =>
      matches(rule, tokens, head) || matches(rule, tokens, skip(reply.filler, tokens, head)),
  );
}

function wantsAnswer(it: Reply): boolean {
  const { parts, tokens } = it;
  return (
    isQuestion(it) ||
    parts.some(({ isAsked, head }) => isAsked || matches(reply.request, tokens, head))
  );
}

/** "I'd prefer this as bullets" and "I'm worried I don't follow" must not go on the record. */
function takesSide(parts: Part[]): boolean {
  return parts.some(
    (part) => has([part], cues.stance) && !has([part], wording) && !has([part], cues.lost),
  );
}

/** "So we shouldn't hire at all then" asks whether the card was understood. It is nobody's view. */
function checksConclusion({ parts: [first], told, tokens }: Reply): boolean {
  const leadIn = tokens.slice(0, first?.head);
  return (
    leadIn.some(({ value }) => value === "so") &&
    takesSide(told) &&
    find(reply.firstPerson, tokens) === undefined
  );
}

/** Under a card, "note that I'm opposed" is a view, and no note for every later council. */
export function notesOwnView(message: ParsedText): boolean {
  const parts = partsOf(message);
  return message.inCouncilThread && has(parts, cues.myView) && takesSide(parts);
}

/** Whether the writer believes that their words go no further. */
export function saysOffTheRecord(text: string): boolean {
  const parts = partsOf(parseText({ text, addressed: true, inCouncilThread: true }));
  return parts.some((part) => !part.isAsked && has([part], cues.offTheRecord));
}

/** It speaks of the person's view, but its words must not become that view. */
function givesNoView(it: Reply): boolean {
  return (
    opens(it, onlyMarker) ||
    has(it.parts, cues.removeView) ||
    (has(it.told, cues.offTheRecord) && !isQuestion(it))
  );
}

/** A view can never be removed, so a guess such as "Tom says it's a bad idea" is only offered. */
function readOpinion({ told, body }: Reply): Intent | undefined {
  if (!takesSide(told)) return undefined;
  return { intent: "view", text: body, ...(!has(told, cues.plainStance) && { confirm: true }) };
}

function states({ told, tokens }: Reply): boolean {
  return has(told, cues.statement) || tokens.some(({ value }) => value === "actually");
}

function readSearch(it: Reply): Intent | undefined {
  const found = locate(it.parts, cues.search);
  if (!found) return undefined;
  const topic = cutFrom({ ...it, tokens: it.tokens.slice(0, found.part.end) }, found.after);
  return { intent: "search", question: topic };
}

/** The grammar knows where the choice starts. After a cue, the whole message stands for it. */
function readAnnouncement(it: Reply): Intent | undefined {
  const plain = readDecision(it);
  if (plain) return plain;
  const isAnnounced =
    has(it.told, cues.decision) &&
    !has(it.parts, cues.undecided) &&
    !has(it.told, cues.correction) &&
    !has(it.told, cues.myView) &&
    (has(it.parts, cues.logIt) || !wantsAnswer(it));
  return isAnnounced || has(it.parts, cues.recordDecision) ? decisionAfter(it, 0) : undefined;
}

/** "For the record, who said that?" and "for the record we have 5 sites, not 3" are no views. */
function isForTheRecord(it: Reply): boolean {
  if (opens(it, reply.addView) || has(it.parts, cues.countMe)) return true;
  if (has(it.told, cues.objectsNoMore) && !isQuestion(it)) return true;
  const isMarked = has(it.told, cues.myView) || has(it.told, cues.forTheRecord);
  return (
    isMarked && (has(it.told, cues.stance) || (!isQuestion(it) && !has(it.told, cues.correction)))
  );
}

/** "Why Postgres? Short version please" is a question, and the summary does not answer it. */
function wantsSummary(it: Reply): boolean {
  const { tokens, parts } = it;
  const isSummary = (part: Part): boolean =>
    matches(reply.summary, tokens, part.head) || has([part], cues.summary);
  const asksMore = ({ head, end }: Part): boolean =>
    end - head > 2 &&
    !matches(words("whats|what is? the answer"), tokens, head) &&
    matches(either(reply.questionOpener, reply.request), tokens, head);
  const asking = parts.filter(isSummary);
  return (
    asking.length > 0 &&
    !has(asking, cues.tailored) &&
    !parts.some((part) => !isSummary(part) && asksMore(part)) &&
    !has(it.told, cues.correction) &&
    !has(it.told, cues.stance) &&
    !isThanks(it)
  );
}

/** The stance without the words that ask to have it recorded. */
function viewIn(message: ParsedText): string {
  const { tokens, clauses } = message;
  const head = clauses[0]?.head ?? 0;
  const marker = either(
    words("for|on the record", "ftr", "note that"),
    sequence(either(reply.addView, words("my view|take|stance|position|opinion")), phrase.colon),
  );
  return cutFrom(message, match(marker, tokens, head) ?? skip(phrase.greeting, tokens, 0));
}

/** Every clause is thanks or praise, so nothing in it waits for an answer. */
function isThanks(message: Reply): boolean {
  const { tokens, clauses } = message;
  const holds = (rule: Rule): boolean => find(rule, tokens) !== undefined;
  if (isQuestion(message) || holds(contrast) || has(message.parts, cues.correction)) return false;
  const isWarm =
    holds(either(reply.praise, reply.farewell)) || tokens.some((it) => it.kind === "emoji");
  const isPleasant = ({ head }: { head: number }): boolean => {
    if (matches(phrase.clauseEnd, tokens, head) && !matches(phrase.thanks, tokens, head))
      return true;
    const rest = tokens.slice(head, find(phrase.gap, tokens, head));
    if (skip(reply.pleasantry, rest, 0) === rest.length) return true;
    const wantsMore = find(either(reply.request, words("why|what|how|can|could|now")), rest);
    return matches(reply.farewell, rest, 0) && holds(reply.praise) && wantsMore === undefined;
  };
  return isWarm && clauses.every(isPleasant);
}
