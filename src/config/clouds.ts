import { createPrivateKey } from "node:crypto";
import { resolve } from "node:path";
import { z } from "zod";
import type { Environment } from "./environment.ts";
import { readText } from "./files.ts";
import type { ProviderEntry } from "./settings-file.ts";
import { secret } from "./values.ts";
import type { CloudType } from "./vendors.ts";

/** Where a provider is, and what lets us in. */
export interface Endpoint {
  /** Ends with the API's version, if it has one, and without a slash. */
  baseUrl: string;
  /** For Bedrock this may be a secret access key, and for Vertex it is a private key. */
  apiKey: string | null;
  /** The variable that should hold the key. Absent for a server that needs none. */
  apiKeyEnv?: string;
  /** Whom a signing key belongs to: an AWS access key id, or a service account's address. */
  keyOwner?: string;
  sessionToken?: string;
}

/** Credentials come from variables alone: never from a home folder or a metadata service. */
export function resolveCloud(
  type: CloudType,
  entry: ProviderEntry,
  env: Environment,
  cwd: string,
): Endpoint {
  return { azure, bedrock, vertex }[type](entry, env, cwd);
}

/** What the portal may show after a resource's address: a project, an API, a deployment. */
const AZURE_PATHS =
  /(\/api\/projects\/[^/]+)?(\/(openai|anthropic)(\/.*)?|\/models(\/chat\/completions)?|\/v1)?\/?$/;

function azure(entry: ProviderEntry, env: Environment): Endpoint {
  const { baseUrl = "", apiKeyEnv = "AZURE_OPENAI_API_KEY" } = entry;
  const { origin, pathname } = new URL(baseUrl);
  const prefix = pathname.replace(AZURE_PATHS, "");
  return {
    baseUrl: `${origin}${prefix}/openai/v1`,
    apiKey: env.read(apiKeyEnv, secret),
    apiKeyEnv,
  };
}

function bedrock(entry: ProviderEntry, env: Environment): Endpoint {
  const { region, accessKeyEnv, apiKeyEnv = "AWS_BEARER_TOKEN_BEDROCK" } = entry;
  const baseUrl = entry.baseUrl ?? `https://bedrock-runtime.${region}.amazonaws.com`;
  if (!accessKeyEnv) return { baseUrl, apiKey: env.read(apiKeyEnv, secret), apiKeyEnv };

  const unset = Object.values(accessKeyEnv).find((variable) => env.get(variable) === null);
  if (unset) return { baseUrl, apiKey: null, apiKeyEnv: unset };
  const read = (variable?: string): string | undefined =>
    (variable && env.read(variable, secret)) ?? undefined;
  return {
    baseUrl,
    apiKey: env.read(accessKeyEnv.secret, secret),
    apiKeyEnv: accessKeyEnv.secret,
    keyOwner: read(accessKeyEnv.id),
    sessionToken: read(accessKeyEnv.sessionToken),
  };
}

function vertex(entry: ProviderEntry, env: Environment, cwd: string): Endpoint {
  const { region = "", project, apiKeyEnv = "GOOGLE_APPLICATION_CREDENTIALS" } = entry;
  const { origin } = new URL(entry.baseUrl ?? `https://${vertexHost(region)}`);
  const account = readServiceAccount(apiKeyEnv, env, cwd);
  return {
    baseUrl: `${origin}/v1/projects/${project}/locations/${region}`,
    apiKey: account?.private_key ?? null,
    apiKeyEnv,
    keyOwner: account?.client_email,
  };
}

function vertexHost(region: string): string {
  if (region === "global") return "aiplatform.googleapis.com";
  if (region === "us" || region === "eu") return `aiplatform.${region}.rep.googleapis.com`;
  return `${region}-aiplatform.googleapis.com`;
}

// Google's other kinds of credential file name addresses to call and programs to run.
const serviceAccount = z.object({
  type: z.literal("service_account"),
  client_email: z.string(),
  private_key: z.string().refine((key) => Boolean(createPrivateKey(key))),
});

function readServiceAccount(
  variable: string,
  env: Environment,
  cwd: string,
): z.infer<typeof serviceAccount> | null {
  const value = env.get(variable);
  if (value === null) return null;
  try {
    const text = value.startsWith("{") ? value : readText(resolve(cwd, value));
    return serviceAccount.parse(JSON.parse(text));
  } catch {
    // The cause would quote the value, which may be a key.
    throw env.error(
      variable,
      "must hold a service account's JSON key, or the path of a readable file with one. An API key, a gcloud login or a federated identity will not do.",
    );
  }
}
