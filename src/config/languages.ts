import { dirname, join } from "node:path";
import { z } from "zod";
import { errorMessage, UsageError } from "../lib/errors.ts";
import { packageRoot } from "../lib/package.ts";
import { addCatalogue, catalogueFaults, catalogueFiles } from "../words/catalogues.ts";
import { readText } from "./files.ts";
import { languageTag } from "./language-tag.ts";

const catalogue = z.record(z.string(), z.string());
const FAULTS_SHOWN = 10;
/** In a clone these are beside council.yaml too. The build checks them, which takes too long for every start. */
const SHIPPED = ["de", "en", "es", "fr", "ja", "ko", "pt", "zh"].map((language) =>
  join(packageRoot, "languages", `${language}.json`),
);

/** Puts to use each file in the `languages` folder beside council.yaml. */
export function loadLanguages(settingsAt: string): void {
  for (const [name, path] of catalogueFiles(join(dirname(settingsAt), "languages"))) {
    if (name.startsWith(".")) continue;
    const language = languageTag(name);
    if (!language)
      throw new UsageError(`${path}: its name is no language's tag. Name it like pt-BR.json.`);
    addCatalogue(language, readCatalogue(path));
  }
}

function readCatalogue(path: string): z.infer<typeof catalogue> {
  const { data } = catalogue.safeParse(readJson(path));
  if (!data)
    throw new UsageError(
      `${path}: this must be one object, from each English sentence to its translation as text.`,
    );
  if (SHIPPED.includes(path)) return data;
  const faults = catalogueFaults(data).slice(0, FAULTS_SHOWN);
  if (faults.length > 0) throw new UsageError(faults.map((it) => `${path}: ${it}.`).join("\n"));
  return data;
}

function readJson(path: string): unknown {
  const text = readText(path);
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new UsageError(`${path}: this is not valid JSON (${errorMessage(cause)}).`, { cause });
  }
}
