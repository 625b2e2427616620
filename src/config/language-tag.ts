export const LANGUAGE_ADVICE = "a language's tag, such as de for German or pt-BR";

/** `de-DE` for `de_DE` or `DE-de`. Null for what is no known language's tag, such as `German`. */
export function languageTag(typed: string): string | null {
  try {
    const { baseName, language } = new Intl.Locale(typed.trim().replaceAll("_", "-"));
    const names = new Intl.DisplayNames("en", { type: "language", fallback: "none" });
    return names.of(language) ? baseName : null;
  } catch {
    return null;
  }
}
