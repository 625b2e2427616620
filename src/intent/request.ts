import type { Options } from "../engine/record/options.ts";
import { has, partsOf } from "./cue.ts";
import * as cues from "./redo-cues.ts";
import {
  before,
  either,
  find,
  match,
  matches,
  optional,
  type Rule,
  sequence,
  skip,
} from "./grammar.ts";
import type { Intent } from "./intent.ts";
import type { Clause, ParsedText } from "./clauses.ts";
import * as phrase from "./phrases.ts";
import { cut, cutFrom } from "./question.ts";
import type { Token } from "./tokens.ts";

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
  sequence(either(phrase.convinceCouncil, phrase.startCouncil), beforeSubject),
);

/** People also tell one another to "follow up on" things, so that needs a mention. */
const deepen = either(
  sequence(phrase.goDeeper, either(phrase.clauseEnd, before(phrase.link))),
  sequence(phrase.followUp, before(phrase.colon)),
);
const addressedDeepen = either(deepen, sequence(phrase.followUp, beforeSubject));

export function readConvene(
  message: ParsedText,
  clause: Clause,
  options: Options,
): Intent | undefined {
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

  const subject = readSubject(message, clause, after);
  const asksVendors = matches(phrase.vendorsThink, tokens, clause.head);
  const isOfVendors =
    asksVendors ||
    tokens
      .slice(clause.head, after)
      .some((_, ahead) => matches(phrase.vendorReview, tokens, clause.head + ahead));
  return {
    intent: "convene",
    ...subject,
    options: isOfVendors && !options.seats ? { ...options, vendors: true } : options,
    ...(asksVendors && subject.question === "" && { useThread: true }),
    ...(isOfVendors && !addressed && { confirm: true }),
  };
}

/** What a request is about: what stands before its clause, and from `after` on. */
export function readSubject(
  message: ParsedText,
  clause: Clause,
  after: number,
): { question: string; useThread?: true } {
  const { tokens } = message;
  const subject = subjectStart(tokens, after);
  const afterPointer = match(barePointer, tokens, subject);
  const question = withBackground(message, clause, cutFrom(message, afterPointer ?? subject));
  const useThread = afterPointer !== undefined || matches(phrase.namedPointer, tokens, subject);
  return { question, ...(useThread && { useThread }) };
}

export function withBackground(
  { text, tokens }: ParsedText,
  clause: Clause,
  asked: string,
): string {
  return [cut(text, tokens.slice(0, clause.start)), asked].filter(Boolean).join("\n\n");
}

export function readFollowUp(
  message: ParsedText,
  clause: Clause,
  options: Options,
): Intent | undefined {
  const { tokens, addressed, inCouncilThread } = message;
  const after = matchRequest(addressed ? addressedDeepen : deepen, tokens, clause);
  if (after === undefined) return undefined;
  if (!inCouncilThread) return { intent: addressed ? "help" : "none" };
  if (isPlan(message, clause)) return { intent: "none" };

  const subject = subjectStart(tokens, after);
  const afterPointer = match(either(phrase.disputedPoint, barePointer), tokens, subject);
  const point = cutFrom(message, afterPointer ?? subject);
  const isPraise =
    clause.start <= MAX_PRAISE_TOKENS &&
    matches(phrase.chatter, tokens, skip(phrase.gap, tokens, 0));
  const question = isPraise ? point : withBackground(message, clause, point);
  return { intent: "follow-up", question, options };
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

/** "Let's go deeper on the deposit tomorrow" is said to colleagues. */
function isPlan(message: ParsedText, { head }: Clause): boolean {
  const { tokens, addressed } = message;
  const isInclusive = tokens.slice(0, head).some(({ value }) => /^(?:lets|us|we)$/u.test(value));
  if (has(partsOf(message), cues.meeting)) return isInclusive || !addressed;
  return !addressed && isInclusive && find(phrase.anotherTime, tokens) !== undefined;
}

function subjectStart(tokens: Token[], afterTrigger: number): number {
  // A link may follow a comma, where options stood: "convene a council, 3 rounds, on the lease".
  const afterAsides = skip(either(aside, phrase.sign(",")), tokens, afterTrigger);
  const afterLink = match(optional(phrase.link), tokens, afterAsides) ?? afterAsides;
  return skip(either(phrase.pause, phrase.mention), tokens, afterLink);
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
