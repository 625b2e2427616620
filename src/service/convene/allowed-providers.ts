import { type ChannelConfig, configFor } from "../../config/channels.ts";
import type { Config } from "../../config/config.ts";
import type { Charter } from "../../engine/record/charter.ts";
import { isPasted, type Model } from "../../engine/record/model.ts";
import { plannedSteps } from "../../engine/phases.ts";
import { joinWithAnd } from "../../text/text.ts";
import { Refusal } from "../../lib/errors.ts";
import type { Catalog } from "../../models/catalog.ts";
import { t } from "../../words/words.ts";

// A channel can be limited to some providers. Seats, referee and stand-ins are all drawn from one
// catalog, so narrowing it leaves no fallback that could go elsewhere.

export function allowedCatalog(catalog: Catalog, config: ChannelConfig): Catalog {
  if (!config.allowedProviders) return catalog;
  const models = catalog.models.filter((model) => allows(config, model));
  const referee = catalog.referee && allows(config, catalog.referee) ? catalog.referee : null;
  const problem = t(
    "This channel is limited to {providers}, where none was found. An admin can run council doctor.",
    { providers: joinWithAnd(config.allowedProviders) },
  );
  return {
    ...catalog,
    models,
    referee,
    problems: models.length > 0 ? catalog.problems : [problem],
  };
}

/** Asked again whenever a person sets a council going, since the settings may have changed. */
export function requireAllowedModels(charter: Charter, settings: Config): void {
  const config = configFor(settings, charter.place);
  const models = [...plannedSteps(charter).map(({ model }) => model), ...charter.standIns];
  const barred = models.find((model) => !allows(config, model));
  if (barred) {
    throw new Refusal(
      t(
        "This channel is limited to {providers}, and this council would use {barred}. Convene one without it.",
        { providers: joinWithAnd(config.allowedProviders ?? []), barred: providerName(barred) },
      ),
    );
  }
}

function allows({ allowedProviders }: ChannelConfig, model: Model): boolean {
  return allowedProviders?.includes(providerName(model)) ?? true;
}

function providerName(model: Model): string {
  return isPasted(model) ? "paste" : model.provider;
}
