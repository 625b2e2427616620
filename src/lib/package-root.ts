import { findPackageJSON } from "node:module";
import { dirname } from "node:path";

/** The folder that holds package.json, lenses/ and demo/, whether this runs from src/ or dist/. */
export const packageRoot = dirname(findPackageJSON(import.meta.url) ?? "");
