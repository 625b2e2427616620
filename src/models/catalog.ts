import type { Config } from "../config/config.ts";
import type { ProviderSettings } from "../config/providers.ts";
import type { ListedModel } from "../config/settings-file.ts";
import type { Failure, Model } from "../engine/record/model.ts";
import type { Tier } from "../engine/record/options.ts";
import { errorMessage } from "../lib/errors.ts";
import { missingKey } from "./failure.ts";
import { hasList, ListingRefused, listModels } from "./listing.ts";
import { byPreference, canSee, familyName, sizeInName, tierByName } from "./preference.ts";
import { lookUpPrice, lookUpWindow } from "./prices.ts";

export interface Catalog {
  /** Best first. */
  models: Model[];
  /** The configured referee, if there is one. */
  referee: Model | null;
  /** One line for each provider that cannot be used, with the cause and the fix. */
  problems: string[];
  /** True when council.yaml chose the models and their order. */
  listed?: boolean;
  /** The tiers that council.yaml states, by `modelName`. */
  tiers?: Map<string, Tier>;
  /** Billions of parameters, where a server says, by `modelName`. */
  sizes?: Map<string, number>;
}

/** As a casting names it. */
export function modelName({ provider, id }: Pick<Model, "provider" | "id">): string {
  return `${provider}/${id}`;
}

export function modelSize({ sizes }: Pick<Catalog, "sizes">, model: Model): number | undefined {
  return sizes?.get(modelName(model)) ?? sizeInName(model.id);
}

type Findings = Pick<Catalog, "models" | "problems" | "sizes">;

/** Is told of a provider that would not list its models, which no council will then call. */
export type OnRefusal = (provider: string, failure: Failure) => Promise<void>;

export async function discoverModels(
  config: Pick<Config, "providers" | "models" | "referee">,
  onRefusal?: OnRefusal,
): Promise<Catalog> {
  const { providers } = config;
  const referee = config.referee && (await complete(config.referee, providers));
  if (config.models.length > 0) {
    const models = await Promise.all(config.models.map((model) => complete(model, providers)));
    // A model without its key stays: in a split deployment, only the workers need keys.
    const problems = providers.flatMap((provider) => missingKey(provider)?.message ?? []);
    const tiers = new Map(
      config.models.flatMap((model) => {
        const tier = model.tier ?? (model.baseModel && tierByName(model.baseModel));
        return tier ? [[modelName(model), tier]] : [];
      }),
    );
    return { models, referee, problems, listed: true, tiers };
  }
  // A cloud that only referees has nothing to discover.
  const open = providers.filter(
    (provider) => hasList(provider) || provider.name !== referee?.provider,
  );
  const findings = await Promise.all(open.map((it) => discover(it, onRefusal)));
  const sizes = new Map(findings.flatMap((found) => [...(found.sizes ?? [])]));
  return {
    models: byPreference(
      findings.flatMap(({ models }) => models),
      (model) => modelSize({ sizes }, model),
    ),
    sizes,
    referee,
    problems: findings.flatMap(({ problems }) => problems),
  };
}

async function discover(provider: ProviderSettings, onRefusal?: OnRefusal): Promise<Findings> {
  const noKey = missingKey(provider);
  if (noKey) return { models: [], problems: [noKey.message] };
  if (!hasList(provider)) return { models: [], problems: [mustBeListed(provider)] };
  try {
    const listed = await listModels(provider);
    const models = await Promise.all(
      listed.map(({ id, price, windowTokens }) =>
        complete({ provider: provider.name, id, price: price ?? undefined, windowTokens }, [
          provider,
        ]),
      ),
    );
    const sizes = new Map(
      listed.flatMap(({ id, size }) =>
        size ? [[modelName({ provider: provider.name, id }), size]] : [],
      ),
    );
    return { models, sizes, problems: models.length > 0 ? [] : [noModels(provider)] };
  } catch (error) {
    if (error instanceof ListingRefused) await onRefusal?.(provider.name, error.failure);
    return { models: [], problems: [errorMessage(error)] };
  }
}

export function mustBeListed({ name, type }: ProviderSettings): string {
  const what = type === "bedrock" || type === "vertex" ? "models" : "deployments";
  return `${name} does not say which ${what} this account has. List them under models in council.yaml.`;
}

function noModels({ name, type }: ProviderSettings): string {
  const fix = type === "ollama" ? "Download one with `ollama pull`" : "List one in council.yaml";
  return `${name} offers no chat model. ${fix}.`;
}

async function complete(listed: ListedModel, providers: ProviderSettings[]): Promise<Model> {
  const { provider, id, baseModel } = listed;
  const type = providers.find(({ name }) => name === provider)?.type ?? "openai-compatible";
  const price = listed.price ?? (await lookUpPrice(type, baseModel ?? id));
  const windowTokens = listed.windowTokens ?? (await lookUpWindow(type, baseModel ?? id));
  const vision = listed.vision ?? (baseModel === undefined ? undefined : canSee({ id: baseModel }));
  return {
    provider,
    id,
    family: listed.family ?? familyName(baseModel ?? id),
    price,
    ...(vision !== undefined && { vision }),
    ...(windowTokens !== undefined && { windowTokens }),
  };
}
