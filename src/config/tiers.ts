import { z } from "zod";
import { type Tier, TIERS } from "../council/record/options.ts";

export const tier = z
  .enum([...TIERS, "auto"])
  .describe("The tier of a council that asks for none.");
export const maxTier = z.enum(TIERS).describe("The highest tier that anyone may ask for.");

export function isAbove(one: Tier, other: Tier): boolean {
  return TIERS.indexOf(one) > TIERS.indexOf(other);
}
