import type { Config } from "../config/config.ts";
import type { Charter } from "../council/charter.ts";
import type { Catalog } from "../models/catalog.ts";
import { choosePanel } from "../models/panel.ts";

const DEFAULT_LENSES = ["pragmatist", "visionary", "skeptic"];

export function seatPanel(
  catalog: Catalog,
  config: Config,
): Pick<Charter, "seats" | "referee" | "standIns"> {
  const lenses = DEFAULT_LENSES.flatMap((id) => config.lenses.get(id) ?? []);
  const panel = choosePanel(catalog, lenses.length);
  const seats = lenses.map((lens, index) => ({
    id: lens.id,
    name: lens.name,
    lens,
    model: panel.seats[index] ?? panel.referee,
  }));
  return { ...panel, seats };
}
