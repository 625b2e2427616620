import { readCancel, readCommand, readDictation } from "./commands.ts";
import { matches } from "./grammar.ts";
import type { Intent, Utterance, Vocabulary } from "./intent.ts";
import { type Lifted, liftOptions } from "./extract-options.ts";
import { type ParsedText, parseText } from "./clauses.ts";
import * as phrase from "./phrases.ts";
import { readConvene, readFollowUp } from "./request.ts";
import { readUntriggered } from "./untriggered.ts";

/**
 *     message = [background] lead-in* (command | request)
 *     request = trigger [link] [pointer] [question] [sign-off]
 *
 * Options are lifted out before a request is read. Only a message addressed to the bot may have
 * background, or ask without a trigger.
 */
export function parse(utterance: Utterance, vocabulary: Vocabulary): Intent {
  const message = parseText(utterance);
  const { tokens, clauses, addressed } = message;
  const [first = { start: 0, head: 0 }] = clauses;
  const command = (addressed ? readDictation(message) : undefined) ?? readCommand(message, first);
  if (command) return command;
  if (!addressed && !matches(phrase.anyTrigger, tokens, first.head)) return { intent: "none" };

  const lifted = liftOptions(message, vocabulary);
  const intent = readRequest(lifted) ?? (addressed ? readRest(message, lifted) : undefined);
  if (!intent) return { intent: "none" };
  const { problem } = lifted;
  return problem && "options" in intent ? { intent: "invalid", problem } : intent;
}

/** The first clause that is understood settles the intent. */
function readRequest({ rest, options }: Lifted): Intent | undefined {
  for (const clause of rest.clauses) {
    const intent =
      readConvene(rest, clause, options) ??
      readFollowUp(rest, clause, options) ??
      readCommand(rest, clause);
    if (intent) return intent;
  }
  return undefined;
}

function readRest(message: ParsedText, lifted: Lifted): Intent {
  return readCancel(message) ?? readUntriggered(lifted);
}
