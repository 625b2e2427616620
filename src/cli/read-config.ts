import { type Config, loadConfig } from "../config/config.ts";

export function readConfig(): Config {
  return loadConfig(process.env, process.cwd());
}
