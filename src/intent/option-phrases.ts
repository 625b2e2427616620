import { FLOWS } from "../engine/flows.ts";
import { type Options, TIERS, VERDICT_MODES } from "../engine/record/options.ts";
import {
  before,
  either,
  match,
  matches,
  optional,
  roughly,
  type Rule,
  sequence,
  token,
  words,
} from "./grammar.ts";
import * as phrase from "./phrases.ts";
import { allowed, unknownKey, unknownSeat } from "./problems.ts";
import { castingOf, readSeats, readValue, type SeatList, type Source } from "./seats.ts";
import { isTypoOf } from "./spelling.ts";
import type { Token } from "./tokens.ts";

/** How surely a phrase is about the council. The less sure, the more apart it has to stand. */
const EVERYDAY = 0; // "heavy", "two vendors"
export const LIKELY = 1; // "3 rounds", "the skeptic and the builder"
export const DISTINCT = 2; // "heavy tier", "no synthesis"
export const CERTAIN = 3; // "rounds=3"

/** One option, as one phrase states it. */
export interface Setting {
  end: number;
  sureness: number;
  options: Options;
  problem?: string;
  /** It calls on seats to speak: "ask the skeptic and the builder". */
  asksSeats?: true;
  /** The subject follows with no link: "get them to look at the lease". */
  isOpen?: true;
}

const NUMBERS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split(
    " ",
  );
const COUNTS = new Map([
  ...NUMBERS.map((word, count) => [word, count] as const),
  ...Object.entries({ single: 1, couple: 2, dozen: 12, fifty: 50, hundred: 100 }),
]);
const SEAT_NOUNS = "seat|model|vendor|panelist|panellist|member|voice|provider|llm|ai|person";
/** Tokens lose their hyphens, so "3-round" is one word. */
const COMPOUND = new RegExp(`(?:round|${SEAT_NOUNS})s?$`, "u");

function countOf(word: string): number | undefined {
  const number = word.replace(COMPOUND, "");
  return /^-?\d+(?:\.\d+)?$/u.test(number) ? Number(number) : COUNTS.get(number);
}

const number = token(({ value }) => !COMPOUND.test(value) && countOf(value) !== undefined);

function counted(nouns: string): Rule {
  const compound = new RegExp(`.(?:${nouns})s?$`, "u");
  return either(
    sequence(
      number,
      words("of? more|different|quick|full|ai?"),
      roughly(`${nouns}|${nouns.replaceAll("|", "s|")}s`),
    ),
    token(({ value }) => compound.test(value) && countOf(value) !== undefined),
  );
}

function countIn(span: Token[]): number {
  return span.map(({ value }) => countOf(value)).find((count) => count !== undefined) ?? 0;
}

function choiceOf<T extends string>(choices: readonly T[], typed: string): T | undefined {
  const stem = typed.toLowerCase().replace(/(?:ly|weight|tier|mode|style|flow)$/u, "");
  return choices.find((choice) => stem === choice || isTypoOf(stem, choice));
}

function choiceIn<T extends string>(choices: readonly T[], span: Token[]): T {
  return span.flatMap(({ value }) => choiceOf(choices, value) ?? [])[0] as T;
}

const TIER_CHOICES = [...TIERS, "auto"] as const;
const tier = token(({ value }) => choiceOf(TIER_CHOICES, value) !== undefined);
const flow = token(({ value }) => choiceOf(FLOWS, value) !== undefined);
const without = words("no|without|skip|drop|minus", "dont|no need|want|give for|me|us?");
const lacking = (things: Rule): Rule => sequence(without, words("a|the|any? final?"), things);
const wholeDebate = words("full|whole|raw|entire debate|answers|transcript");
const seatNouns = roughly("vendor|vendors|model|models|provider|providers");

const rounds = (span: Token[]): Options => ({ rounds: countIn(span) });
const panelSize = (span: Token[]): Options => ({ panelSize: countIn(span) });
const namedTier = (span: Token[]): Options => ({ tier: choiceIn(TIER_CHOICES, span) });
const namedFlow = (span: Token[]): Options => ({ flow: choiceIn(FLOWS, span) });
const referee = (span: Token[]): Options => ({ referee: choiceIn(TIERS, span) ?? "paste" });

const PHRASES: [sureness: number, rule: Rule, meaning: Options | ((span: Token[]) => Options)][] = [
  [
    LIKELY,
    sequence(
      words("for|over? a|just|only?"),
      counted("round"),
      words("of? debate|discussion", "only?"),
    ),
    rounds,
  ],
  [
    DISTINCT,
    sequence(counted("round"), words("debate")),
    (span) => ({ ...rounds(span), flow: "debate" }),
  ],
  [LIKELY, counted("model|panelist|panellist|llm"), panelSize],
  [EVERYDAY, sequence(counted(SEAT_NOUNS), words("panel?")), panelSize],
  [LIKELY, sequence(words("panel of", "panel size of?"), number), panelSize],
  [
    EVERYDAY,
    sequence(
      words("every|all of? the|your? available|single?"),
      seatNouns,
      words("available?", "you|we have|got", "youve|weve got"),
    ),
    { panelSize: "all" },
  ],
  [EVERYDAY, tier, namedTier],
  [EVERYDAY, sequence(tier, words("mode|model|models|seats|one")), namedTier],
  [DISTINCT, either(sequence(tier, words("tier")), sequence(words("tier"), tier)), namedTier],
  [
    DISTINCT,
    sequence(words("on the?"), tier, words("tier"), before(either(phrase.colon, phrase.link))),
    namedTier,
  ],
  [
    DISTINCT,
    words("pick|choose the tier yourself|automatically?", "you pick|choose the tier"),
    { tier: "auto" },
  ],
  [EVERYDAY, flow, namedFlow],
  [
    DISTINCT,
    either(sequence(flow, words("mode|flow|format|style")), sequence(words("flow"), flow)),
    namedFlow,
  ],
  [
    DISTINCT,
    words("step by step with me|us", "stepbystep with me|us", "guide me|us through it"),
    { flow: "guided" },
  ],
  [
    DISTINCT,
    either(
      sequence(
        optional(sequence(wholeDebate, words("but|and|with?"))),
        lacking(roughly("synthesis|verdict|referee")),
      ),
      roughly("dont synthesize|synthesise it?", "do not synthesize|synthesise it?"),
    ),
    { verdict: "none" },
  ],
  [LIKELY, lacking(words("summary")), { verdict: "none" }],
  [LIKELY, wholeDebate, {}],
  [
    DISTINCT,
    either(
      lacking(roughly("recommendation|recommendations|lean")),
      words("just|only the|a map", "map only", "maponly", "dont recommend anything?"),
    ),
    { verdict: "map" },
  ],
  [LIKELY, words("with a recommendation"), { verdict: "lean" }],
  [DISTINCT, sequence(words(`${TIERS.join("|")}|pastein`), roughly("referee")), referee],
  [
    DISTINCT,
    words(
      "pastein seats|mode|only?",
      "paste in? seats|mode",
      "ill|well paste in? the? replies|answers|responses in|myself?",
      "i|we will paste in? the? replies|answers|responses",
    ),
    { paste: true },
  ],
  [
    DISTINCT,
    words("ask|asking|poll the|my|our? team|everyone|people|us first", "teamfirst", "sealed mode"),
    { sealed: true },
  ],
  [EVERYDAY, words("sealed", "team first"), { sealed: true }],
  [DISTINCT, lacking(roughly("grounder|grounders")), { grounders: false }],
  [
    DISTINCT,
    either(words("plain seats|models"), lacking(words("lenses|lens|personas"))),
    { vendors: true },
  ],
];

/** Every way to read one option at `at`, the longest first. */
export function readSettings(source: Source, at: number): Setting[] {
  const { tokens } = source;
  if (tokens[at]?.kind !== "word" && tokens[at]?.value !== "--") return [];
  const phrases = PHRASES.flatMap(([sureness, rule, meaning]): Setting[] => {
    const end = match(rule, tokens, at);
    if (end === undefined) return [];
    const options = typeof meaning === "function" ? meaning(tokens.slice(at, end)) : meaning;
    return [{ end, sureness, options }];
  });
  return [...readPair(source, at), ...phrases, ...readNamedSeats(source, at)].toSorted(
    (a, b) => b.end - a.end,
  );
}

// Seats in words

const seating = words(
  "with|using|use|include|including|featuring|add just|only?",
  "bring|pull|loop in",
);
const wish = words("i|we? want|need", "id|wed like|love", "i|we? would like|love");
const calling = either(
  words(
    "ask|get|consult|convene|summon|call",
    "bring|pull|loop|call in",
    "put this|it to",
    "run this|it|that by|past",
  ),
  sequence(optional(wish), words("to? hear from")),
  sequence(either(wish, words("get")), words("a|an|the?"), phrase.viewNoun, words("from|of")),
  wish,
);
/** These call on seats only if a verb follows: "what are the skeptic and the builder?" does not. */
const asking = words(
  "what|how would|do|does|might|will|is|are",
  "whatd|whats|have|let|can|could|would",
  "see|ask|hear|know|wonder|wondering|curious what",
);
const weighIn = words("to? weigh|chime in");
const transitive = words("at|debate|discuss|review|critique");

function readNamedSeats(source: Source, at: number): Setting[] {
  const { tokens } = source;
  const afterCall = match(calling, tokens, at);
  const afterAsk = match(asking, tokens, at);
  const from = afterAsk ?? afterCall ?? match(seating, tokens, at) ?? at;
  return readSeats(source, from).flatMap((list): Setting[] => {
    const { seats, unknown, isLabelled } = list;
    const asksSeats = (afterAsk ?? afterCall) !== undefined;
    const afterVerb = match(asksSeats ? phrase.opine : weighIn, tokens, list.end);
    if (afterAsk !== undefined && afterVerb === undefined) return [];
    const isIntroduced = from > at;
    // "The builder" alone may be the one who is doing the roof, and strangers need good company.
    const isSeating =
      unknown.length > 0
        ? isIntroduced && (isLabelled || seats.length > 0)
        : isIntroduced || isLabelled || seats.length > 1;
    if (!isSeating) return [];
    const isPlainly = unknown.length === 0 && (isLabelled || seats.length > 1);
    const isOpen = afterVerb !== undefined && matches(transitive, tokens, afterVerb - 1);
    return [
      {
        ...seatsSetting(source, list, isPlainly ? LIKELY : EVERYDAY),
        end: afterVerb ?? list.end,
        ...(asksSeats && { asksSeats }),
        ...(isOpen && { isOpen }),
      },
    ];
  });
}

function seatsSetting(
  { names }: Source,
  { end, seats, unknown }: SeatList,
  sureness: number,
): Setting {
  const [stranger] = unknown;
  const problem = stranger && unknownSeat(stranger, names.vocabulary);
  return { end, sureness, options: { seats }, ...(problem && { problem }) };
}

// key=value, "key: value" and --key value

function only<Key extends keyof Options>(
  key: Key,
  value: Options[Key] | undefined,
): Options | undefined {
  return value === undefined ? undefined : { [key]: value };
}

function switched(typed: string, on: Options, off: Options): Options | undefined {
  if (/^(?:true|yes|on)$/iu.test(typed)) return on;
  return /^(?:false|no|off|none)$/iu.test(typed) ? off : undefined;
}

const sized = (typed: string): Options | undefined =>
  only("panelSize", typed.toLowerCase() === "all" ? "all" : countOf(typed.toLowerCase()));

const KEYS: Record<string, (typed: string) => Options | undefined> = {
  flow: (typed) => only("flow", choiceOf(FLOWS, typed)),
  rounds: (typed) => only("rounds", countOf(typed.toLowerCase())),
  tier: (typed) => only("tier", choiceOf(TIER_CHOICES, typed)),
  panel: sized,
  seats: sized,
  verdict: (typed) => only("verdict", choiceOf(VERDICT_MODES, typed)),
  synthesis: (typed) => switched(typed, {}, { verdict: "none" }),
  referee: (typed) =>
    /^(?:light|medium|heavy|paste|.+\/.+)$/iu.test(typed)
      ? { referee: castingOf(typed) }
      : undefined,
  paste: (typed) => switched(typed, { paste: true }, {}),
  sealed: (typed) => switched(typed, { sealed: true }, {}),
  grounders: (typed) => switched(typed, {}, { grounders: false }),
};
const SYNONYMS = new Map(
  Object.entries({
    mode: "flow",
    round: "rounds",
    lenses: "seats",
    lens: "seats",
    panelsize: "panel",
    size: "panel",
    vendors: "panel",
    models: "panel",
  }),
);

function readPair(source: Source, at: number): Setting[] {
  const { tokens } = source;
  const isFlag = tokens[at]?.value === "--";
  const keyAt = isFlag ? at + 1 : at;
  const hasSign = matches(phrase.sign("=:"), tokens, keyAt + 1);
  const from = keyAt + (hasSign ? 2 : 1);
  const typed = isFlag || hasSign ? readValue(source, from) : undefined;
  if (!typed) return [];

  const word = tokens[keyAt]?.value.replaceAll("_", "") ?? "";
  const key =
    SYNONYMS.get(word) ?? Object.keys(KEYS).find((it) => it === word || isTypoOf(word, it));
  const isProse = tokens[keyAt + 1]?.value === ":";
  const { end } = typed;
  if (key === undefined) {
    const problem = unknownKey(word, Object.keys(KEYS));
    return isProse || isFlag ? [] : [{ end, sureness: EVERYDAY, options: {}, problem }];
  }
  const sureness = isProse || isFlag ? DISTINCT : CERTAIN;
  const options = KEYS[key]?.(typed.value);
  if (options) return [{ end, sureness, options }];

  const doubtful = isProse ? EVERYDAY : DISTINCT;
  const lists = key === "seats" || key === "panel" ? readSeats(source, from, true) : [];
  // In `seats=skeptic,builder, lease or buy?` the list ends at the space.
  const listed = lists.filter(
    (list) =>
      list.unknown.length === 0 ||
      isProse ||
      list.end === from + 1 ||
      isUnspaced(tokens, from, list.end),
  );
  if (listed.length === 0) return [{ end, sureness: doubtful, options: {}, problem: allowed(key) }];
  return listed.map((list) =>
    seatsSetting(source, list, isProse && list.unknown.length > 0 ? doubtful : sureness),
  );
}

function isUnspaced(tokens: Token[], from: number, end: number): boolean {
  return tokens
    .slice(from + 1, end)
    .every(({ start }, index) => start === tokens[from + index]?.end);
}
