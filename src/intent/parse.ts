import { readCancel, readCommand, readDictation } from "./commands.ts";
import { matches } from "./grammar.ts";
import type { Intent, Utterance, Vocabulary } from "./intent.ts";
import { type Lifted, liftOptions } from "./extract-options.ts";
import { type ParsedText, parseText } from "./clauses.ts";
import * as phrase from "./phrases.ts";
import { readSequel } from "./redo.ts";
import { notesOwnView, readReply } from "./reply.ts";
import { readConvene, readFollowUp } from "./request.ts";
import { readUntriggered } from "./untriggered.ts";

/**
 *     message = [background] lead-in* (command | request)
 *     request = trigger [link] [pointer] [question] [sign-off]
 *
 * Options are lifted out before a request is read. Only a message addressed to the bot may ask
 * without a trigger, or start a council from a later sentence with no Start button.
 */
export function parse(utterance: Utterance, vocabulary: Vocabulary): Intent {
  const message = parseText(utterance);
  const { tokens, clauses, addressed } = message;
  const [first = { start: 0, head: 0 }] = clauses;
  const dictated = addressed ? readDictation(message) : undefined;
  const isView = dictated?.intent === "remember" && notesOwnView(message);
  const command = isView ? undefined : (dictated ?? readCommand(message, first));
  if (command) return command;
  const hasTrigger = clauses.some(({ head }) => matches(phrase.anyTrigger, tokens, head));
  if (!addressed && !hasTrigger) return { intent: "none" };

  const lifted = liftOptions(message, vocabulary);
  const isUnderCard = addressed && message.inCouncilThread;
  const triggered = readRequest(lifted);
  const request =
    isUnderCard && triggered?.intent === "convene"
      ? (readSequel(message, lifted) ?? triggered)
      : triggered;
  const intent =
    isUnderCard && request?.intent === "none"
      ? readReply(message, lifted)
      : (request ?? (addressed ? readRest(message, lifted) : undefined));
  if (!intent) return { intent: "none" };
  const { problem } = lifted;
  return problem && "options" in intent ? { intent: "invalid", problem } : intent;
}

/** The first clause that is understood settles the intent. */
function readRequest({ rest, options }: Lifted): Intent | undefined {
  for (const clause of rest.clauses) {
    const isOverheard = !rest.addressed && clause.start > 0;
    const convene = readConvene(rest, clause, options);
    if (isOverheard && convene?.intent === "convene") return { ...convene, confirm: true };
    if (isOverheard) continue;
    const intent = convene ?? readFollowUp(rest, clause, options) ?? readCommand(rest, clause);
    if (intent) return intent;
  }
  return undefined;
}

function readRest(message: ParsedText, lifted: Lifted): Intent {
  if (message.inCouncilThread && !callsPanel(message, lifted)) return readReply(message, lifted);
  return readCancel(message) ?? readUntriggered(lifted);
}

/** Under a card, seats are asked about what they said, unless they are called in. */
function callsPanel({ tokens, clauses }: ParsedText, { asksSeats }: Lifted): boolean {
  return asksSeats && clauses.some(({ head }) => matches(phrase.callIn, tokens, head));
}
