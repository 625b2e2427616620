// Reads a date as a person typed it. All of it must be understood, or none of it is.
import { createRequire } from "node:module";
import type * as Chrono from "chrono-node/en";
import { z } from "zod";
import { InvalidField } from "../lib/errors.ts";
import { isoDate } from "../text/dates.ts";
import { usualWidth } from "../text/scripts.ts";
import { currentLanguage, t } from "../words/words.ts";

const DAY_MS = 86_400_000;
const SHIPPED_LANGUAGES = ["en", "de", "es", "fr", "ja", "ko", "pt", "zh"];
const CHRONO_LOCALES = new Set("de en es fi fr id it ja nl pt ru sv uk vi zh".split(" "));
const UNITS = ["day", "week", "month", "year"] as const;
/** Words around a date that do not move it. */
const LEADING_WORDS =
  /^(?:(?:by|on|in|the|due|until|around|about|am|im|bis|zum|le|pour|el|para|em|até|dia) )+/i;
const TRAILING_WORDS = / ?(?:までに|まで|に|까지|에|[.。!])$/;
const YEAR_FIRST = /^(\d{4}) ?[年년./-] ?(\d\d?) ?[月월./-] ?(\d\d?) ?[日일号]?$/;
const DAY_AND_MONTH = /(?<![\d./-])(\d\d?)([./-])(\d\d?)(?!\d)/;

// A locale takes up to 100 ms to load, so each is loaded when a date first needs it.
const loadModule = createRequire(import.meta.url);

/** The date as `YYYY-MM-DD`, or null if nothing was typed. */
export function readDate(typed: string, field: "revisit" | "due"): string | null {
  const text = typed.trim();
  if (!text) return null;
  const refuse = (problem: string): never => {
    throw new InvalidField(field, `${problem} ${t("Write YYYY-MM-DD, or “in 3 months”.")}`);
  };
  const plain = plainDate(text);
  if (hasDoubtfulOrder(plain)) refuse(t("“{text}” could be day first or month first.", { text }));

  const now = new Date();
  const [date, other] = readings(plain, now);
  if (!date) return refuse(t("“{text}” is not a date that I can read.", { text }));
  if (other) refuse(t("“{text}” means different dates in different languages.", { text }));
  // West of Greenwich, today can already be yesterday in UTC.
  const isPast = date < isoDate(now.getTime() - DAY_MS);
  return isPast ? refuse(t("“{text}” is in the past.", { text })) : date;
}

function plainDate(text: string): string {
  return usualWidth(text)
    .replace(/\s+/g, " ")
    .replace(TRAILING_WORDS, "")
    .replace(YEAR_FIRST, (_, year: string, month: string, day: string) =>
      [year, month.padStart(2, "0"), day.padStart(2, "0")].join("-"),
    )
    .replace(/^(\d\d?) ?월 ?(\d\d?) ?일$/, "$1月$2日");
}

/** 3.4.2027 is plain to a person whose language writes its dates with dots, as German does. */
function hasDoubtfulOrder(text: string): boolean {
  const [, first, mark, second] = DAY_AND_MONTH.exec(text) ?? [];
  if (!mark || Number(first) === Number(second)) return false;
  if (Number(first) > 12 || Number(second) > 12) return false;
  const sample = new Date(2000, 0, 22).toLocaleDateString(currentLanguage());
  return mark !== "." || !sample.startsWith("22.") || !CHRONO_LOCALES.has(ownLanguage());
}

function ownLanguage(): string {
  return new Intl.Locale(currentLanguage()).language;
}

/** The person's own language is believed first, then English. The others must agree. */
function readings(text: string, now: Date): string[] {
  // A date picker's value loads no locale, since Slack's form waits only a moment for a refusal.
  if (z.iso.date().safeParse(text).success) return [text];
  for (const languages of [[ownLanguage()], ["en"], SHIPPED_LANGUAGES]) {
    const dates = new Set(languages.flatMap((language) => readIn(language, text, now) ?? []));
    if (dates.size > 0) return [...dates];
  }
  return [];
}

function readIn(language: string, text: string, now: Date): string | undefined {
  const inEnglish = relativeDateInEnglish(language, text);
  if (inEnglish) return parseWhole("en", inEnglish, now);
  if (!CHRONO_LOCALES.has(language)) return undefined;
  return (
    parseWhole(language, text, now) ?? parseWhole(language, text.replace(LEADING_WORDS, ""), now)
  );
}

function parseWhole(language: string, text: string, now: Date): string | undefined {
  const { parse } = loadModule(`chrono-node/${language}`) as typeof Chrono;
  const [found] = parse(text, { instant: now, timezone: 0 }, { forwardDate: true });
  return found?.text.trim() === text && !found.end ? isoDate(found.date().getTime()) : undefined;
}

/** Intl knows how every language says "in 3 months" and "tomorrow", where several locales do not. */
function relativeDateInEnglish(language: string, text: string): string | undefined {
  const squeeze = (words: string): string =>
    words
      .toLowerCase()
      .replaceAll(" ", "")
      .replace(/[ヶヵカケ]/, "か");
  const count = Number(/\d+/.exec(text)?.[0] ?? 1);
  if (count > 999) return undefined;
  const formats = (["always", "auto"] as const).map(
    (numeric) => new Intl.RelativeTimeFormat(language, { numeric }),
  );
  const unit = UNITS.find((it) =>
    formats.some((format) => squeeze(format.format(count, it)) === squeeze(text)),
  );
  return unit && `in ${count} ${unit}s`;
}
