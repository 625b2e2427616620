import { readdirSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { z } from "zod";
import type { Lens } from "../engine/record/charter.ts";
import { UsageError } from "../lib/errors.ts";
import { readProse } from "./files.ts";
import { parseYaml } from "./yaml.ts";

const FRONT_MATTER = /^(\s*---[ \t]*(?:\n.*)*?)\n---[ \t]*(?=\n|$)/;
const phrase = z.string().trim().min(1);
const phrases = z.preprocess((one) => (typeof one === "string" ? [one] : one), z.array(phrase));
const frontMatter = z.object({
  name: phrase.optional(),
  simulated: z.boolean().optional(),
  aliases: phrases.optional(),
  quotes: phrases.optional(),
});

/** Asks for a seat with no lens. */
export const PLAIN = "plain";

/** A lens's or panel's name as an id. `@` and `,` have a meaning in a list of seats. */
export function toLensId(name: string): string {
  return name
    .normalize()
    .trim()
    .toLowerCase()
    .replaceAll(/[\s_@,]+/g, "-");
}

/** By its id or, failing that, by its name or an alias. */
export function findLens(lenses: Map<string, Lens>, written: string): Lens | undefined {
  const id = toLensId(written);
  return (
    lenses.get(id) ??
    lenses.values().find(({ name, aliases = [] }) => [name, ...aliases].map(toLensId).includes(id))
  );
}

/** A lens in a later folder replaces one with the same id. */
export function loadLenses(folders: string[]): Map<string, Lens> {
  const lenses = folders.flatMap((folder) =>
    readdirSync(folder)
      .filter((file) => /^(?!\.|readme\.).*\.md$/i.test(file))
      .toSorted()
      .map((file) => readLens(join(folder, file))),
  );
  return new Map(lenses.map((lens) => [lens.id, lens]));
}

function readLens(path: string): Lens {
  const source = readProse(path);
  const [head = "", yaml = ""] = FRONT_MATTER.exec(source) ?? [];
  const text = source.slice(head.length).trim();
  if (head === "" && text.startsWith("---")) {
    throw new UsageError(
      `${path}:1: the front matter is never closed. Add a line of --- after it.`,
    );
  }
  if (text === "") {
    throw new UsageError(`${path}:1: the lens has no text. Write what the seat should be told.`);
  }
  const stem = basename(path, extname(path)).normalize().trim();
  if (toLensId(stem) === PLAIN) {
    throw new UsageError(`${path}:1: ${PLAIN} means a seat with no lens. Rename the file.`);
  }
  const { name = stem, ...rest } = parseYaml(path, yaml, frontMatter);
  return { id: toLensId(stem), name, text, ...rest };
}
