// The replies to a card that start a paid council, and so have to be plain requests.
import type { ParsedText } from "./clauses.ts";
import { has, locate, type Part, partsOf } from "./cue.ts";
import type { Lifted } from "./extract-options.ts";
import { either, find, match, matches, sequence, skip, words } from "./grammar.ts";
import type { Intent } from "./intent.ts";
import * as phrase from "./phrases.ts";
import { cut, cutFrom } from "./question.ts";
import * as cues from "./redo-cues.ts";
import { correction } from "./reply-cues.ts";
import * as reply from "./reply-phrases.ts";

const KEEPS_OPTIONS =
  "A redo keeps the first council's options. Ask for it without them, or convene a new council with the options you want.";

const urging = either(reply.please, words("so"));
const polite = either(
  reply.please,
  words("mind", "can|could the|a|another"),
  words("can|could|would|will you|u|we", "kannst|puedes|podrías|peux|peuxtu|pouvezvous"),
);
const toPoint = sequence(words("focused|focusing?", "just|only"), words("just|only?"), phrase.link);

/** Anything short of a plain request waits for the button. */
export function readRedo(message: ParsedText, parts: Part[], lifted: Lifted): Intent | undefined {
  const { text, tokens } = message;
  const plain = locate(parts, cues.redo);
  const found = plain ?? locate(parts, cues.retry);
  if (!found) return undefined;
  const { part, at, after } = found;
  const isUrged = at > part.head && matches(urging, tokens, at - 1);
  const isOrder = at === part.head || isUrged;
  const isMentioned = has([slice(part, part.head, at)], cues.mentioning);
  if (!isOrder && (isMentioned || part.isAsked)) return undefined;

  const next = skip(reply.please, tokens, after);
  const rest = [slice(part, next), ...parts.filter(({ head }) => head > after)].filter(
    (it) => it.words !== "",
  );
  if (has(rest, cues.wording)) return undefined;
  const leadsToFact = has(rest.slice(0, 1), cues.given);
  // "Redo the onboarding flow" and "look again at the risks" have an object of their own.
  const hasObject = next < part.end && !leadsToFact && !matches(phrase.clauseEnd, tokens, next);
  if (hasObject && !plain && !has([part], cues.condition)) return undefined;
  if (lifted.problem ?? Object.keys(lifted.options).length > 0)
    return { intent: "invalid", problem: KEEPS_OPTIONS };

  const hasFact = leadsToFact || has(parts, correction) || /\d/u.test(text);
  const isSure =
    isOrder && !hasObject && (plain !== undefined || hasFact) && isMeant(message, parts, part);
  const start = at === part.head ? part.start : at - Number(isUrged);
  const from = skip(either(reply.please, words("with|but|and")), tokens, after);
  const fact = [cut(text, tokens.slice(0, start)), cutFrom(message, from)]
    .filter(Boolean)
    .join("\n\n");
  return { intent: "redo", fact, ...(!isSure && { confirm: true }) };
}

/** Under a card, "another council on the deposit" builds on the first, and "reconvene" repeats it. */
export function readSequel(message: ParsedText, lifted: Lifted): Intent | undefined {
  const parts = partsOf(message);
  return has(parts, cues.reconvene) ? readRedo(message, parts, lifted) : readAnotherCouncil(lifted);
}

/** A follow-up in other words than "go deeper". It has no button, so in doubt it is none. */
export function readAnotherCouncil({ rest, options }: Lifted): Intent | undefined {
  const { text, tokens } = rest;
  const parts = partsOf(rest);
  const found =
    locate(parts, cues.followUp) ??
    (has(parts, cues.ownCouncil) ? locate(parts, cues.startOne) : undefined);
  if (!found || !isMeant(rest, parts, found.part) || has(parts, cues.meeting)) return undefined;
  const { part, after } = found;
  if (has(parts, cues.unrelated) || has([part], cues.ownWork)) return undefined;
  const from = match(toPoint, tokens, after);
  const question =
    from === undefined
      ? cutFrom(rest, skip(phrase.greeting, tokens, 0))
      : [cut(text, tokens.slice(0, part.start)), cutFrom(rest, from)].filter(Boolean).join("\n\n");
  return { intent: "follow-up", question, options };
}

/** The request in `part` is not wondered about, put off, reported or taken back. */
function isMeant({ tokens }: ParsedText, parts: Part[], part: Part): boolean {
  const isWondering =
    part.isAsked && find(polite, tokens.slice(part.start, part.end)) === undefined;
  const lastSaid = (parts[parts.indexOf(part) - 1]?.end ?? 0) - 1;
  const said = part.words.replace(/\b(?:as if|once more) /u, "");
  return (
    !isWondering &&
    !has([{ ...part, words: said }], cues.condition) &&
    !has(parts, cues.secondThoughts) &&
    find(phrase.declined, tokens) === undefined &&
    !(
      matches(phrase.disclaimer, tokens, lastSaid) &&
      !matches(phrase.sign(".!"), tokens, lastSaid + 1)
    ) &&
    find(sequence(phrase.pause, reply.takenBack), tokens, part.end) === undefined
  );
}

function slice(part: Part, from: number, to = part.end): Part {
  const kept = part.words.split(" ").slice(from - part.head, to - part.head);
  return { ...part, words: kept.map((word) => `${word} `).join("") };
}
