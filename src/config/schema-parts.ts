import { closest, distance } from "fastest-levenshtein";
import { z } from "zod";
import { type Tier, TIERS } from "../engine/record/options.ts";

export const name = z.string().trim().min(1);
export const count = z.int().min(1);
export const usd = z.number().min(0);

export const variable = z
  .string()
  .regex(/^[A-Z_][A-Z\d_]*$/, "must name a variable, such as LAB_API_KEY. The key goes in .env");

export const CHAT_CHANNEL = /^([CGD][A-Z\d]+|\d+)$/;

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

export const tier = z
  .enum([...TIERS, "auto"])
  .describe("The tier of a council that asks for none.");
export const maxTier = z.enum(TIERS).describe("The highest tier that anyone may ask for.");

export function isAbove(one: Tier, other: Tier): boolean {
  return TIERS.indexOf(one) > TIERS.indexOf(other);
}

const ENTRY = /^(?:https?:\/\/)?(\*\.)?([^\s/\\?#@*]+?)(?::(\d{1,5}))?\/?$/i;
const HOSTNAME = /^([\w-]+(\.[\w-]+)*|\[[\da-f:]+\])$/;

export const HOST_ADVICE =
  'Write a host with no path or user, like docs.example.com, wiki:8443, "*.example.com" or "*"';

/** An entry of `links.hosts`, spelt as a parsed URL spells its host. Null if it is none. */
export function hostEntry(typed: string): string | null {
  const text = typed.trim();
  if (text === "*") return text;
  const [, wildcard = "", host = "", port] = ENTRY.exec(text) ?? [];
  const url = URL.parse(`http://${host}:${port ?? 80}`);
  const hostname = url?.hostname.replace(/\.$/, "") ?? "";
  return HOSTNAME.test(hostname) ? `${wildcard}${hostname}${port ? `:${Number(port)}` : ""}` : null;
}

export const host = z.string().transform((typed, context) => {
  const entry = hostEntry(typed);
  if (entry === null) context.addIssue(`is not one host. ${HOST_ADVICE}`);
  return entry ?? z.NEVER;
});
