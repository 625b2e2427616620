import type { Alias, Amount, Charter, Parent } from "../../engine/record/charter.ts";
import type { Options } from "../../engine/record/options.ts";
import type { Person, Place } from "../../engine/record/place.ts";
import type { Gathered } from "../../engine/record/source.ts";

/** Who asks, and where. */
export interface Origin {
  /** The same when one request arrives twice. One key convenes one council. */
  idempotencyKey: string;
  asker: Person;
  place: Place;
  /** The question was asked in a message that everyone there can read. */
  isAskedInThread?: true;
}

/** A question and its sources, with labels in place of people's names. */
export interface GatheredTopic extends Gathered {
  question: string;
  aliases: Alias[];
  /** Stands for what a thread says, less the requests in it, which grow with each repeat. */
  threadKey?: string;
}

/** A request for a council, before anything has been checked or seated. */
export interface ConveneRequest extends Origin, GatheredTopic {
  parent: Parent | null;
  options: Options;
  remarks?: string[];
  /** The question's, where the reader or a flag has said. */
  language?: string | undefined;
  /** What its thread is to hang from. Missing when it stays where it is asked. */
  under?: { messageId: string } | "a new message";
  /** How much its asker has said yes to. */
  confirmed?: Amount;
  /** Set by a redo or an inversion, which is shown as its parent is. Otherwise the actor says. */
  needsPosts?: boolean;
  /** Set by an inversion, which reads the times as its parent did. Otherwise the actor says. */
  timeZone?: string | undefined;
}

/** A request whose actor may make it, with the terms that it is convened on. */
export interface AdmittedRequest extends ConveneRequest {
  needsPosts: boolean;
  capped: boolean;
  timeZone: string;
}

/** Gives the charter that a request would have under some options, or refuses them. */
export type CharterPlanner = (options: Options) => Charter;
