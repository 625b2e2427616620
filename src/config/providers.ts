import { type Endpoint, resolveCloud } from "./clouds.ts";
import type { Environment } from "./environment.ts";
import type { ProviderEntry, Settings } from "./settings-file.ts";
import { httpUrl, ollamaHost, secret } from "./values.ts";
import {
  isCloudType,
  isVendorType,
  type ProviderType,
  VENDOR_TYPES,
  VENDORS,
  type VendorType,
} from "./vendors.ts";

export interface ProviderSettings extends Endpoint {
  name: string;
  type: ProviderType;
  /** What followed `?` in the address. It goes after each request's path. */
  query?: string;
  region?: string;
  /** The maker's name for each model that has another id here. */
  baseModels?: Map<string, string>;
  /** Most requests in flight at once. */
  concurrency?: number;
  perMinute?: number;
  /** False for a server that refuses a JSON schema. */
  structuredOutput?: boolean;
}

export function baseModelId({ baseModels }: ProviderSettings, id: string): string {
  return baseModels?.get(id) ?? id;
}

/** Those in council.yaml, then each vendor that has a key or that a listed model names. */
export function resolveProviders(
  settings: Settings,
  env: Environment,
  cwd: string,
): ProviderSettings[] {
  const declared = Object.entries(settings.providers).map(([name, entry]) =>
    resolveProvider(name, entry, env, cwd),
  );
  const models = [...(settings.models ?? []), settings.referee].flatMap((model) => model ?? []);
  const named = models.map((model) => model.provider);
  const implied = VENDOR_TYPES.filter((type) => {
    if (declared.some(({ name }) => name === type)) return false;
    if (named.includes(type)) return true;
    // A key that council.yaml sends through a proxy must not also go straight to the vendor.
    const variable = enablingVariable(type, env);
    return variable !== undefined && !declared.some(({ apiKeyEnv }) => apiKeyEnv === variable);
  });
  const providers = [...declared, ...implied.map((type) => resolveProvider(type, {}, env, cwd))];
  for (const { provider: name, id, baseModel } of models) {
    const provider = providers.find((candidate) => candidate.name === name);
    if (provider && baseModel) (provider.baseModels ??= new Map()).set(id, baseModel);
  }
  return providers;
}

function enablingVariable(type: VendorType, env: Environment): string | undefined {
  const variables = type === "ollama" ? ["OLLAMA_HOST"] : VENDORS[type].keyVariables;
  return variables.find((variable) => env.get(variable) !== null);
}

export function resolveProvider(
  name: string,
  entry: ProviderEntry,
  env: Environment,
  cwd: string,
): ProviderSettings {
  const type = entry.type ?? (isVendorType(name) || isCloudType(name) ? name : "openai-compatible");
  if (isCloudType(type)) {
    const endpoint = resolveCloud(type, entry, env, cwd);
    return { ...entry, name, type, ...endpoint, ...addressOf(type, endpoint.baseUrl) };
  }
  const vendor = isVendorType(type) ? VENDORS[type] : undefined;
  const ownUrl =
    entry.baseUrl ??
    (vendor?.urlVariable && env.read(vendor.urlVariable, type === "ollama" ? ollamaHost : httpUrl));
  const apiKeyEnv =
    entry.apiKeyEnv ??
    vendor?.keyVariables.find((variable) => env.get(variable) !== null) ??
    (ownUrl ? undefined : vendor?.keyVariables[0]);
  return {
    ...entry,
    name,
    type,
    ...addressOf(type, ownUrl ?? vendor?.baseUrl ?? ""),
    apiKey: apiKeyEnv === undefined ? null : env.read(apiKeyEnv, secret),
    apiKeyEnv,
  };
}

export function addressOf(type: string, url: string): Pick<ProviderSettings, "baseUrl" | "query"> {
  const query = new URL(url).search.slice(1);
  return { baseUrl: withVersion(type, url.replace(/[?#].*/, "")), ...(query && { query }) };
}

/** Anthropic's and Ollama's own clients take an address without `/v1`, so people write both. */
function withVersion(type: string, url: string): string {
  const trimmed = url.replace(/\/+$/, "");
  const takesBareAddress = type === "anthropic" || type === "ollama";
  return takesBareAddress && !trimmed.endsWith("/v1") ? `${trimmed}/v1` : trimmed;
}
