import { closest, distance } from "fastest-levenshtein";
import { z } from "zod";

export const name = z.string().trim().min(1);
export const count = z.int().min(1);
export const usd = z.number().min(0);

/** A group of settings in which an unknown key is an error that suggests the nearest one. */
export function settingsSection<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape);
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys" ? unknownKey(issue.keys[0] ?? "", known) : undefined,
  });
}

function unknownKey(key: string, known: string[]): string {
  const nearest = closest(key, known);
  return distance(key, nearest) <= nearest.length / 2
    ? `is not a setting. Change it to ${nearest}, or remove it`
    : `is not a setting. Use one of ${known.join(", ")}`;
}
