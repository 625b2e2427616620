// Looks models up in the table of families, and sorts them.
import type { Model } from "../engine/record/model.ts";
import type { Tier } from "../engine/record/options.ts";
import { ANY_FAMILY, FAMILIES, type Family } from "./families.ts";

// In billions of parameters.
export const SMALL_BELOW = 5;
const LARGE_FROM = 60;
/** What Ollama's untagged models mostly are. */
const USUAL_LOCAL_SIZE = 8;

/** Seven calls of 4,000 output tokens come to $0.42 at this price, which leaves room for retries. */
const MID_PRICE_OUTPUT_USD = 15;
/** Above this, a model of unknown price is the better bet. */
const HIGH_PRICE_OUTPUT_USD = 25;

const DATE_OR_LATEST = /-(\d{8}|\d{4}(-\d\d-\d\d)?|latest)$/;

function findFamily(id: string): Family | undefined {
  return FAMILIES.find(({ ids }) => ids.test(id.toLowerCase()));
}

/** The id without its maker and its date: `gpt-4o` for `openai/gpt-4o-2024-08-06`. */
function bareName(id: string): string {
  return id.toLowerCase().replace(/^.*\//, "").replace(DATE_OR_LATEST, "");
}

function isInLine(id: string, line: "light" | "usual" | "heavy"): boolean {
  return findFamily(id)?.[line]?.test(bareName(id)) ?? false;
}

function isSmall(id: string, size = Infinity): boolean {
  return size < SMALL_BELOW || ANY_FAMILY.small.test(bareName(id));
}

/** The name that people know, or else the id. */
export function familyName(id: string): string {
  return findFamily(id)?.name ?? id;
}

export function isOfKnownFamily(id: string): boolean {
  return findFamily(id) !== undefined;
}

export function familyKey({ family }: Model): string {
  return family.toLowerCase();
}

/** False for the open models that a maker also publishes, which state their size. */
export function isMainLine(id: string): boolean {
  return sizeInName(bareName(id)) === undefined && (isInLine(id, "usual") || isInLine(id, "heavy"));
}

export function tierByName(id: string, size = sizeInName(id)): Tier {
  if (isSmall(id, size) || isInLine(id, "light")) return "light";
  return (size ?? 0) >= LARGE_FROM || isInLine(id, "heavy") ? "heavy" : "medium";
}

/** What council.yaml states, or else what the table says. In doubt, a model cannot see. */
export function canSee({ id, vision }: Pick<Model, "id" | "vision">): boolean {
  const matches = (pattern?: RegExp): boolean => pattern?.test(id.toLowerCase()) ?? false;
  const sees = matches(findFamily(id)?.sees) || matches(ANY_FAMILY.sees);
  return vision ?? (sees && !matches(ANY_FAMILY.textOnly));
}

/** Billions of parameters: 1.5 for `r1:1.5b`, 56 for `8x7b` and 0.27 for `270m`. */
export function sizeInName(name: string): number | undefined {
  const [, experts = "1", size, unit = ""] =
    /(?<![a-z\d.])(?:(\d+)x|e)?(\d+(?:\.\d+)?)(b|t|(?<=\d{3}(?:\.\d+)?)m)\b/.exec(
      name.toLowerCase(),
    ) ?? [];
  if (size === undefined) return undefined;
  return Number(experts) * Number(size) * ({ m: 0.001, t: 1000 }[unit] ?? 1);
}

/** 4.5 for `claude-sonnet-4-5` and for `gpt-4.5`. A size, such as `8b`, is not a version. */
function versionInName(name: string): number {
  const [, major = "0", minor = "0"] = /(?<!\d)(\d)(?:[.-](\d\d?))?(?![\db])/.exec(name) ?? [];
  return Number(`${major}.${minor}`);
}

export function isMidPriced({ price }: Model): boolean {
  return price !== null && price.output <= MID_PRICE_OUTPUT_USD;
}

export function isLocal({ price }: Model): boolean {
  return price?.output === 0;
}

function priceBand(model: Model): number {
  if (model.price === null) return 3;
  // A local model is mostly smaller than a hosted one.
  if (isMidPriced(model)) return isLocal(model) ? 1 : 0;
  return model.price.output <= HIGH_PRICE_OUTPUT_USD ? 2 : 4;
}

/** The lower key first, and false before true. Each later key breaks ties. */
function sortBy(models: Model[], keys: ((model: Model) => number | boolean)[]): Model[] {
  const rows = models.map((model) => ({ model, ranks: keys.map((key) => Number(key(model))) }));
  rows.sort((a, b) => a.ranks.map((rank, i) => rank - (b.ranks[i] ?? 0)).find(Boolean) ?? 0);
  return rows.map(({ model }) => model);
}

/** Best first. Ties keep their order. */
export function byPreference(models: Model[], size: (model: Model) => number | undefined): Model[] {
  const isForCode = ({ id }: Model): boolean => ANY_FAMILY.forCode.test(bareName(id));
  return sortBy(models, [
    priceBand,
    // Among local models, size says more than the maker does.
    (model) => isLocal(model) && isForCode(model),
    (model) => isLocal(model) && -(size(model) ?? USUAL_LOCAL_SIZE),
    ({ id }) => !isOfKnownFamily(id),
    ({ id }) => FAMILIES.findIndex(({ ids }) => ids.test(id.toLowerCase())),
    (model) => isSmall(model.id, size(model)),
    isForCode,
    ({ id }) => !isInLine(id, "usual"),
    ({ id }) => -versionInName(bareName(id)),
    // A hosted model that states no size is usually the larger.
    (model) => -(size(model) ?? Number.MAX_SAFE_INTEGER),
    ({ id }) => DATE_OR_LATEST.test(id) && !id.endsWith("latest"),
  ]);
}

/** The newest first, but the very dear last: they would rarely fit a budget. */
export function byStrength(models: Model[]): Model[] {
  return sortBy(models, [
    ({ price }) => (price?.output ?? 0) > HIGH_PRICE_OUTPUT_USD,
    ({ id }) => -versionInName(id),
  ]);
}
