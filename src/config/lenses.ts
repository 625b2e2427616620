import { readdirSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { z } from "zod";
import type { Lens } from "../council/lens.ts";
import { UsageError } from "../errors.ts";
import { readText } from "./files.ts";
import { parseYaml } from "./yaml.ts";

const FRONT_MATTER = /^(\s*---[ \t]*(?:\n.*)*?)\n---[ \t]*(?=\n|$)/;
const frontMatter = z.object({ name: z.string().trim().min(1).optional() });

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
  const source = readText(path);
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
  const { name = stem } = parseYaml(path, yaml, frontMatter);
  return { id: stem.toLowerCase().replaceAll(/[\s_]+/g, "-"), name, text };
}
