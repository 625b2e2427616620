import { FLOWS } from "../engine/flows.ts";
import {
  MAX_ROUNDS,
  MAX_SEATS,
  MIN_SEATS,
  type Options,
  TIERS,
  VERDICT_MODES,
} from "../engine/record/options.ts";
import { clip } from "../text/text.ts";
import type { Vocabulary } from "./intent.ts";

const MAX_ECHO = 40;
const anyOf = new Intl.ListFormat("en-GB", { type: "disjunction" });
const CASTINGS = anyOf.format([...TIERS, "paste", "provider/model"]);
const SIZES = `A council has ${MIN_SEATS} to ${MAX_SEATS} seats.`;

const ALLOWED: Record<string, string> = {
  flow: `The flow can be ${anyOf.format(FLOWS)}.`,
  rounds: `A council has 1 to ${MAX_ROUNDS} rounds.`,
  tier: `The tier can be ${anyOf.format([...TIERS, "auto"])}.`,
  panel: SIZES,
  seats: SIZES,
  verdict: `The verdict can be ${anyOf.format(VERDICT_MODES)}.`,
  referee: `The referee can be ${CASTINGS}.`,
};

export function allowed(key: string): string {
  return ALLOWED[key] ?? `The option ${key} can be yes or no.`;
}

export function unknownKey(typed: string, keys: string[]): string {
  return `There is no option "${clip(typed, MAX_ECHO)}". Use ${anyOf.format(keys)}. If it is part of your question, put it in quotes.`;
}

export function unknownSeat(typed: string, { lenses, panels }: Vocabulary): string {
  const ids = lenses.map(({ id }) => id).join(", ");
  const named = panels.length > 0 ? ` Panels: ${panels.join(", ")}.` : "";
  return `There is no lens or panel called "${clip(typed, MAX_ECHO)}". Lenses: ${ids}.${named}`;
}

/** Adds up what the phrases of one message state. */
export function combine(stated: Options[]): { options: Options; problem: string | undefined } {
  const seats = [...new Set(stated.flatMap((it) => it.seats ?? []))];
  const plain = stated.flatMap((it) => it.seats ?? []).filter((it) => /^plain(?:@|$)/u.test(it));
  const values = new Map<string, unknown>();
  let clash: string | undefined;
  for (const [key, value] of stated.flatMap((it) => Object.entries(it) as [string, unknown][])) {
    if (key === "seats") continue;
    if (values.has(key) && values.get(key) !== value) {
      const name = key === "panelSize" ? "number of seats" : key;
      clash ??= `You gave both ${String(values.get(key))} and ${String(value)} for the ${name}. Choose one.`;
    }
    values.set(key, value);
  }
  // A lens sits once however often it is named, but each "plain" is another seat.
  const all = [...seats.filter((it) => !plain.includes(it)), ...plain];
  const options: Options = { ...Object.fromEntries(values), ...(all.length > 0 && { seats: all }) };
  return { options, problem: clash ?? impossible(options) };
}

function impossible(options: Options): string | undefined {
  const { flow, rounds, panelSize, seats = [], verdict, referee, vendors, grounders } = options;
  if (rounds !== undefined && !isWithin(rounds, 1, MAX_ROUNDS)) return allowed("rounds");
  if (seats.length > MAX_SEATS) return SIZES;
  if (typeof panelSize === "number") {
    if (!isWithin(panelSize, MIN_SEATS, MAX_SEATS)) return SIZES;
    if (seats.length > panelSize)
      return `You asked for ${panelSize} seats and named ${seats.length}. Change one of the two.`;
  }
  if (seats.some((seat) => /@(?!(?:light|medium|heavy|paste|.+\/.+)$)/u.test(seat)))
    return `After a seat's @ comes ${CASTINGS}.`;
  if (vendors && seats.length > 0) return "Plain seats have no lenses. Ask for one or the other.";
  if (verdict === "none" && referee)
    return "With no verdict there is no referee. Drop one of the two.";
  if (grounders === false && flow !== "dual")
    return 'Only the dual flow has grounders. Ask for "dual flow without grounders".';
  return options.sealed ? unsealable(options) : undefined;
}

/** In both, a person reads the seats' answers while the council runs. */
function unsealable({ flow, paste, referee, seats = [] }: Options): string | undefined {
  const isPasted = paste || referee === "paste" || seats.some((seat) => seat.endsWith("@paste"));
  if (flow !== "guided" && !isPasted) return undefined;
  return `A ${isPasted ? "paste-in" : "guided"} council shows its answers as it runs, so it cannot ask the team first. Drop one of the two.`;
}

function isWithin(count: number, least: number, most: number): boolean {
  return Number.isInteger(count) && count >= least && count <= most;
}
