import { dirname } from "node:path";

/** The folder that holds package.json, lenses/ and demo/. This file runs from src/ or from dist/. */
export const packageRoot = dirname(import.meta.dirname);
