// Every sentence that the bot says goes through `t`. Its English, in ICU syntax, is its key in the
// catalogues. The language is set once around a whole piece of work, so no view has to pass it on.
import { AsyncLocalStorage } from "node:async_hooks";
import { findSentence, servingLanguage } from "./catalogues.ts";
import { plainKeys } from "./plain.ts";

export type Values = Record<string, string | number | boolean | Phrase>;

/** A sentence that is not yet in any language: a table's entry, or something that a record stores. */
export interface Phrase {
  key: string;
  values?: Values;
}

const language = new AsyncLocalStorage<string>();
const plain = new AsyncLocalStorage<boolean>();

/** Runs `work`, and all that it awaits, in a language such as `de` or `pt-BR`. */
export function inLanguage<T>(tag: string | undefined, work: () => T): T {
  return language.run(tag ?? "en", work);
}

/** For prompts, JSON, logs and the council.md folder, whatever language the person reads. */
export function inEnglish<T>(work: () => T): T {
  return plainly(false, () => inLanguage("en", work));
}

/** While `isPlain`, sentences leave out advice that names a setting, a variable or a flag. */
export function plainly<T>(isPlain: boolean, work: () => T): T {
  return plain.run(isPlain, work);
}

/** The language of the catalogue in use: English where the one asked for has none. */
export function currentLanguage(): string {
  return servingLanguage(language.getStore() ?? "en");
}

/** A sentence in the current language. The key must be a literal, so that it can be extracted. */
export function t(key: string, values: Values = {}): string {
  return inWords({ key, values });
}

/** As `t`, for a sentence that is said later, with `inWords`. */
export function phrase(key: string, values?: Values): Phrase {
  return values ? { key, values } : { key };
}

/** Words that are never translated, such as a vendor's own, where a phrase is wanted. */
export function verbatim(text: string): Phrase {
  return { key: "{text}", values: { text } };
}

/** Council's own English that has no key, such as a failure that an earlier release stored. */
export function ownEnglish(text: string): Phrase {
  return { key: text.replaceAll("'", "''").replaceAll(/[{}]+/g, "'$&'") };
}

export function inWords({ key, values = {} }: Phrase): string {
  const worded = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === "object" ? inWords(value) : value,
  ]);
  const keys = (plain.getStore() && plainKeys(key)) || [key];
  return keys
    .map((it) => findSentence(it, currentLanguage())(Object.fromEntries(worded) as PlainValues))
    .join(" ");
}

type PlainValues = Parameters<ReturnType<typeof findSentence>>[0];
