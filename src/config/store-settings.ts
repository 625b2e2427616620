import { resolve } from "node:path";
import { type Environment, loadEnvironment, type Variables } from "./environment.ts";
import { postgresUrl } from "./values.ts";

export interface StoreSettings {
  databaseUrl: string | null;
  dataDir: string;
}

export function storeSettings(env: Environment, cwd: string): StoreSettings {
  return {
    databaseUrl: env.read("DATABASE_URL", postgresUrl),
    dataDir: resolve(cwd, env.get("COUNCIL_DATA_DIR") ?? ".council"),
  };
}

/** Without council.yaml, so that the record can be read even while that is broken. */
export function loadStoreSettings(variables: Variables, cwd: string): StoreSettings {
  return storeSettings(loadEnvironment(variables, cwd), cwd);
}
