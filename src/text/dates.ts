import { currentLanguage } from "../words/words.ts";

export function isoTime(at: number): string {
  return new Date(at).toISOString();
}

export function isoDate(at: number): string {
  return isoTime(at).slice(0, 10);
}

/** A day as a person reads it. English has no order that all its readers share, so it keeps ISO's. */
export function shownDate(day: number | string): string {
  const [at, language] = [new Date(day).getTime(), currentLanguage()];
  if (language.startsWith("en")) return isoDate(at);
  return new Date(at).toLocaleDateString(language, { dateStyle: "long", timeZone: "UTC" });
}

export function isTimeZone(name: string): boolean {
  try {
    return Boolean(localTime(0, name));
  } catch {
    return false;
  }
}

/** A `TZ` variable that names no zone leaves the clock in UTC. */
export function machineTimeZone(): string {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return timeZone && isTimeZone(timeZone) ? timeZone : "UTC";
}

/** Making a format takes far longer than using one. */
const formats = new Map<string, Intl.DateTimeFormat>();

/** For prompts, so always in English: `Thursday 31 December 2026, 09:14`, or `Thu 31 Dec 2026, 09:14`. */
export function localTime(at: number, timeZone = "UTC", length: "long" | "short" = "long"): string {
  const key = `${timeZone} ${length}`;
  const format =
    formats.get(key) ??
    new Intl.DateTimeFormat("en-GB", {
      timeZone,
      weekday: length,
      day: "numeric",
      month: length,
      year: "numeric",
      hour: "2-digit",
      minute: "2-digit",
    });
  formats.set(key, format);
  const part = Object.fromEntries(format.formatToParts(at).map(({ type, value }) => [type, value]));
  return `${part.weekday} ${part.day} ${part.month} ${part.year}, ${part.hour}:${part.minute}`;
}
