import type { Environment } from "./environment.ts";
import type { ProviderEntry, Settings } from "./settings-file.ts";
import { httpUrl, ollamaHost, secret } from "./values.ts";
import {
  isVendorType,
  type ProviderType,
  VENDOR_TYPES,
  VENDORS,
  type VendorType,
} from "./vendors.ts";

export interface ProviderSettings {
  name: string;
  type: ProviderType;
  /** Ends with the API's version, if it has one, and without a slash. */
  baseUrl: string;
  apiKey: string | null;
  /** The variable that should hold the key. Absent for a server that needs none. */
  apiKeyEnv?: string;
  /** Most requests in flight at once. */
  concurrency?: number;
  perMinute?: number;
  /** False for a server that refuses a JSON schema. */
  structuredOutput?: boolean;
}

/** Those in council.yaml, then each vendor that has a key or that a listed model names. */
export function resolveProviders(settings: Settings, env: Environment): ProviderSettings[] {
  const declared = Object.entries(settings.providers).map(([name, entry]) =>
    resolveProvider(name, entry, env),
  );
  const named = [...(settings.models ?? []), settings.referee].map((model) => model?.provider);
  const implied = VENDOR_TYPES.filter((type) => {
    if (declared.some(({ name }) => name === type)) return false;
    if (named.includes(type)) return true;
    // A key that council.yaml sends through a proxy must not also go straight to the vendor.
    const variable = enablingVariable(type, env);
    return variable !== undefined && !declared.some(({ apiKeyEnv }) => apiKeyEnv === variable);
  });
  return [...declared, ...implied.map((type) => resolveProvider(type, {}, env))];
}

function enablingVariable(type: VendorType, env: Environment): string | undefined {
  const variables = type === "ollama" ? ["OLLAMA_HOST"] : VENDORS[type].keyVariables;
  return variables.find((variable) => env.get(variable) !== null);
}

function resolveProvider(name: string, entry: ProviderEntry, env: Environment): ProviderSettings {
  const type = entry.type ?? (isVendorType(name) ? name : "openai-compatible");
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
    baseUrl: withVersion(type, ownUrl ?? vendor?.baseUrl ?? ""),
    apiKey: apiKeyEnv === undefined ? null : env.read(apiKeyEnv, secret),
    apiKeyEnv,
  };
}

/** Anthropic's and Ollama's own clients take an address without `/v1`, so people write both. */
function withVersion(type: ProviderType, url: string): string {
  const trimmed = url.replace(/\/+$/, "");
  const takesBareAddress = type === "anthropic" || type === "ollama";
  return takesBareAddress && !trimmed.endsWith("/v1") ? `${trimmed}/v1` : trimmed;
}
