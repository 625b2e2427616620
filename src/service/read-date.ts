import { parse } from "chrono-node/en";
import { InvalidField } from "../lib/errors.ts";

export function readDate(typed: string, field: "revisit" | "due"): string | null {
  const text = typed.trim();
  if (!text) return null;
  const refuse = (problem: string): never => {
    throw new InvalidField(field, `“${text}” ${problem}. Write YYYY-MM-DD, or “in 3 months”.`);
  };
  const [, first = 0, second = 0] =
    /^(\d\d?)[./-](\d\d?)(?:[./-]\d+)?$/.exec(text)?.map(Number) ?? [];
  if (first !== second && first <= 12 && second <= 12) refuse("could be day first or month first");

  const now = new Date();
  const [found] = parse(text, { instant: now, timezone: 0 }, { forwardDate: true });
  if (!found) return refuse("is not a date that I can read");
  const date = found.date().toISOString().slice(0, 10);
  // West of Greenwich, today can already be yesterday in UTC.
  const yesterday = new Date(now.getTime() - 86_400_000).toISOString().slice(0, 10);
  return date < yesterday ? refuse("is in the past") : date;
}
