import { z } from "zod";
import type { Lens } from "../engine/record/charter.ts";
import { MAX_SEATS, MIN_SEATS, TIERS } from "../engine/record/options.ts";
import { findLens, toLensId, PLAIN } from "./lenses.ts";
import { panels, type PanelEntry } from "./settings-file.ts";
import { parseYaml } from "./yaml.ts";

export interface NamedPanel {
  /** As in `Options.seats`, without panels. */
  seats: string[];
  /** What its seats are told besides the question. Empty for most. */
  context: string;
}

const CASTINGS = `${TIERS.join(", ")}, paste or provider/model`;

/** `skeptic@heavy` in its two parts. A model's id may hold a further `@`. */
export function splitSeat(entry: string): { name: string; casting: string | null } {
  const [name = "", ...rest] = entry.trim().split("@");
  return { name: name.trim(), casting: rest.length > 0 ? rest.join("@").trim() : null };
}

/** Whether it has a casting's form. Only the catalog knows whether a model exists. */
export function isCasting(text: string): boolean {
  return [...TIERS, "paste"].includes(text.toLowerCase()) || /.\/./.test(text);
}

/** The `panels` of a YAML file, checked against the lenses that exist. */
export function readPanels(
  path: string,
  text: string,
  lenses: Map<string, Lens>,
): Map<string, NamedPanel> {
  const schema = z.object({ panels }).superRefine((file, context) => {
    for (const [name, panel] of Object.entries(file.panels)) {
      for (const [keys, message] of problemsOf(name, panel, lenses)) {
        context.addIssue({ code: "custom", path: ["panels", name, ...keys], message });
      }
    }
  });
  const entries = Object.entries(parseYaml(path, text, schema).panels);
  return new Map(entries.map(([name, panel]) => [toLensId(name), panel]));
}

function* problemsOf(
  name: string,
  { seats }: PanelEntry,
  lenses: Map<string, Lens>,
): Generator<[keys: PropertyKey[], message: string]> {
  if (toLensId(name) === PLAIN || findLens(lenses, name)) {
    yield [[], "has the name of a lens. Rename the panel"];
  }
  if (seats.length < MIN_SEATS || seats.length > MAX_SEATS) {
    yield [["seats"], `must list ${MIN_SEATS} to ${MAX_SEATS} seats`];
  }
  const known = [...lenses.keys(), PLAIN].join(", ");
  for (const [index, entry] of seats.entries()) {
    const seat = splitSeat(entry);
    if (toLensId(seat.name) !== PLAIN && !findLens(lenses, seat.name)) {
      yield [["seats", index], `names no lens. Add a file for it, or use one of ${known}`];
    } else if (seat.casting !== null && !isCasting(seat.casting)) {
      yield [["seats", index], `has an unknown casting. After the @, write ${CASTINGS}`];
    }
  }
}
