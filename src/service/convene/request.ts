import type { Alias, Amount, Matter, Parent } from "../../council/record/charter.ts";
import type { Options } from "../../council/record/options.ts";
import type { Person, Place } from "../../council/record/place.ts";

/** Who asks, where, and by which message or submission. One source convenes one council. */
export interface Origin {
  source: string;
  asker: Person;
  place: Place;
}

export interface Material extends Matter {
  aliases: Alias[];
  sources: string[];
}

/** A request for a council, before anything has been checked or seated. */
export interface Petition extends Origin, Material {
  parent: Parent | null;
  options: Options;
  /** What its thread is to hang from. Missing when it stays where it is asked. */
  under?: { messageId: string } | "a new message";
  /** How much its asker has said yes to. */
  confirmed?: Amount;
}
