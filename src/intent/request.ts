import { before, either, end, match, matches, optional, sequence, skip } from "./grammar.ts";
import type { Rule } from "./grammar.ts";
import type { Intent, Utterance } from "./intent.ts";
import * as phrase from "./phrases.ts";
import { cut, withoutSignOff } from "./question.ts";
import type { Token } from "./tokens.ts";

export interface Message extends Utterance {
  tokens: Token[];
}

/** `start` is where the clause begins, and `head` where its lead-in ends. */
export interface Clause {
  start: number;
  head: number;
}

/** Room for "thanks, that was helpful,"; anything longer may hold a fact. */
const MAX_PRAISE_TOKENS = 6;

const aside = either(phrase.please, phrase.mention);
const beforeSubject = either(phrase.clauseEnd, before(either(phrase.link, phrase.subjectOpener)));
const barePointer = sequence(
  phrase.pointer,
  either(phrase.clauseEnd, before(phrase.subjectOpener)),
);

/** A trigger must lead into a subject: "convene a council meeting" is about something else. */
const trigger = either(
  sequence(
    either(phrase.conveneCouncil, phrase.review, phrase.obtainReview, phrase.vendorsThink),
    beforeSubject,
  ),
  sequence(phrase.convinceCouncil, before(phrase.colon)),
  phrase.modelsDebate,
);
const addressedTrigger = either(
  trigger,
  phrase.conveneCouncil,
  phrase.obtainReview,
  sequence(phrase.convinceCouncil, beforeSubject),
);

/** People also tell one another to "follow up on" things, so that needs a mention. */
const deepen = either(
  sequence(phrase.goDeeper, either(phrase.clauseEnd, before(phrase.link))),
  sequence(phrase.followUp, before(phrase.colon)),
);
const addressedDeepen = either(deepen, sequence(phrase.followUp, beforeSubject));

export function readConvene(message: Message, clause: Clause): Intent | undefined {
  const { text, tokens, addressed } = message;
  const after = matchRequest(addressed ? addressedTrigger : trigger, tokens, clause);
  if (after === undefined) return undefined;
  if (matches(phrase.review, tokens, clause.head) && isRemark(tokens, after))
    return { intent: "none" };

  const isTalkedAbout =
    matches(phrase.finiteVerb, tokens, after) &&
    !matches(phrase.subjectOpener, tokens, after) &&
    !text.includes("?", tokens[after]?.start);
  if (isTalkedAbout) return { intent: "none" };

  const subject = subjectStart(tokens, after);
  const afterPointer = match(barePointer, tokens, subject);
  const asked = cutFrom(message, afterPointer ?? subject);
  const background = cut(text, tokens.slice(0, clause.start));
  const question = [background, asked].filter(Boolean).join("\n\n");
  const useThread =
    afterPointer !== undefined ||
    matches(phrase.namedPointer, tokens, subject) ||
    (question === "" && matches(phrase.vendorsThink, tokens, clause.head));
  return { intent: "convene", question, ...(useThread && { useThread }) };
}

export function readFollowUp(message: Message, clause: Clause): Intent | undefined {
  const { text, tokens, addressed, inCouncilThread } = message;
  const after = matchRequest(addressed ? addressedDeepen : deepen, tokens, clause);
  if (after === undefined) return undefined;
  if (!inCouncilThread) return { intent: addressed ? "help" : "none" };

  const subject = subjectStart(tokens, after);
  const afterPointer = match(either(phrase.disputedPoint, barePointer), tokens, subject);
  const point = cutFrom(message, afterPointer ?? subject);
  const isPraise =
    clause.start <= MAX_PRAISE_TOKENS &&
    matches(phrase.chatter, tokens, skip(phrase.gap, tokens, 0));
  const background = isPraise ? "" : cut(text, tokens.slice(0, clause.start));
  return { intent: "follow-up", question: [background, point].filter(Boolean).join("\n\n") };
}

/** Where the request's phrase ends, unless what follows puts it off or takes it back. */
function matchRequest(rule: Rule, tokens: Token[], { head }: Clause): number | undefined {
  const after = match(rule, tokens, head);
  if (after === undefined) return undefined;
  const withdrawn =
    matches(phrase.postponed, tokens, after) ||
    matches(phrase.retraction, tokens, skip(phrase.gap, tokens, after));
  return withdrawn ? undefined : after;
}

function subjectStart(tokens: Token[], afterTrigger: number): number {
  const afterAsides = skip(aside, tokens, afterTrigger);
  const afterLink = match(optional(phrase.link), tokens, afterAsides) ?? afterAsides;
  return skip(either(phrase.pause, phrase.mention), tokens, afterLink);
}

function cutFrom({ text, tokens }: Message, from: number): string {
  const courtesy = sequence(phrase.please, before(either(phrase.gap, end)));
  return cut(text, withoutSignOff(tokens, skip(either(phrase.gap, courtesy), tokens, from)));
}

/** In "multi-vendor review of the bids is on Friday", the trigger has a verb of its own. */
function isRemark(tokens: Token[], afterTrigger: number): boolean {
  if (!matches(phrase.link, tokens, afterTrigger)) return false;
  for (let at = afterTrigger; matches(phrase.anyWord, tokens, at); at++) {
    if (matches(phrase.subordinator, tokens, at)) return false;
    if (matches(phrase.finiteVerb, tokens, at)) return true;
  }
  return false;
}
