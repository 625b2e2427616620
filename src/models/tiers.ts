import type { Model } from "../engine/record/model.ts";
import { TIERS, type Tier } from "../engine/record/options.ts";
import { type Catalog, modelName, modelSize } from "./catalog.ts";
import {
  byStrength,
  familyKey,
  isMainLine,
  isOfKnownFamily,
  SMALL_BELOW,
  tierByName,
} from "./preference.ts";

/** For the usual three seats. */
const ENOUGH_FAMILIES = 3;

/** What council.yaml states, or else what the model's name suggests. */
export function modelTier(catalog: Catalog, model: Model): Tier {
  return statedTier(catalog, model) ?? tierByName(model.id, modelSize(catalog, model));
}

/** Each family's models of the tier or, where it has none, of the nearest. Best first. */
function modelsAt(catalog: Catalog, tier: Tier): Model[] {
  const families = [...Map.groupBy(catalog.models, familyKey).values()];
  const chosen = families.flatMap((family) => nearest(catalog, family, tier));
  if (!catalog.listed && tier !== "medium") return chosen;
  return catalog.models.filter((model) => chosen.includes(model));
}

/** Those of `modelsAt` that are chosen unasked. Any other can still be cast by name. */
export function suitedTo(catalog: Catalog, tier: Tier): Model[] {
  if (catalog.listed) return modelsAt(catalog, tier);
  const priced = new Set(catalog.models.flatMap(({ provider, price }) => (price ? provider : [])));
  const known = catalog.models.filter(({ id }) => isOfKnownFamily(id));
  const hasEnoughFamilies = new Set(known.map(familyKey)).size >= ENOUGH_FAMILIES;
  // One more family is not worth a model that no budget can hold, a tiny one or an oddity.
  const models = [
    (model: Model) => model.price !== null || !priced.has(model.provider),
    (model: Model) => tier === "light" || (modelSize(catalog, model) ?? Infinity) >= SMALL_BELOW,
    (model: Model) => !hasEnoughFamilies || isOfKnownFamily(model.id),
  ].reduce((left, suits) => (left.some(suits) ? left.filter(suits) : left), catalog.models);
  const suited = modelsAt({ ...catalog, models }, tier);
  if (tier !== "light") return suited;
  const weight = (model: Model): number => TIERS.indexOf(modelTier(catalog, model));
  return suited.toSorted((a, b) => weight(a) - weight(b));
}

function nearest(catalog: Catalog, family: Model[], tier: Tier): Model[] {
  const stated = family.filter((model) => statedTier(catalog, model) === tier);
  if (stated.length > 0) return stated;
  // The catalog's own order is the medium tier, whatever the names suggest.
  if (tier === "medium") {
    // No price holds a local model back, so the largest are kept for the heavy tier here.
    const isLargeLocal = (model: Model): boolean =>
      !catalog.listed && model.price?.output === 0 && modelTier(catalog, model) === "heavy";
    return closest(
      family,
      tier,
      (model) => statedTier(catalog, model) ?? (isLargeLocal(model) ? "heavy" : "medium"),
    );
  }
  if (catalog.listed) return closest(family, tier, (model) => modelTier(catalog, model));

  // A budget cannot hold a model of unknown price, so a tier does not trade a known one for it.
  const priced = family[0]?.price ? family.filter(({ price }) => price !== null) : family;
  const mainLines = tier === "heavy" ? priced.filter(({ id }) => isMainLine(id)) : [];
  const found = closest(mainLines.length > 0 ? mainLines : priced, tier, (model) =>
    modelTier(catalog, model),
  );
  return found.every((model) => modelTier(catalog, model) === "heavy") ? byStrength(found) : found;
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
