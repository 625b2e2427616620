import type { Model } from "../engine/record/model.ts";
import { TIERS, type Tier } from "../engine/record/options.ts";
import { type Catalog, modelName, modelSize } from "./catalog.ts";
import {
  byStrength,
  familyKey,
  isLocal,
  isMainLine,
  isOfKnownFamily,
  SMALL_BELOW,
  tierByName,
} from "./preference.ts";

/** For the usual three seats. */
const ENOUGH_FAMILIES = 3;

type Wish = (model: Model) => boolean;

/** What council.yaml states, or else what the table of families says. */
export function modelTier(catalog: Catalog, model: Model): Tier {
  return catalog.tiers?.get(modelName(model)) ?? tierByName(model.id, modelSize(catalog, model));
}

/** Each family's models of the tier or, where it has none, of the nearest. Best first. */
export function suitedTo(catalog: Catalog, tier: Tier): Model[] {
  const models = catalog.listed ? catalog.models : worthSeating(catalog, tier);
  const choose = catalog.listed ? chooseListed : chooseDiscovered;
  const families = [...Map.groupBy(models, familyKey).values()];
  const chosen = families.flatMap((family) => choose(catalog, family, tier));
  if (catalog.listed || tier === "medium") return models.filter((model) => chosen.includes(model));
  const weight = (model: Model): number => TIERS.indexOf(modelTier(catalog, model));
  return tier === "light" ? chosen.toSorted((a, b) => weight(a) - weight(b)) : chosen;
}

/** One more family is not worth a model that no budget can hold, a tiny one or an oddity. */
function worthSeating(catalog: Catalog, tier: Tier): Model[] {
  const priced = new Set(catalog.models.flatMap(({ provider, price }) => (price ? provider : [])));
  const known = new Set(catalog.models.filter(({ id }) => isOfKnownFamily(id)).map(familyKey));
  return narrow(catalog.models, [
    ({ provider, price }) => price !== null || !priced.has(provider),
    (model) => tier === "light" || (modelSize(catalog, model) ?? Infinity) >= SMALL_BELOW,
    ({ id }) => known.size < ENOUGH_FAMILIES || isOfKnownFamily(id),
  ]);
}

function chooseListed(catalog: Catalog, family: Model[], tier: Tier): Model[] {
  const stated = (model: Model): Tier | undefined => catalog.tiers?.get(modelName(model));
  // The list's own order is the medium tier, whatever the names suggest.
  const tierFor = (model: Model): Tier =>
    tier === "medium" ? (stated(model) ?? tier) : modelTier(catalog, model);
  return narrow(family, [(model) => stated(model) === tier, ...nearestTo(tier, tierFor)]);
}

function chooseDiscovered(catalog: Catalog, family: Model[], tier: Tier): Model[] {
  const isHeavy: Wish = (model) => modelTier(catalog, model) === "heavy";
  // No price holds a local model back, so the largest are kept for the heavy tier.
  if (tier === "medium") return narrow(family, [(model) => !(isLocal(model) && isHeavy(model))]);
  const found = narrow(family, [
    // A budget cannot hold a model of unknown price, so a tier does not trade a known one for it.
    ({ price }) => price !== null || !family[0]?.price,
    ({ id }) => tier === "light" || isMainLine(id),
    ...nearestTo(tier, (model) => modelTier(catalog, model)),
  ]);
  return found.every(isHeavy) ? byStrength(found) : found;
}

/** Between light and heavy, light is the nearer to medium: nobody asked to pay more. */
function nearestTo(wanted: Tier, tierFor: (model: Model) => Tier): Wish[] {
  return [wanted, "medium", "light"].map((tier) => (model) => tierFor(model) === tier);
}

/** Applies each wish in turn, and skips one that would leave no model. */
function narrow(models: Model[], wishes: Wish[]): Model[] {
  return wishes.reduce((left, wish) => (left.some(wish) ? left.filter(wish) : left), models);
}
