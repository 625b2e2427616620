import { join, resolve } from "node:path";
import { addressProblem, isAddress } from "./values.ts";
import { type Environment, loadEnvironment, type Variables } from "./environment.ts";

const POSTGRES_EXAMPLE =
  "postgres://user:password@host:5432/council, with any symbol in the password percent-encoded";

export interface StoreSettings {
  databaseUrl: string | null;
  dataDir: string;
}

export function storeSettings(env: Environment, cwd: string): StoreSettings {
  const databaseUrl = env.get("DATABASE_URL");
  if (databaseUrl !== null && !isAddress(databaseUrl, /^postgres(ql)?:\/\//))
    throw env.error("DATABASE_URL", `${addressProblem(POSTGRES_EXAMPLE)}.`);
  return {
    databaseUrl,
    dataDir: resolve(cwd, env.get("COUNCIL_DATA_DIR") ?? ".council"),
  };
}

/** Without council.yaml, so that the record can be read even while that is broken. */
export function loadStoreSettings(variables: Variables, cwd: string): StoreSettings {
  return storeSettings(loadEnvironment(variables, cwd), cwd);
}

export function sqlitePath(dataDir: string): string {
  return join(dataDir, "council.db");
}

/** For a message, so it holds no password. */
export function postgresHost(databaseUrl: string): string {
  return URL.parse(databaseUrl)?.host || "a local socket";
}
