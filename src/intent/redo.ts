import { isQuestion, type ParsedText } from "./clauses.ts";
import { before, either, find, match, matches, sequence, skip, words } from "./grammar.ts";
import type { Intent } from "./intent.ts";
import * as phrase from "./phrases.ts";
import { cut, cutFrom } from "./question.ts";
import * as reply from "./reply-phrases.ts";

const ending = either(phrase.clauseEnd, before(reply.given));
const redo = sequence(reply.redo, ending);
const anyRedo = sequence(
  words("maybe|perhaps?"),
  either(reply.redo, reply.retry),
  either(ending, before(either(reply.hedge, words("lol")))),
);
const urging = either(phrase.please, words("so"));
const polite = words("can|could|would|will you|u|we");
/** After one of these, a redo is talked about. */
const mentioning = either(
  phrase.functionWord,
  phrase.disclaimer,
  words("they|should|could|would|will|wont|cant|might|that|this|why|what|no"),
);

/** A redo starts a council, so anything short of a plain request waits for the button. */
export function readRedo(message: ParsedText): Intent | undefined {
  const { tokens, clauses } = message;
  for (const { start, head } of clauses) {
    const at = skip(reply.filler, tokens, head);
    const after = match(anyRedo, tokens, at);
    if (after === undefined) continue;
    const rest = tokens.slice(after, find(phrase.fullStop, tokens, after));
    if (find(reply.wording, rest) !== undefined) return undefined;
    const isWondering =
      matches(reply.questionMark, tokens, after + rest.length) &&
      find(either(polite, phrase.please), tokens.slice(start, after + rest.length)) === undefined;
    const isSure =
      matches(redo, tokens, at) &&
      !isWondering &&
      find(either(reply.hedge, phrase.declined), tokens) === undefined &&
      !matches(phrase.retraction, tokens, skip(phrase.gap, tokens, after));
    return redoOf(message, start, after, isSure);
  }
  return isQuestion(message) ? undefined : readRunOn(message);
}

/** With no punctuation before it: "budget is 50k so redo it". */
function readRunOn(message: ParsedText): Intent | undefined {
  const { tokens } = message;
  const at = find(redo, tokens);
  if (at === undefined) return undefined;
  const isUrged = matches(urging, tokens, at - 1);
  if (!isUrged && matches(mentioning, tokens, at - 1)) return undefined;
  const doubt = either(reply.hedge, phrase.declined, words("said|says|told|asked|type|typed"));
  const isSure = isUrged && find(doubt, tokens) === undefined;
  return redoOf(message, isUrged ? at - 1 : at, match(redo, tokens, at) ?? at, isSure);
}

/** The fact is what stands around the request. */
function redoOf(message: ParsedText, start: number, after: number, isSure: boolean): Intent {
  const { text, tokens } = message;
  const from = skip(either(phrase.please, words("with|but|and")), tokens, after);
  const fact = [cut(text, tokens.slice(0, start)), cutFrom(message, from)]
    .filter(Boolean)
    .join("\n\n");
  return { intent: "redo", fact, ...(!isSure && { confirm: true }) };
}
