import type { Seat } from "../../../engine/record/charter.ts";
import { isPasted } from "../../../engine/record/model.ts";
import { oneLine, printable } from "../../../text/text.ts";

type Unnamed = Pick<Seat, "lens" | "model">;

/** Leaves room for a number within the 40 characters of a seat's id. */
const STEM_CHARACTERS = 36;
/** The record and its exports use this name for a part that is not a seat. */
const RESERVED = ["referee"];

/** Gives each seat an id and a name that no other has. */
export function nameSeats(seats: Unnamed[]): Seat[] {
  const ids = new Set(RESERVED);
  const names = new Set(RESERVED);
  return seats.map((seat) => {
    const name = baseName(seat);
    const namesakes = seats.filter((other) => baseName(other).toLowerCase() === name.toLowerCase());
    const stem = idStem(seat.lens?.id ?? name);
    return {
      id: claim(ids, (n) => (n === 1 ? stem : `${stem}-${n}`)),
      name: claim(names, (n) => (n === 1 && namesakes.length === 1 ? name : `${name} ${n}`)),
      ...seat,
    };
  });
}

function baseName({ lens, model }: Unnamed): string {
  return lens?.name ?? (isPasted(model) ? "Seat" : model.family);
}

function idStem(name: string): string {
  const bare = name.normalize("NFKD").replaceAll(/\p{M}/gu, "").toLowerCase();
  const words = bare.match(/[a-z\d]+/g) ?? ["seat"];
  return words.join("-").slice(0, STEM_CHARACTERS).replace(/-$/, "");
}

function claim(taken: Set<string>, numbered: (n: number) => string): string {
  let n = 1;
  while (taken.has(numbered(n).toLowerCase())) n += 1;
  taken.add(numbered(n).toLowerCase());
  return numbered(n);
}

const LONGEST = 80;

/** What someone typed, short enough to leave room for the advice that follows it. */
export function quotedName(written: string): string {
  const text = oneLine(printable(written));
  return `“${text.length > LONGEST ? `${text.slice(0, LONGEST).toWellFormed()}…` : text}”`;
}
