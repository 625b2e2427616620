import { isAbove } from "../config/schema-parts.ts";
import { isPasted, isSameModel, PASTED, type Model } from "../engine/record/model.ts";
import type { Tier } from "../engine/record/options.ts";
import { Refusal } from "../lib/errors.ts";
import type { Catalog } from "./catalog.ts";
import { familyKey, isMidPriced } from "./preference.ts";
import { suitedTo, modelTier } from "./tiers.ts";
import { inWords, ownEnglish, t } from "../words/words.ts";

const MAX_STAND_INS = 4;

/** Who plays a part: this very model, or one to be chosen from a tier. */
export type Casting = Model | Tier;

export interface Panel {
  seats: Model[];
  referee: Model;
  /** Who steps in, in this order, for a model that is retired or out of credit. */
  standIns: Model[];
}

export interface PanelRequest {
  /** For every part with no casting of its own. */
  tier?: Tier;
  /** No model above it referees or stands in unasked. */
  maxTier?: Tier;
  /** By seat. */
  castings?: (Casting | null)[];
  referee?: Casting | null;
}

/** Refuses when a part needs a model and there is none at all. */
export function choosePanel(catalog: Catalog, seatCount: number, wanted: PanelRequest = {}): Panel {
  const { tier = "medium", maxTier = "heavy" } = wanted;
  const castings = Array.from({ length: seatCount }, (_, seat) => wanted.castings?.[seat] ?? null);
  const seats = castSeats(catalog, castings, tier);

  // A heavy council can fall back on a medium model; a light one should not grow dearer.
  const fallback = tier === "heavy" ? suitedTo(catalog, "medium") : [];
  const pool = [...new Set([...suitedTo(catalog, tier), ...fallback])];
  const spare = pool
    .filter((model) => !seats.includes(model) && !isAbove(modelTier(catalog, model), maxTier))
    .filter((model) => catalog.listed || keepsCeilingLow(model, seats));
  const referee = wanted.referee
    ? castReferee(catalog, wanted.referee, seats)
    : (catalog.referee ?? outsider(spare, seats) ?? pool[0] ?? PASTED);
  if ([...seats, referee].every(isPasted)) return { seats, referee, standIns: [] };
  const others = spare.filter((model) => !isSameModel(model, referee));
  return { seats, referee, standIns: acrossProviders(others).slice(0, MAX_STAND_INS) };
}

/** The models that a tier would seat: each family's best, and any others that were listed. */
export function candidatesAt(catalog: Catalog, tier: Tier): Model[] {
  const models = suitedTo(catalog, tier);
  return catalog.listed ? models : firstOfEach(models, familyKey);
}

/** The seats with the least choice go first, so that the others can take the families left. */
function castSeats(catalog: Catalog, castings: (Casting | null)[], tier: Tier): Model[] {
  const cast = new Map<number, Model>();
  for (const [seat, casting] of castings.entries()) {
    if (casting !== null && typeof casting !== "string") cast.set(seat, casting);
  }
  for (const own of ["heavy", "light", "medium", null] as const) {
    const open = [...castings.keys()].filter((seat) => castings[seat] === own);
    if (open.length === 0) continue;
    const all = candidatesAt(catalog, own ?? tier);
    const candidates = [...new Set([...(own ? exactly(catalog, all, own) : []), ...all])];
    const models = spread(candidates, open.length, [...cast.values()]);
    for (const seat of open) cast.set(seat, models.shift() ?? refuse(catalog));
  }
  return castings.flatMap((_, seat) => cast.get(seat) ?? []);
}

/** Unused families first, then unused models, then repeats. Each lap keeps the given order. */
function spread(candidates: Model[], count: number, taken: Model[]): Model[] {
  const used = [...taken];
  const uses = (model: Model): number => used.filter((other) => other === model).length;
  const kin = (model: Model): number =>
    used.filter((other) => familyKey(other) === familyKey(model)).length;
  const picks = Array.from({ length: count }).flatMap(() => {
    const [model] = candidates.toSorted((a, b) => uses(a) - uses(b) || kin(a) - kin(b));
    if (!model) return [];
    const place = uses(model) * candidates.length + candidates.indexOf(model);
    used.push(model);
    return { model, place };
  });
  return picks.toSorted((a, b) => a.place - b.place).map(({ model }) => model);
}

/** Whoever asks for a heavy referee wants its strength more than a family with no seat. */
function castReferee(catalog: Catalog, casting: Casting, seats: Model[]): Model {
  if (typeof casting !== "string") return casting;
  const all = candidatesAt(catalog, casting);
  const exact = exactly(catalog, all, casting);
  const candidates = exact.length > 0 ? exact : all;
  return outsider(candidates, seats) ?? candidates[0] ?? refuse(catalog);
}

function exactly(catalog: Catalog, models: Model[], tier: Tier): Model[] {
  return tier === "medium" ? models : models.filter((model) => modelTier(catalog, model) === tier);
}

function outsider(models: Model[], seats: Model[]): Model | undefined {
  const seated = new Set(seats.map(familyKey));
  return models.find((model) => !seated.has(familyKey(model)));
}

function refuse({ problems }: Catalog): never {
  throw new Refusal(noModelMessage(problems));
}

/** The ceiling has to cover whoever might be called, so nobody joins unasked who would lift it far. */
function keepsCeilingLow(model: Model, seats: Model[]): boolean {
  return isMidPriced(model) || outputPrice(model) <= Math.max(...seats.map(outputPrice));
}

function outputPrice({ price }: Model): number {
  return price?.output ?? Infinity;
}

/** Credit runs out by provider, so each provider's best comes first, then each other family's. */
function acrossProviders(models: Model[]): Model[] {
  const byProvider = firstOfEach(models, (model) => model.provider);
  return [...new Set([...byProvider, ...firstOfEach(models, familyKey), ...models])];
}

function firstOfEach(models: Model[], keyOf: (model: Model) => string): Model[] {
  return [...Map.groupBy(models, keyOf).values()].flatMap((group) => group.slice(0, 1));
}

function noModelMessage(problems: string[]): string {
  const advice =
    problems.length > 0
      ? problems.map((it) => inWords(ownEnglish(it))).join(" ")
      : t(
          "Put a key such as OPENROUTER_API_KEY, ANTHROPIC_API_KEY or OPENAI_API_KEY in .env, or set OLLAMA_HOST for local models.",
        );
  return `${t("No model is available.")} ${advice}`;
}
