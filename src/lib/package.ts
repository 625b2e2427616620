import { readFileSync } from "node:fs";
import { findPackageJSON } from "node:module";
import { dirname, join } from "node:path";

/** The folder that holds package.json, lenses/ and demo/, whether this runs from src/ or dist/. */
export const packageRoot = dirname(findPackageJSON(import.meta.url) ?? "");

export function packageVersion(): string {
  const manifest = readFileSync(join(packageRoot, "package.json"), "utf8");
  return (JSON.parse(manifest) as { version: string }).version;
}

/** How this person runs a command. A checkout has no `council` on the path. */
export const COMMAND = process.env.npm_lifecycle_event === "start" ? "npm start --" : "council";
