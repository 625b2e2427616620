import { FRAMING } from "./framing.ts";
import { IMAGE_READING } from "./image-reading.ts";
import { INVERSION } from "./inversion.ts";
import { FURTHER_READING, LOOK_UP_PLAN } from "./look-ups.ts";
import type { Preparation } from "./preparation.ts";
import { SUMMARY } from "./summary.ts";

/** Every kind of step before the blind round, in the order in which they run. */
export const PREPARATIONS = {
  image: IMAGE_READING,
  summary: SUMMARY,
  "look-ups": LOOK_UP_PLAN,
  "further-reading": FURTHER_READING,
  inversion: INVERSION,
  framing: FRAMING,
} satisfies Record<string, Preparation>;

export type PreparationKind = keyof typeof PREPARATIONS;

export const PREPARATION_KINDS = Object.keys(PREPARATIONS) as PreparationKind[];

export function isPreparation(step: { kind: string }): step is { kind: PreparationKind } {
  return step.kind in PREPARATIONS;
}

export function findPreparation(step: { kind: string }): Preparation | undefined {
  return isPreparation(step) ? PREPARATIONS[step.kind] : undefined;
}
