import { isSameModel, type Model } from "../council/model.ts";
import { Refusal } from "../errors.ts";
import type { Catalog } from "./catalog.ts";
import { isMidPriced } from "./preference.ts";

const MAX_STAND_INS = 4;

export interface Panel {
  seats: Model[];
  referee: Model;
  /** Who steps in, in this order, for a model that is retired or out of credit. */
  standIns: Model[];
}

/** Refuses when there is no model at all. */
export function choosePanel(catalog: Catalog, seatCount: number): Panel {
  const [best] = catalog.models;
  if (!best) throw new Refusal(noModelMessage(catalog.problems));

  const seats = chooseSeats(catalog, seatCount);
  const spare = catalog.models.filter(
    (model) => !seats.includes(model) && (catalog.listed || keepsCeilingLow(model, seats)),
  );
  const seated = new Set(seats.map(familyKey));
  const referee = catalog.referee ?? spare.find((model) => !seated.has(familyKey(model))) ?? best;
  const others = spare.filter((model) => !isSameModel(model, referee));
  return { seats, referee, standIns: acrossProviders(others).slice(0, MAX_STAND_INS) };
}

function chooseSeats({ models, listed }: Catalog, seatCount: number): Model[] {
  const leaders = firstOfEach(models, familyKey);
  const candidates = listed ? [...new Set([...leaders, ...models])] : leaders;
  const chosen = new Set(candidates.slice(0, seatCount));
  const players = models.filter((model) => chosen.has(model));
  return Array.from({ length: seatCount }, () => players)
    .flat()
    .slice(0, seatCount);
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

function familyKey({ family }: Model): string {
  return family.toLowerCase();
}

function noModelMessage(problems: string[]): string {
  const advice =
    problems.length > 0
      ? problems.join(" ")
      : "Put a key such as OPENROUTER_API_KEY, ANTHROPIC_API_KEY or OPENAI_API_KEY in .env, or set OLLAMA_HOST for local models.";
  return `No model is available. ${advice}`;
}
