import { dirname } from "node:path";
import { homeChannel, type Place } from "../engine/record/place.ts";
import { UsageError } from "../lib/errors.ts";
import type { Environment } from "./environment.ts";
import type { ChannelSettings } from "./policy-file.ts";
import { addressOf, type ProviderSettings, resolveProvider } from "./providers.ts";
import type { ToolServerEntry, WebEntry } from "./research-file.ts";
import type { Settings } from "./settings-file.ts";
import { secret } from "./values.ts";

export interface WebSettings {
  type: WebEntry["type"];
  /** With no slash at its end. A vendor's has the version, as its provider's does. */
  baseUrl: string;
  /** What followed `?` in the address. */
  query?: string | undefined;
  apiKey: string | null;
  /** Undefined where no key is needed. */
  apiKeyEnv?: string | undefined;
  model?: string | undefined;
  /** The provider whose address and key these are, if any. */
  provider?: string | undefined;
  /** For the pages that we fetch: `links.hosts`, whose named hosts may be private, and `documents`. */
  reading: { hosts: string[]; documents: boolean };
}

export interface ToolServerSettings extends Pick<
  ToolServerEntry,
  "allow" | "channels" | "outsiders"
> {
  transport:
    | { command: string; args: string[]; env: Record<string, string>; cwd: string }
    | { url: string; headers: Record<string, string> };
  /** The variables that the server is given, by name. Null for one that is not set. */
  variables: Record<string, string | null>;
}

export interface ResearchSettings {
  web: WebSettings | null;
  tools: Record<string, ToolServerSettings>;
}

export const SEARCH_SERVICES = {
  tavily: { baseUrl: "https://api.tavily.com", apiKeyEnv: "TAVILY_API_KEY" },
  searxng: { baseUrl: "http://127.0.0.1:8080", apiKeyEnv: undefined },
};

/** What a council may look up in one place. `isShared` says that outsiders can read there. */
export function researchAllowedIn(
  config: { research: ResearchSettings; channels: Map<string, ChannelSettings> },
  place: Pick<Place, "channel">,
  { isShared, direct }: { isShared: boolean; direct: boolean },
): { web: WebSettings | null; servers: string[] } {
  const { web, tools } = config.research;
  const channel = homeChannel(place);
  const keptTo = config.channels.get(channel)?.providers;
  const names = [channel];
  if (!keptTo && channel !== "terminal" && channel !== "mcp") names.push(direct ? "direct" : "*");
  const servers = Object.entries(tools)
    .filter(([, { allow, outsiders }]) => allow.length > 0 && (outsiders || !isShared))
    .filter(([, { channels }]) => channels.some((it) => names.includes(it)))
    .map(([name]) => name);
  return { web: !keptTo || keptTo.some((it) => it === web?.provider) ? web : null, servers };
}

export function resolveResearch(
  settingsAt: string,
  { research: { web, tools }, links, documents }: Settings,
  providers: ProviderSettings[],
  env: Environment,
): ResearchSettings {
  const servers = Object.entries(tools).map(
    ([name, entry]) => [name, resolveToolServer(entry, env, dirname(settingsAt))] as const,
  );
  const reading = { hosts: links.hosts, documents };
  return {
    web: web ? { ...resolveWeb(settingsAt, web, providers, env), reading } : null,
    tools: Object.fromEntries(servers),
  };
}

function resolveWeb(
  settingsAt: string,
  entry: WebEntry,
  providers: ProviderSettings[],
  env: Environment,
): Omit<WebSettings, "reading"> {
  const { type, model } = entry;
  if (type === "tavily" || type === "searxng") {
    const usual = SEARCH_SERVICES[type];
    const { baseUrl = usual.baseUrl, apiKeyEnv = usual.apiKeyEnv } = entry;
    const apiKey = apiKeyEnv ? env.read(apiKeyEnv, secret) : null;
    return { type, ...addressOf(type, baseUrl), apiKey, apiKeyEnv };
  }
  const ofType = providers.filter((it) => it.type === type);
  const own = ofType.find(({ name }) => name === type) ?? ofType[0];
  const { baseUrl, query, apiKey, apiKeyEnv } = own ?? resolveProvider(type, { type }, env, "");
  // A key that council.yaml sends through a proxy must not also go straight to the vendor.
  const holder = !own && apiKeyEnv && providers.find((it) => it.apiKeyEnv === apiKeyEnv);
  if (holder && !entry.baseUrl && !entry.apiKeyEnv) {
    throw new UsageError(
      `${settingsAt}: research.web would send ${apiKeyEnv}, the key of ${holder.name}, to ${type}. Give it a baseUrl or an apiKeyEnv.`,
    );
  }
  const address = entry.baseUrl ? addressOf(type, entry.baseUrl) : { baseUrl, query };
  const keyVariable = entry.apiKeyEnv ?? apiKeyEnv;
  const same = ofType.find((it) => it.baseUrl === address.baseUrl && it.apiKeyEnv === keyVariable);
  return {
    type,
    ...address,
    apiKey: entry.apiKeyEnv ? env.read(entry.apiKeyEnv, secret) : apiKey,
    apiKeyEnv: keyVariable,
    model,
    provider: same?.name,
  };
}

function resolveToolServer(
  { command = "", args = [], env: own = {}, url, headersEnv = {}, ...rights }: ToolServerEntry,
  env: Environment,
  cwd: string,
): ToolServerSettings {
  const variables: ToolServerSettings["variables"] = {};
  const read = (name: string): string => (variables[name] = env.get(name)) ?? "";
  const headers = Object.entries(headersEnv).map(([header, name]): [string, string] => {
    const value = read(name);
    if (/[^ -~]/.test(value)) throw env.error(name, "holds a stray character. Paste it again.");
    const isBareToken = header.toLowerCase() === "authorization" && !value.includes(" ");
    return [header, isBareToken ? `Bearer ${value}` : value];
  });
  const expanded = Object.entries(own).map(([name, value]): [string, string] => [
    name,
    value.replaceAll(/\$\{(\w+)\}/g, (_, it: string) => read(it)),
  ]);
  const transport = url
    ? { url, headers: Object.fromEntries(headers) }
    : { command, args, env: Object.fromEntries(expanded), cwd };
  return { ...rights, transport, variables };
}
