import type { Lens } from "./lens.ts";
import type { Model } from "./model.ts";
import type { Person, Place } from "./place.ts";

export interface Seat {
  /** Unique within the council, and the stem of its statements' ids. */
  id: string;
  name: string;
  lens: Lens;
  model: Model;
}

/** What every seat is told. People appear in it by label only. */
export interface Matter {
  question: string;
  context: string;
}

/** `Person 1` and who that is. Models never see the name. */
export interface Alias {
  label: string;
  name: string;
}

export interface Amount {
  calls: number;
  tokens: number;
  /** Of the calls whose price is known. */
  usd: number;
}

/** Everything that is fixed when a council is convened. */
export interface Charter extends Matter {
  id: string;
  asker: Person;
  place: Place;
  aliases: Alias[];
  /** What was and was not read, in a few words each. */
  sources: string[];
  parent: Parent | null;
  rounds: number;
  seats: Seat[];
  referee: Model;
  standIns: Model[];
  /** Sets the order in which each reader sees the answers. */
  seed: number;
  roundMs: number;
  expectedCalls: number;
  ceiling: Amount;
  /** The replies are recorded ones, played back as a demonstration. */
  replay: boolean;
}

export interface Parent {
  id: string;
  relation: "follow-up";
  /** The parent's card. */
  link: string | null;
}

export type Draft = Omit<Charter, "expectedCalls" | "ceiling">;
