import { type Clause, isQuestion, type ParsedText } from "./clauses.ts";
import { readCancel } from "./commands.ts";
import { readDecision } from "./decision.ts";
import { either, find, match, matches, type Rule, sequence, skip, words } from "./grammar.ts";
import type { Intent } from "./intent.ts";
import * as phrase from "./phrases.ts";
import { cutFrom } from "./question.ts";
import { readRedo } from "./redo.ts";
import * as reply from "./reply-phrases.ts";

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

/**
 * What a message to the bot means in a council's thread, when it holds no trigger and no command.
 * Whatever is not understood is a question, since that is answered in any language.
 */
export function readReply(message: ParsedText): Intent {
  const { tokens } = message;
  const says = (rule: Rule): boolean => opens(message, rule);
  const text = cutFrom(message, skip(phrase.greeting, tokens, 0));
  const asks = isQuestion(message);

  const command = readRedo(message) ?? readCancel(message) ?? readDecision(message);
  if (command) return command;
  if (says(reply.unseal) && !says(declined)) return { intent: "unseal" };
  if (says(onlyMarker)) return { intent: "view", text: "" };
  if (says(reply.addView) || says(reply.onTheRecord))
    return { intent: "view", text: viewIn(message) };
  if (says(reply.summary) && !asksMore(message)) return { intent: "summary" };
  if (says(help)) return { intent: "help" };
  if (isThanks(message)) return { intent: "none" };
  if (!tokens.some(({ kind }) => kind === "word" || kind === "quoted")) return { intent: "help" };
  if (asks || says(reply.questionOpener) || says(reply.request))
    return { intent: "ask", question: text };

  if (says(sequence(words("i think|believe?"), reply.correction)))
    return { intent: "redo", fact: text, confirm: true };
  if (says(reply.opinion) || find(reply.personally, tokens) !== undefined)
    return { intent: "view", text };
  if (says(declined)) return { intent: "help" };
  return find(either(reply.correction, reply.statement), tokens) === undefined
    ? { intent: "ask", question: text || message.text }
    : { intent: "redo", fact: text, confirm: true };
}

function opens({ tokens, clauses }: ParsedText, rule: Rule): boolean {
  return clauses.some((clause) => opensClause(rule, tokens, clause));
}

function opensClause(rule: Rule, tokens: ParsedText["tokens"], { head }: Clause): boolean {
  return matches(rule, tokens, head) || matches(rule, tokens, skip(reply.filler, tokens, head));
}

/** "Why Postgres? Short version please" is a question, and the summary does not answer it. */
function asksMore({ tokens, clauses }: ParsedText): boolean {
  const at = clauses.findIndex((clause) => opensClause(reply.summary, tokens, clause));
  return clauses
    .slice(0, at)
    .some((clause) => opensClause(either(reply.questionOpener, reply.request), tokens, clause));
}

/** The stance without the words that ask to have it recorded. */
function viewIn(message: ParsedText): string {
  const { tokens, clauses } = message;
  const head = clauses[0]?.head ?? 0;
  const marker = either(
    words("for|on the record", "ftr"),
    sequence(either(reply.addView, words("my view|take|stance|position|opinion")), phrase.colon),
  );
  return cutFrom(message, match(marker, tokens, head) ?? skip(phrase.greeting, tokens, 0));
}

/** Every clause is thanks or praise, so nothing in it waits for an answer. */
function isThanks(message: ParsedText): boolean {
  const { tokens, clauses } = message;
  const has = (rule: Rule): boolean => find(rule, tokens) !== undefined;
  if (isQuestion(message) || has(either(contrast, reply.correction))) return false;
  const isWarm =
    has(either(reply.praise, reply.farewell)) || tokens.some((it) => it.kind === "emoji");
  const isPleasant = ({ head }: Clause): boolean => {
    if (matches(phrase.clauseEnd, tokens, head) && !matches(phrase.thanks, tokens, head))
      return true;
    const rest = tokens.slice(head, find(phrase.gap, tokens, head));
    if (skip(reply.pleasantry, rest, 0) === rest.length) return true;
    const wantsMore = find(either(reply.request, words("why|what|how|can|could|now")), rest);
    return matches(reply.farewell, rest, 0) && has(reply.praise) && wantsMore === undefined;
  };
  return isWarm && clauses.every(isPleasant);
}
