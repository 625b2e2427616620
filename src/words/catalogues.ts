// A catalogue is one JSON file for one language, from each English sentence to its translation.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { IntlMessageFormat } from "intl-messageformat";
import { packageRoot } from "../lib/package.ts";

export type Catalogue = Record<string, string>;
type Sentence = (values: Record<string, string | number | boolean>) => string;
type Element = ReturnType<IntlMessageFormat["getAst"]>[number];

const SHIPPED = join(packageRoot, "languages");

const files = new Map(catalogueFiles(SHIPPED));
const catalogues = new Map<string, Catalogue>();
const sentences = new Map<string, Sentence>();

/** Each file in a folder, by its language in lower case. */
export function catalogueFiles(folder: string): [language: string, path: string][] {
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith(".json"))
    .map((name) => [basename(name, ".json").toLowerCase(), join(folder, name)]);
}

/** A team's own catalogue, which takes the place of a shipped one for the same language. */
export function addCatalogue(language: string, catalogue: Catalogue): void {
  catalogues.set(language.toLowerCase(), catalogue);
  sentences.clear();
}

/** The catalogue that serves a language: its own, its base language's, or English. */
export function servingLanguage(language: string): string {
  const tag = language.toLowerCase();
  return [tag, tag.split("-")[0] ?? ""].find((it) => catalogues.has(it) || files.has(it)) ?? "en";
}

/** A sentence that a catalogue lacks stays in English, with English plurals. */
export function findSentence(key: string, language: string): Sentence {
  const serving = servingLanguage(language);
  const cacheKey = `${serving} ${key}`;
  let sentence = sentences.get(cacheKey);
  if (!sentence) {
    const translation = serving === "en" ? undefined : loadCatalogue(serving)[key];
    const format = translation ? compile(translation, serving) : compile(key, "en");
    sentence = (values) => String(format.format(values));
    sentences.set(cacheKey, sentence);
  }
  return sentence;
}

/** What is wrong with a catalogue's translations: each must parse, and use its key's arguments. */
export function catalogueFaults(catalogue: Catalogue): string[] {
  return Object.entries(catalogue).flatMap(([key, translation]) => {
    try {
      const [wanted, used] = [argumentNames(key), argumentNames(translation)];
      const odd = [...wanted.symmetricDifference(used)].map((name) => `{${name}}`);
      return odd.length > 0 ? `"${key}" and its translation differ in ${odd.join(", ")}` : [];
    } catch {
      return `The translation of "${key}" is not a valid ICU message`;
    }
  });
}

export function argumentNames(message: string): Set<string> {
  const namesIn = (element: Element): string[] => {
    // Literal text has the type 0.
    const own = "value" in element && Number(element.type) !== 0 ? [element.value] : [];
    const cases = "options" in element ? Object.values(element.options) : [];
    return [...own, ...cases.flatMap(({ value }) => value.flatMap(namesIn))];
  };
  return new Set(compile(message, "en").getAst().flatMap(namesIn));
}

function loadCatalogue(language: string): Catalogue {
  const path = files.get(language);
  if (path && !catalogues.has(language))
    catalogues.set(language, JSON.parse(readFileSync(path, "utf8")) as Catalogue);
  return catalogues.get(language) ?? {};
}

function compile(message: string, language: string): IntlMessageFormat {
  return new IntlMessageFormat(message, language, undefined, { ignoreTag: true });
}
