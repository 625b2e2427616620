import type { Model } from "../council/record/model.ts";
import type { Tier } from "../council/record/options.ts";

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
];

const SMALL = /\b(mini|nano|lite|luna|haiku|tiny|small|ministral|[0-4](\.\d)?b)\b/;
/** Sixty billion parameters or more. */
const LARGE = /\b([6-9]\d|\d{3,})b\b/;

/** Seven calls of 4,000 output tokens come to $0.42 at this price, which leaves room for retries. */
const MID_PRICE_OUTPUT_USD = 15;
/** Above this, a model of unknown price is the better bet. */
const HIGH_PRICE_OUTPUT_USD = 25;

function findFamily(id: string): Family | undefined {
  return FAMILIES.find(({ pattern }) => pattern.test(id.toLowerCase()));
}

/** The name that people know, or else the id. */
export function familyOf(id: string): string {
  return findFamily(id)?.name ?? id;
}

export function familyKey({ family }: Model): string {
  return family.toLowerCase();
}

export function tierByName(id: string): Tier {
  const family = findFamily(id);
  const name = id.toLowerCase().replace(/^.*\//, "");
  if (SMALL.test(name) || family?.light?.test(name)) return "light";
  return LARGE.test(name) || family?.heavy?.test(name) ? "heavy" : "medium";
}

/** The newest first, but the very dear last: they would rarely fit a budget. */
export function byStrength(models: Model[]): Model[] {
  const isDear = ({ price }: Model): number => Number((price?.output ?? 0) > HIGH_PRICE_OUTPUT_USD);
  return models.toSorted((a, b) => isDear(a) - isDear(b) || versionOf(b.id) - versionOf(a.id));
}

export function isMidPriced({ price }: Model): boolean {
  return price !== null && price.output <= MID_PRICE_OUTPUT_USD;
}

/** Best first: by price band, family, line and version. Ties keep their order. */
export function byPreference(models: Model[]): Model[] {
  return models
    .map((model) => ({ model, rank: rankOf(model) }))
    .toSorted((a, b) => a.rank.map((n, i) => n - (b.rank[i] ?? 0)).find((gap) => gap !== 0) ?? 0)
    .map(({ model }) => model);
}

function rankOf(model: Model): number[] {
  const family = findFamily(model.id);
  const name = model.id.toLowerCase().replace(/^.*\//, "");
  const undated = name.replace(/-(\d{8}|\d{4}(-\d\d-\d\d)?|latest)$/, "");
  return [
    priceBand(model),
    family ? FAMILIES.indexOf(family) : FAMILIES.length,
    Number(SMALL.test(name)),
    Number(!family?.workhorse?.test(undated)),
    -versionOf(undated),
    Number(undated !== name && !name.endsWith("latest")),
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
