import type { Model } from "../engine/record/model.ts";
import type { Tier } from "../engine/record/options.ts";

interface Family {
  name: string;
  pattern: RegExp;
  /** The maker's capable, mid-priced line. */
  workhorse?: RegExp;
  /** Its strongest line. */
  heavy?: RegExp;
  /** Its cheap line, where the name does not say that it is small. */
  light?: RegExp;
}

/** In order of preference. The first match also names a blend, such as DeepSeek's distilled Llama. */
const FAMILIES: Family[] = [
  { name: "Claude", pattern: /claude|^anthropic\//, workhorse: /sonnet/, heavy: /opus|fable/ },
  {
    name: "GPT",
    pattern: /\b(chat)?gpt|(^|\/)o\d\b/,
    workhorse: /gpt-[\d.]+o?(-sol|-terra)?$/,
    heavy: /astra|-pro\b/,
  },
  {
    name: "Gemini",
    pattern: /gemini/,
    workhorse: /\d-(pro|flash)(-preview)?$/,
    heavy: /argon|-pro\b/,
  },
  { name: "Grok", pattern: /grok/, workhorse: /grok-[\d.]+$/, heavy: /heavy/, light: /fast/ },
  {
    name: "DeepSeek",
    pattern: /deepseek/,
    workhorse: /pro|chat/,
    heavy: /reasoner/,
    light: /flash/,
  },
  {
    name: "Mistral",
    pattern: /(mi[sx]|magis|minis|codes|devs|pix)tral/,
    workhorse: /mistral-(large|medium)/,
    heavy: /large/,
  },
  { name: "Qwen", pattern: /qwen|qwq/, workhorse: /max|plus/, heavy: /max/, light: /flash|turbo/ },
  { name: "Kimi", pattern: /kimi/ },
  { name: "GLM", pattern: /glm/, light: /air|flash/ },
  { name: "Llama", pattern: /(?<!o)llama/ },
  { name: "Gemma", pattern: /gemma/ },
  { name: "Phi", pattern: /\bphi-?\d/ },
  { name: "Nova", pattern: /amazon[./]nova/, heavy: /premier/, light: /micro/ },
];

const SMALL = /\b(mini|nano|lite|luna|haiku|tiny|small|ministral)\b/;
const FOR_CODE = /code|devstral/;

// In billions of parameters.
export const SMALL_BELOW = 5;
const LARGE_FROM = 60;
/** What Ollama's untagged models mostly are. */
const USUAL_LOCAL_SIZE = 8;

type SizeOf = (model: Model) => number | undefined;

/** Seven calls of 4,000 output tokens come to $0.42 at this price, which leaves room for retries. */
const MID_PRICE_OUTPUT_USD = 15;
/** Above this, a model of unknown price is the better bet. */
const HIGH_PRICE_OUTPUT_USD = 25;

function findFamily(id: string): Family | undefined {
  return FAMILIES.find(({ pattern }) => pattern.test(id.toLowerCase()));
}

/** The name that people know, or else the id. */
export function familyName(id: string): string {
  return findFamily(id)?.name ?? id;
}

export function isOfKnownFamily(id: string): boolean {
  return findFamily(id) !== undefined;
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

/** A maker's own lines outrank the open models that it also publishes, however large those are. */
export function isMainLine(id: string): boolean {
  const family = findFamily(id);
  const name = undated(nameOf(id));
  if (sizeInName(name) !== undefined) return false;
  return Boolean(family?.workhorse?.test(name) || family?.heavy?.test(name));
}

function nameOf(id: string): string {
  return id.toLowerCase().replace(/^.*\//, "");
}

function undated(name: string): string {
  return name.replace(/-(\d{8}|\d{4}(-\d\d-\d\d)?|latest)$/, "");
}

export function familyKey({ family }: Model): string {
  return family.toLowerCase();
}

export function tierByName(id: string, size = sizeInName(id)): Tier {
  const family = findFamily(id);
  const name = nameOf(id);
  const isSmall = SMALL.test(name) || (size ?? Infinity) < SMALL_BELOW;
  if (isSmall || family?.light?.test(name)) return "light";
  return (size ?? 0) >= LARGE_FROM || family?.heavy?.test(name) ? "heavy" : "medium";
}

/** The newest first, but the very dear last: they would rarely fit a budget. */
export function byStrength(models: Model[]): Model[] {
  const isDear = ({ price }: Model): number => Number((price?.output ?? 0) > HIGH_PRICE_OUTPUT_USD);
  return models.toSorted((a, b) => isDear(a) - isDear(b) || versionOf(b.id) - versionOf(a.id));
}

export function isMidPriced({ price }: Model): boolean {
  return price !== null && price.output <= MID_PRICE_OUTPUT_USD;
}

/** Best first: by price band, family, line, version and size. Ties keep their order. */
export function byPreference(models: Model[], sizeOf: SizeOf): Model[] {
  return models
    .map((model) => ({ model, rank: rankOf(model, sizeOf(model)) }))
    .toSorted((a, b) => a.rank.map((n, i) => n - (b.rank[i] ?? 0)).find((gap) => gap !== 0) ?? 0)
    .map(({ model }) => model);
}

function rankOf(model: Model, size: number | undefined): number[] {
  const family = findFamily(model.id);
  const name = nameOf(model.id);
  const bare = undated(name);
  const isLocal = model.price?.output === 0;
  return [
    priceBand(model),
    // Among local models, size says more than the maker does.
    Number(isLocal && FOR_CODE.test(name)),
    isLocal ? -(size ?? USUAL_LOCAL_SIZE) : 0,
    family ? FAMILIES.indexOf(family) : FAMILIES.length,
    Number(SMALL.test(name) || (size ?? Infinity) < SMALL_BELOW),
    Number(FOR_CODE.test(name)),
    Number(!family?.workhorse?.test(bare)),
    -versionOf(bare),
    // A hosted model that states no size is usually the larger.
    -(size ?? Number.MAX_SAFE_INTEGER),
    Number(bare !== name && !name.endsWith("latest")),
  ];
}

function priceBand(model: Model): number {
  if (model.price === null) return 3;
  // What is free is local, and mostly smaller than a hosted model.
  if (isMidPriced(model)) return model.price.output > 0 ? 0 : 1;
  return model.price.output <= HIGH_PRICE_OUTPUT_USD ? 2 : 4;
}

/** 4.5 for `claude-sonnet-4-5` and for `gpt-4.5`. A size, such as `8b`, is not a version. */
function versionOf(name: string): number {
  const [, major = "0", minor = "0"] = /(?<!\d)(\d)(?:[.-](\d\d?))?(?![\db])/.exec(name) ?? [];
  return Number(`${major}.${minor}`);
}
