// Checks the options that a message states, whether the grammar or the reader found them.
import { FLOWS } from "../engine/flows.ts";
import {
  MAX_ROUNDS,
  MAX_SEATS,
  MIN_SEATS,
  type Options,
  TIERS,
  VERDICT_MODES,
} from "../engine/record/options.ts";
import { memo } from "../lib/memo.ts";
import { clip, joinWithOr } from "../text/text.ts";
import { t } from "../words/words.ts";
import type { Intent, Vocabulary } from "./intent.ts";

/** An option as it was typed: `rounds=3` is `["rounds", "3"]`. */
export type Setting = [key: string, value: string];

type Problem = Extract<Intent, { intent: "invalid" }>;

const ECHO_CHARACTERS = 40;
const CASTINGS = [...TIERS, "paste", "provider/model"];
const YES = ["yes", "true", "on"];
const NO = ["no", "false", "off"];

const SETTINGS: Record<string, (value: string, vocabulary: Vocabulary) => Options | Problem> = {
  flow: (value) => oneOf("flow", value, FLOWS),
  tier: (value) => oneOf("tier", value, [...TIERS, "auto"]),
  verdict: (value) => oneOf("verdict", value, VERDICT_MODES),
  rounds: readRounds,
  panel: readPanel,
  seats: readSeats,
  referee: readReferee,
  paste: (value) => yesOrNo("paste", value, { paste: true }, {}),
  sealed: (value) => yesOrNo("sealed", value, { sealed: true }, {}),
  vendors: (value) => yesOrNo("vendors", value, { vendors: true }, {}),
  research: (value) => yesOrNo("research", value, { research: true }, { research: false }),
  grounders: (value) => yesOrNo("grounders", value, {}, { grounders: false }),
  synthesis: (value) => yesOrNo("synthesis", value, {}, { verdict: "none" }),
};

export const SETTING_KEYS = Object.keys(SETTINGS);

/** The intent with the options that its settings add up to, or else what is wrong with them. */
export function withOptions<Asked extends Intent>(
  intent: Asked,
  settings: Setting[],
  vocabulary: Vocabulary,
): Asked | Problem {
  if (settings.length === 0) return intent;
  if (!("options" in intent) && settings.some(([key]) => key !== "research"))
    return invalid(t("A redo keeps its options. To change them, convene a new council."));
  const options: Options = {};
  for (const [key, value] of settings) {
    const stated = readSetting(key, value, vocabulary);
    if ("problem" in stated) return stated;
    const { seats, ...single } = stated;
    const clash = findClash(options, single);
    if (clash) return invalid(clash);
    Object.assign(options, single);
    if (seats) options.seats = distinctSeats([...(options.seats ?? []), ...seats]);
  }
  const problem = findConflict(options);
  if (problem) return invalid(problem);
  return "options" in intent ? { ...intent, options } : { ...intent, research: options.research };
}

/** A later entry wins, so an id comes before another lens's name. */
const idsBySpelling = memo(({ lenses, panels }: Vocabulary) => {
  const names = lenses.flatMap(({ id, name, aliases = [] }) =>
    [name, ...aliases].map((it) => [spell(it), id] as const),
  );
  const ids = [...panels, ...lenses.map(({ id }) => id)].map((id) => [spell(id), id] as const);
  return new Map([...names, ...ids]);
});

/** The id of the lens or panel that a name stands for, however it is spaced or capitalised. */
export function findSeatId(name: string, vocabulary: Vocabulary): string | undefined {
  return idsBySpelling(vocabulary).get(spell(name));
}

function readSetting(key: string, value: string, vocabulary: Vocabulary): Options | Problem {
  const read = SETTING_KEYS.includes(key) ? SETTINGS[key] : undefined;
  if (read) return read(value, vocabulary);
  return invalid(
    t('There is no option "{name}". Use {values}.', {
      name: key,
      values: joinWithOr(SETTING_KEYS),
    }),
  );
}

function spell(name: string): string {
  return name.toLowerCase().replaceAll(/[^\p{L}\p{N}]/gu, "");
}

function invalid(problem: string): Problem {
  return { intent: "invalid", problem };
}

function notAllowed(option: string, values: readonly string[]): Problem {
  return invalid(t("The option {option} can be {values}.", { option, values: joinWithOr(values) }));
}

function oneOf<Key extends keyof Options>(
  key: Key,
  typed: string,
  values: readonly (Options[Key] & string)[],
): Options | Problem {
  const value = values.find((it) => it === typed.toLowerCase());
  return value ? { [key]: value } : notAllowed(key, values);
}

function yesOrNo(key: string, typed: string, yes: Options, no: Options): Options | Problem {
  if (YES.includes(typed.toLowerCase())) return yes;
  return NO.includes(typed.toLowerCase()) ? no : notAllowed(key, ["yes", "no"]);
}

function isWithin(count: number, least: number, most: number): boolean {
  return Number.isInteger(count) && count >= least && count <= most;
}

function readRounds(typed: string): Options | Problem {
  const rounds = Number(typed);
  if (isWithin(rounds, 1, MAX_ROUNDS)) return { rounds };
  return invalid(t("A council has 1 to {most} rounds.", { most: MAX_ROUNDS }));
}

function readPanel(typed: string, vocabulary: Vocabulary): Options | Problem {
  if (typed.toLowerCase() === "all") return { panelSize: "all" };
  const panelSize = Number(typed);
  if (Number.isNaN(panelSize)) return readSeats(typed, vocabulary);
  if (isWithin(panelSize, MIN_SEATS, MAX_SEATS)) return { panelSize };
  return invalid(
    t("A council has {least} to {most} seats.", { least: MIN_SEATS, most: MAX_SEATS }),
  );
}

/** A model's id keeps its case. */
function readCasting(typed: string): string | undefined {
  return /^[^/]+\/./u.test(typed) ? typed : CASTINGS.find((it) => it === typed.toLowerCase());
}

function readReferee(typed: string): Options | Problem {
  const referee = readCasting(typed);
  return referee ? { referee } : notAllowed("referee", CASTINGS);
}

function readSeats(typed: string, vocabulary: Vocabulary): Options | Problem {
  if (/^\d+$/u.test(typed)) return readPanel(typed, vocabulary);
  const seats: string[] = [];
  for (const seat of typed.split(",")) {
    const [name = "", ...cast] = seat.trim().split("@");
    const id = name.toLowerCase() === "plain" ? "plain" : findSeatId(name, vocabulary);
    if (!id) return unknownSeat(name, vocabulary);
    const casting = readCasting(cast.join("@"));
    if (cast.length > 0 && !casting)
      return invalid(t("After a seat's @ comes {values}.", { values: joinWithOr(CASTINGS) }));
    seats.push(casting ? `${id}@${casting}` : id);
  }
  return { seats };
}

function unknownSeat(typed: string, { lenses, panels }: Vocabulary): Problem {
  return invalid(
    t('There is no lens or panel called "{name}". Use {values}.', {
      name: clip(typed, ECHO_CHARACTERS),
      values: joinWithOr([...lenses.map(({ id }) => id), ...panels]),
    }),
  );
}

/** A lens sits once however often it is named, but each "plain" is another seat. */
function distinctSeats(seats: string[]): string[] {
  return seats.filter((it, at) => it.split("@")[0] === "plain" || seats.indexOf(it) === at);
}

function findClash(earlier: Options, later: Options): string | undefined {
  const keys = Object.keys(later) as (keyof Options)[];
  const key = keys.find((it) => it in earlier && earlier[it] !== later[it]);
  if (!key) return undefined;
  return t("You gave both {first} and {second} for the option {option}. Choose one.", {
    first: String(earlier[key]),
    second: String(later[key]),
    option: key === "panelSize" ? "panel" : key,
  });
}

/** The service refuses what else cannot go together, however the council was asked for. */
function findConflict(options: Options): string | undefined {
  const { flow, seats = [], verdict, referee, vendors, grounders } = options;
  if (vendors && seats.length > 0)
    return t("Plain seats have no lenses. Ask for one or the other.");
  if (verdict === "none" && referee)
    return t("With no verdict there is no referee. Drop one of the two.");
  if (grounders === false && flow !== "dual")
    return t('Only the dual flow has grounders. Ask for "dual flow without grounders".');
  return undefined;
}
