import { basename, dirname } from "node:path";

const aboveSrc = dirname(import.meta.dirname);
const isCompiled = basename(import.meta.filename) === "package-root.js";

/** The folder that holds package.json, lenses/ and demo/. Compiled code is one deeper, in dist/. */
export const packageRoot = isCompiled ? dirname(aboveSrc) : aboveSrc;
