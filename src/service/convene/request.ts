import type { Alias, Amount, Charter, Parent } from "../../engine/record/charter.ts";
import type { Options } from "../../engine/record/options.ts";
import type { Person, Place } from "../../engine/record/place.ts";
import type { Gathered } from "../../engine/record/source.ts";
import type { Phrase } from "../../words/words.ts";
import type { Stakes } from "./seating/tier.ts";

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
  /** As in a charter. */
  isQuestionTyped?: boolean | undefined;
  aliases: Alias[];
  /** Spots a repeated question: the thread's content, without the messages that asked for a council. */
  threadKey?: string;
}

/** A request for a council, before anything has been checked or seated. */
export interface ConveneRequest extends Origin, GatheredTopic {
  parent: Parent | null;
  options: Options;
  /** Small print for the status. */
  remarks?: Phrase[];
  /** The question's, where the reader or the words that convened it have said. */
  language?: string | undefined;
  /** From a flag. It comes before the channel's setting. */
  setLanguage?: string | undefined;
  /** The reader's few words for the question, with people by label. */
  title?: string | undefined;
  /** As the reader weighed them. Only `tier: auto` uses them. */
  stakes?: Stakes | undefined;
  /** The message on which to open the council's thread. Missing if it posts where it was asked. */
  under?: { messageId: string } | "a new message";
  /** How much its asker has said yes to. */
  confirmed?: Amount;
  /** Whether the bot posts its status and card. A redo or an inversion follows its parent; others, the actor. */
  needsPosts?: boolean;
  /** Set by an inversion, which reads the times as its parent did. Otherwise the actor says. */
  timeZone?: string | undefined;
}

/** A request whose actor may make it, with the terms that it is convened on. */
export interface AdmittedRequest extends ConveneRequest {
  needsPosts: boolean;
  /** The daily cap for one person, and the guard against a repeated question, apply. */
  capped: boolean;
  timeZone: string;
}

/** Gives the charter that a request would have under some options, or refuses them. */
export type CharterPlanner = (options: Options) => Charter;
