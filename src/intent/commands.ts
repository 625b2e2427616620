import {
  before,
  either,
  match,
  matches,
  optional,
  roughly,
  type Rule,
  sequence,
  skip,
  token,
  upTo,
  words,
} from "./grammar.ts";
import type { Intent } from "./intent.ts";
import type { Clause, ParsedText } from "./clauses.ts";
import * as phrase from "./phrases.ts";
import { decisionAfter } from "./decision.ts";
import { readLookup } from "./lookup.ts";
import { cutFrom } from "./question.ts";
import { thisDecision } from "./reply-phrases.ts";

const { done } = phrase;
const show = words(
  "show|list|give|get|tell me|us? all? the|your|our|my?",
  "what are|is the|your|our",
  "whats the|our|my",
  "the|your|our|my?",
);
const period = words(
  "so far",
  "today",
  "this|last week|month|year",
  "here",
  "in|for this channel",
  "on councils",
);
const alone = (rule: Rule): Rule => sequence(rule, upTo(2, period), done);

const PLAIN: [Rule, Intent][] = [
  [
    alone(
      either(
        sequence(show, words("saved|team|channel? notes")),
        roughly("what do you remember", "what notes do you|we have"),
      ),
    ),
    { intent: "notes" },
  ],
  [
    alone(
      either(
        sequence(show, roughly("council? stats|statistics")),
        words("how many councils have|did we run|had|held|convened"),
      ),
    ),
    { intent: "stats" },
  ],
  [
    alone(
      either(
        sequence(show, roughly("usage|spend|spending|cost|costs|budget")),
        words(
          "how much money? have|did|has|do we|i|you spent|spend|used|cost us?",
          "what have|did we|you spent|spend|cost us?",
        ),
        words(
          "how much budget is|do we? left|have left?",
          "how much have|do|did the? councils cost us?",
        ),
      ),
    ),
    { intent: "usage" },
  ],
];

const remember = either(
  sequence(roughly("remember"), words("this|that?", "for next time"), before(phrase.colon)),
  sequence(roughly("remember that?"), before(phrase.anyWord)),
  sequence(
    words("add|make|take|save a? note", "note"),
    either(before(phrase.colon), words("that")),
  ),
);
const reminder = sequence(roughly("remember"), words("to|when|what|how|me"));
const forget = either(
  sequence(
    roughly("forget|delete|remove|drop the? note number|about|on|that?"),
    optional(phrase.sign("#")),
  ),
  sequence(words("forget"), either(before(phrase.colon), words("that"))),
);

const format = words("adr|zip|folder|html|briefing|markdown|page|file|files");
const withoutContext = sequence(
  upTo(3, either(phrase.gap, phrase.sign("--("), phrase.please, words("but|and"))),
  either(
    sequence(
      roughly(
        "without|excluding|minus|omit|omitting",
        "with? no",
        "leave|leaving out",
        "dont include",
      ),
      roughly("the|its|our|any? thread|context|conversation|messages"),
    ),
    words("nocontext|nothread"),
    words("leave|leaving the thread|context|conversation|messages out"),
  ),
  optional(phrase.sign(")")),
);
const exported = sequence(
  roughly("export|download"),
  words(
    "it|this|that|everything?",
    "the|this|that full|last|latest? council|debate|record|verdict|decision|thread|one",
  ),
  words("as|to|in|into? a|an|the? decision? record?"),
  upTo(2, format),
  optional(withoutContext),
  optional(sequence(words("as|to|in a|an?"), upTo(2, format))),
  optional(withoutContext),
  done,
);

const records = roughly(
  "councils|council|decisions|decision|verdicts|verdict|debates|record|records|history",
);
const past = words("any|all|our|the? the|our? past|previous|earlier|old|older|prior|recent|last?");
const topic = words("about|on|for|regarding|re|around|mentioning|with|where|that?", "related to");
const search = either(
  sequence(
    roughly("search|find|list|show|lookup me|us|for|in|through?", "look|pull|dig|bring up|for"),
    past,
    records,
    topic,
  ),
  sequence(
    roughly("search"),
    before(
      either(
        phrase.colon,
        token(({ value }) => !/^(?:the|online|google)$/u.test(value)),
      ),
    ),
    words("for?"),
  ),
  sequence(
    optional(words("remind|tell me|us", "do you remember")),
    words(
      "what|when|why|where did|have|had|was? we|i already|ever|last? decide|decided|conclude|concluded|land|settle|agree|choose|pick",
    ),
    topic,
  ),
  sequence(
    words(
      "what did|has the|a last|previous? council|panel say|said|decide|decided|conclude|recommend",
    ),
    topic,
  ),
  sequence(
    words("what was|were|is", "whats"),
    past,
    words("decision|decisions|verdict|outcome"),
    words("on|about|for|regarding|re"),
  ),
  sequence(
    words("did|have|had|havent|didnt we already|ever? already|ever?"),
    either(
      words("decide|decided|discuss|discussed|debate|debated anything?"),
      words("have|had|run|ran|hold|held|do|done|convene|convened a|any council|councils"),
    ),
    topic,
  ),
  sequence(
    words("is|was|are|were there a|an?", "has there been a?", "do we have a?", "any"),
    past,
    records,
    topic,
  ),
  sequence(words("past|previous|earlier|prior"), records, topic),
);

const invert = either(
  sequence(roughly("invert"), words("it|that|this one?", "the|this|that council")),
  sequence(roughly("invert|flip|reverse"), words("the|this|that question|framing")),
  sequence(roughly("invert"), done),
  sequence(
    roughly("argue|rerun it|that|this? from|for? the opposite|other side|way|case|position?"),
    phrase.clauseEnd,
  ),
);

/** Elsewhere these ask for a search or for the bot's spend. */
const aboutCard = either(
  words("whats the|our cost|costs|budget", "what is|are the|our cost|costs|budget"),
  words("what did|has the council|panel", "whats the verdict|outcome", "what is|was the verdict"),
  words("did|have we discuss|discussed|debate|debated"),
  thisDecision,
);

function isAboutCard({ tokens, inCouncilThread }: ParsedText, head: number): boolean {
  return inCouncilThread && matches(aboutCard, tokens, head);
}

/** The commands that carry words of their own, which must not be read as a request. */
export function readDictation(message: ParsedText): Intent | undefined {
  const { tokens, clauses } = message;
  const head = clauses[0]?.head ?? 0;
  const plain = PLAIN.find(([rule]) => matches(rule, tokens, head));
  if (plain && !isAboutCard(message, head)) return plain[1];

  const afterForget = match(forget, tokens, head);
  const which =
    afterForget &&
    cutFrom(message, afterForget)
      .replace(/[.!?]$/u, "")
      .replace(/^(\d+) please$/iu, "$1");
  if (which) return { intent: "forget-note", which };

  const afterRemember = matches(reminder, tokens, head) ? undefined : match(remember, tokens, head);
  const note = afterRemember && cutFrom(message, afterRemember);
  return note ? { intent: "remember", note } : undefined;
}

export function readCommand(message: ParsedText, { head }: Clause): Intent | undefined {
  const { tokens, addressed, inCouncilThread } = message;
  if ((addressed || inCouncilThread) && isInversion(message, head)) return { intent: "invert" };
  if (!addressed) return undefined;
  const afterRecord = match(phrase.recordDecision, tokens, head);
  if (afterRecord !== undefined) return decisionAfter(message, afterRecord);
  const lookup = readLookup(message, head);
  if (lookup) return lookup;

  const afterExport = match(exported, tokens, head);
  if (afterExport !== undefined) return exportIn(tokens.slice(head, afterExport));

  const afterSearch = match(search, tokens, head);
  if (afterSearch === undefined || isAboutCard(message, head)) return undefined;
  return {
    intent: "search",
    question: cutFrom(message, afterSearch).replace(/(?: before| already)?\?$/u, ""),
  };
}

export function exportIn(tokens: ParsedText["tokens"]): Intent {
  const said = (...names: string[]): boolean => tokens.some(({ value }) => names.includes(value));
  return {
    intent: "export",
    format: said("adr") ? "adr" : said("zip", "folder", "files", "markdown") ? "folder" : "html",
    ...(tokens.some((_, at) => matches(withoutContext, tokens, at)) && { context: false }),
  };
}

/** It starts a paid council, so it has to end the message: "invert it onto a plate" does not. */
function isInversion({ tokens }: ParsedText, head: number): boolean {
  return invert(tokens, head).some((after) => matches(done, tokens, after));
}

export function readCancel({ tokens, clauses }: ParsedText): Intent | undefined {
  const opening = skip(either(phrase.leadIn, phrase.secondThoughts), tokens, 0);
  // In a question, a later "stop" is one of the options: "do we pause, stop, or go on?"
  const asks = tokens.some(({ value }) => value === "?");
  const heads = asks ? [opening] : [opening, ...clauses.map(({ head }) => head)];
  return heads.some((head) => matches(phrase.cancel, tokens, head))
    ? { intent: "cancel" }
    : undefined;
}
