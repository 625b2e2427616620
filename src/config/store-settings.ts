import { resolve } from "node:path";
import type { Environment } from "./environment.ts";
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
