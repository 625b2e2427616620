import type { Model } from "../council/record/model.ts";
import { TIERS, type Tier } from "../council/record/options.ts";
import { type Catalog, modelName } from "./catalog.ts";
import { byStrength, familyKey, tierByName } from "./preference.ts";

export function isAbove(tier: Tier, other: Tier): boolean {
  return TIERS.indexOf(tier) > TIERS.indexOf(other);
}

/** What council.yaml states, or else what the model's name suggests. */
export function tierOf(catalog: Catalog, model: Model): Tier {
  return statedTier(catalog, model) ?? tierByName(model.id);
}

/** Each family's models of the tier or, where it has none, of the nearest. Best first. */
export function modelsAt(catalog: Catalog, tier: Tier): Model[] {
  const families = [...Map.groupBy(catalog.models, familyKey).values()];
  const chosen = families.flatMap((family) => nearest(catalog, family, tier));
  if (!catalog.listed && tier !== "medium") return chosen;
  return catalog.models.filter((model) => chosen.includes(model));
}

function nearest(catalog: Catalog, family: Model[], tier: Tier): Model[] {
  const stated = family.filter((model) => statedTier(catalog, model) === tier);
  if (stated.length > 0) return stated;
  // The catalog's own order is the medium tier, whatever the names suggest.
  if (tier === "medium") {
    return closest(family, tier, (model) => statedTier(catalog, model) ?? "medium");
  }
  if (catalog.listed) return closest(family, tier, (model) => tierOf(catalog, model));

  // A budget cannot hold a model of unknown price, so a tier does not trade a known one for it.
  const priced = family[0]?.price ? family.filter(({ price }) => price !== null) : family;
  const found = closest(priced, tier, ({ id }) => tierByName(id));
  return found.every(({ id }) => tierByName(id) === "heavy") ? byStrength(found) : found;
}

/** Between light and heavy, light is the nearer to medium: nobody asked to pay more. */
function closest(models: Model[], wanted: Tier, tierFor: (model: Model) => Tier): Model[] {
  const byTier = Map.groupBy(models, tierFor);
  const order: Tier[] = [wanted, "medium", "light", "heavy"];
  return order.map((tier) => byTier.get(tier)).find((group) => group !== undefined) ?? [];
}

function statedTier({ tiers }: Catalog, model: Model): Tier | undefined {
  return tiers?.get(modelName(model));
}
