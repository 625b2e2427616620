import type { Options } from "../engine/record/options.ts";
import { either, end, match, matches, optional, sequence, upTo, words } from "./grammar.ts";
import type { Vocabulary } from "./intent.ts";
import { type ParsedText, parseText } from "./clauses.ts";
import * as phrase from "./phrases.ts";
import { combine } from "./problems.ts";
import { namesOf, type Source } from "./seats.ts";
import { CERTAIN, DISTINCT, LIKELY, readSettings, type Setting } from "./option-phrases.ts";
import type { Token } from "./tokens.ts";

export interface Lifted {
  /** The message without its options. */
  rest: ParsedText;
  options: Options;
  problem: string | undefined;
  /** Seats were called on to speak, or head the message as those whom it is for. */
  asksSeats: boolean;
  namesPanel: boolean;
}

/** Options in a row, with the words that join them. */
interface Run {
  start: number;
  end: number;
  settings: Setting[];
  /** It opens with a word such as "use" or "with". */
  isIntroduced: boolean;
}

/** What stands before a run. */
type Position = "modifier" | "trigger" | "opening" | "clause" | "sentence";

interface Scan extends Source {
  settingsAt: (at: number) => Setting[];
}

/** More than there are options. It keeps the work at each token bounded. */
const MAX_RUN = 12;

const introduction = upTo(
  6,
  either(
    phrase.please,
    words(
      "and|but|also|then|just|only|with|using|use|in|as|at|via|do|go|run|try|lets|max|a|an|the",
    ),
    words(
      "make|run|do|keep|give|limit|cap|hold it|this|them|me|us to?",
      "stick to|with",
      "bring|pull|loop in",
      "this time",
      "up to",
    ),
    words("i|we just|only? want|need", "id|wed like", "show me|us"),
  ),
);
const courtesy = upTo(
  3,
  either(
    phrase.please,
    words("only|max|tops|each", "is enough|fine|plenty", "will do", "this time", "for this one?"),
  ),
);
const joint = optional(phrase.sign(",;+&/"));
const opener = either(phrase.gap, phrase.sign("(["));
const closer = either(end, phrase.gap, phrase.sign(")]"), phrase.thanks);
const softPause = phrase.sign(",;—–-");
const subject = either(
  words("to|about|on|re|regarding|over|for|around|into|if"),
  phrase.subjectOpener,
);
const askedSubject = either(subject, phrase.link, phrase.pointer);
const alternative = sequence(softPause, upTo(3, phrase.anyWord), words("or|vs|versus"));
const manner = words("with|using", "in debate|guided");
const trailing = words("with|using|for|over");
/** It opens a second request to the bot, which needs no comma before it. */
const instruction = words(
  "and|but please? make|run|do|keep|give|limit|cap it",
  "and|but please? bring in",
  "and|but please? ask the team first",
);

/**
 * Takes the options out of a message. Words count as options only where they stand apart from the
 * question: inside or right after the trigger, in a clause of their own, or, if they are distinct
 * enough, at the end of a sentence.
 */
export function liftOptions(message: ParsedText, vocabulary: Vocabulary): Lifted {
  const { text, tokens } = message;
  const source = { text, tokens, names: namesOf(vocabulary) };
  const known: Setting[][] = [];
  const scan = { ...source, settingsAt: (at: number) => (known[at] ??= readSettings(source, at)) };
  const places = placesOf(message);
  const heads = new Set(message.clauses.map(({ head }) => head));

  const runs: Run[] = [];
  let asksSeats = false;
  let inQuestion = false;
  let triedUntil = 0;
  for (let at = 0; at < tokens.length;) {
    const position = places.get(at) ?? (matches(opener, tokens, at - 1) ? "clause" : "sentence");
    // A long run that does not stand apart is not tried again from each of its words.
    const isInside = position === "sentence" && at < triedUntil && tokens[at + 1]?.value !== "=";
    const candidates = isInside ? [] : runsAt(scan, at);
    if ((candidates.at(-1)?.end ?? 0) - at > MAX_RUN) triedUntil = at + MAX_RUN;
    const run = candidates.findLast((it) => standsApart(scan, it, position, inQuestion));
    if (run) {
      runs.push(run);
      asksSeats ||= isAskingSeats(tokens, run, position, heads);
    } else if (matches(phrase.gap, tokens, at)) inQuestion = false;
    else inQuestion ||= matches(phrase.subjectOpener, tokens, at);
    at = run?.end ?? at + 1;
  }

  const settings = runs.flatMap((run) => run.settings);
  const { options, problem } = combine(settings.map((it) => it.options));
  return {
    rest: runs.length > 0 ? parseText({ ...message, text: without(message, runs) }) : message,
    options,
    problem: settings.find((it) => it.problem)?.problem ?? problem,
    asksSeats,
    namesPanel: vocabulary.panels.some((panel) =>
      options.seats?.some((seat) => seat.split("@")[0] === panel),
    ),
  };
}

function placesOf({ tokens, clauses }: ParsedText): Map<number, Position> {
  const places = new Map<number, Position>();
  for (const { start, head } of clauses) {
    places.set(head, start === 0 ? "opening" : "clause");
    const afterTrigger = match(phrase.anyTrigger, tokens, head);
    if (afterTrigger === undefined) continue;
    for (let at = head + 1; at < afterTrigger; at++) places.set(at, "modifier");
    places.set(afterTrigger, "trigger");
    if (matches(opener, tokens, afterTrigger)) places.set(afterTrigger + 1, "opening");
    const afterPointer = match(
      sequence(optional(phrase.link), phrase.pointer),
      tokens,
      afterTrigger,
    );
    if (afterPointer !== undefined) places.set(afterPointer, "trigger");
  }
  return places;
}

/** Each run that starts here, the shortest first. */
function runsAt({ tokens, settingsAt }: Scan, start: number): Run[] {
  const runs: Run[] = [];
  let settings: Setting[] = [];
  let isIntroduced = false;
  for (let at = start; settings.length < MAX_RUN;) {
    const readings = introduction(tokens, at)
      .flatMap((from) => settingsAt(from))
      .toSorted(
        (a, b) =>
          a.end - b.end ||
          Number(a.asksSeats ?? 0) - Number(b.asksSeats ?? 0) ||
          a.sureness - b.sureness,
      );
    // What looks like a stranger's name may be the next option, so a sound reading goes on.
    const longest = readings.findLast((it) => !it.problem) ?? readings.at(-1);
    if (!longest) break;
    if (at === start) isIntroduced = introduction(tokens, at).length > 1;
    for (const reading of readings) {
      const stop = match(courtesy, tokens, reading.end) ?? reading.end;
      runs.push({ start, end: stop, settings: [...settings, reading], isIntroduced });
    }
    settings = [...settings, longest];
    at = match(sequence(courtesy, joint), tokens, longest.end) ?? longest.end;
  }
  return runs.toSorted((a, b) => a.end - b.end);
}

function standsApart({ tokens }: Scan, run: Run, position: Position, inQuestion: boolean): boolean {
  const { start, end: after, settings, isIntroduced } = run;
  const sureness = Math.max(...settings.map((it) => it.sureness));
  const isClosed = matches(closer, tokens, after);
  const isAsked = tokens[after]?.value === "?";
  const hasSubject = matches(subject, tokens, after);
  if (settings.every((it) => it.sureness === CERTAIN) && !isIntroduced) return true;

  switch (position) {
    case "modifier":
      return !isIntroduced && matches(phrase.triggerNoun, tokens, after);
    case "trigger":
      if (hasPair(tokens, run) && settings.at(-1)?.problem) return true;
      // After "have the models debate", "two vendors for SMS" is the subject.
      return (
        isClosed ||
        (hasSubject &&
          (isIntroduced || sureness >= LIKELY || matches(phrase.council, tokens, start - 1)))
      );
    case "sentence": {
      if (!isClosed || matches(phrase.functionWord, tokens, start - 1)) return false;
      if (sureness === CERTAIN) return true;
      if (matches(instruction, tokens, start) && !inQuestion) return true;
      if (isAsked) return false;
      if (inQuestion)
        return sureness >= DISTINCT && (!isIntroduced || matches(manner, tokens, start));
      if (sureness !== LIKELY) return sureness > LIKELY;
      // "On doing 3 rounds" is the subject, and "on the lease 3 rounds" is not.
      const isObject = isIntroduced || tokens[start - 1]?.value.endsWith("ing");
      return (
        matches(trailing, tokens, start) || (!isObject && "rounds" in (settings[0]?.options ?? {}))
      );
    }
    default: {
      if (settings.at(-1)?.isOpen) return true;
      if (settings.at(-1)?.asksSeats) return isClosed || matches(askedSubject, tokens, after);
      if (sureness >= DISTINCT) return isClosed || hasSubject;
      // One item of a list: "light, medium or heavy?"
      if (matches(alternative, tokens, after) && !matches(subject, tokens, after + 1)) return false;
      const seatsLead = position === "opening" && settings.at(-1)?.options.seats && hasSubject;
      if (sureness === LIKELY)
        return isClosed || Boolean(seatsLead) || matches(phrase.subjectOpener, tokens, after);
      // "Heavy, wet snow is forecast" only looks like an option up to its comma.
      const runsOn = tokens[after]?.value === "," && !matches(subject, tokens, after + 1);
      const isSetOff = isIntroduced || (position === "opening" && !runsOn) || settings.length > 1;
      if (position === "opening" && settings[0]?.problem && hasSubject) return true;
      return isClosed && !isAsked && (isSetOff || matches(phrase.lastWords, tokens, after));
    }
  }
}

function hasPair(tokens: Token[], run: Run): boolean {
  return tokens.slice(run.start, run.end).some(({ value }) => value === "=");
}

function isAskingSeats(tokens: Token[], run: Run, position: Position, heads: Set<number>): boolean {
  // Only in a clause that could hold a request: not after "if it floods again,".
  const isLive = [0, 1, 2, 3, 4].some((ahead) => heads.has(run.start + ahead));
  if (!isLive || !run.settings.some((it) => it.options.seats)) return false;
  if (run.settings.some((it) => it.asksSeats)) return !matches(phrase.postponed, tokens, run.end);
  return position === "opening" && matches(either(phrase.colon, phrase.link), tokens, run.end);
}

/** The text without the runs, and without the punctuation and emphasis that set them off. */
function without({ text, tokens }: ParsedText, runs: Run[]): string {
  let kept = "";
  let from = 0;
  for (const run of runs) {
    let { start, end: after } = run;
    if (
      matches(phrase.sign("(["), tokens, start - 1) &&
      matches(phrase.sign(")]"), tokens, after)
    ) {
      start--;
      after++;
    } else if (matches(softPause, tokens, start - 1)) {
      if (matches(closer, tokens, after)) start--;
    } else if (
      matches(phrase.pause, tokens, start - 1) &&
      matches(phrase.sign(".,;!?"), tokens, after)
    )
      after++;

    let cutFrom = tokens[start]?.start ?? from;
    while (cutFrom > from && " *_".includes(text.charAt(cutFrom - 1))) cutFrom--;
    kept += text.slice(from, cutFrom);
    // In "convene a council rounds=3 lease or buy?" the option was all that ended the trigger.
    const endsTrigger = matches(phrase.triggerEnd, tokens, start - 1) && hasPair(tokens, run);
    if (endsTrigger && !matches(closer, tokens, after)) kept += ",";
    from = tokens[after - 1]?.end ?? from;
    while (text[from] === "*" || text[from] === "_") from++;
  }
  return kept + text.slice(from);
}
