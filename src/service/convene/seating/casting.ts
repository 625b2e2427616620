import { closest } from "fastest-levenshtein";
import { isCasting } from "../../../config/panels.ts";
import { isAbove } from "../../../config/schema-parts.ts";
import { PASTED, type Model } from "../../../engine/record/model.ts";
import { TIERS, type Tier } from "../../../engine/record/options.ts";
import { Refusal } from "../../../lib/errors.ts";
import { type Catalog, modelName } from "../../../models/catalog.ts";
import { candidatesAt, type Casting } from "../../../models/panel.ts";
import { modelTier } from "../../../models/tiers.ts";
import { quotedName } from "./names.ts";
import { requireAllowed } from "./tier.ts";
import { inWords, ownEnglish, t } from "../../../words/words.ts";

/** A router offers hundreds, which no message can hold. */
const MODELS_SHOWN = 8;

export function requireCasting(written: string): void {
  if (isCasting(written)) return;
  throw new Refusal(
    t(
      "{name} cannot play a seat or referee. Ask for light, medium, heavy, paste or provider/model.",
      { name: quotedName(written) },
    ),
  );
}

export function readCasting(catalog: Catalog, maxTier: Tier, written: string): Casting {
  const word = written.toLowerCase();
  if (word === "paste") return PASTED;
  const tier = TIERS.find((known) => known === word);
  if (tier) return requireAllowed(tier, maxTier);

  const model = findModel(catalog, written);
  const isUsual = model === catalog.referee || candidatesAt(catalog, maxTier).includes(model);
  if (isUsual || !isAbove(modelTier(catalog, model), maxTier)) return model;
  throw new Refusal(
    t(
      "{model} is a {tier, select, light {light} medium {medium} other {heavy}} model, and this team's limit is {maxTier, select, light {light} medium {medium} other {heavy}}. Name a lighter one. An admin can raise maxTier in council.yaml.",
      { model: modelName(model), tier: modelTier(catalog, model), maxTier },
    ),
  );
}

function findModel(catalog: Catalog, written: string): Model {
  const models = catalog.referee ? [...catalog.models, catalog.referee] : catalog.models;
  const found = models.find((model) => modelName(model).toLowerCase() === written.toLowerCase());
  if (found) return found;

  const names = [...new Set(models.map(modelName))];
  const missing = t("There is no model {name}.", { name: quotedName(written) });
  if (names.length === 0) {
    const advice = [
      t("None is available."),
      ...catalog.problems.map((it) => inWords(ownEnglish(it))),
      t("Add a provider, or ask for paste."),
    ];
    throw new Refusal([missing, ...advice].join(" "));
  }
  const shown = [...new Set([closest(written, names), ...names])].slice(0, MODELS_SHOWN);
  const known = t("The models are {models}{more, plural, =0 {} other { and # more}}.", {
    models: shown.join(", "),
    more: names.length - shown.length,
  });
  throw new Refusal(`${missing} ${known}`);
}
