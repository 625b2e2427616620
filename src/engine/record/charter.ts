import type { Flow } from "../flows.ts";
import { joinWithAnd } from "../../text/text.ts";
import type { Research } from "./look-up.ts";
import type { Effort, Model } from "./model.ts";
import type { Options, Tier, VerdictMode } from "./options.ts";
import type { Person, Place } from "./place.ts";
import type { Gathered } from "./source.ts";
import { inWords, type Phrase, phrase, t } from "../../words/words.ts";

/** A viewpoint. Each council stores its own copy, so editing a lens does not change history. */
export interface Lens {
  /** The file's name, such as `risk-analyst`. */
  id: string;
  name: string;
  /** What the seat is told, in the second person. */
  text: string;
  /** It applies a real person's published ideas, and is labelled so wherever it is credited. */
  simulated?: boolean;
  /** The only words that a simulated seat may quote. */
  quotes?: string[];
  /** Other names that people call it by, such as `Martin Fowler`. */
  aliases?: string[];
}

export interface Seat {
  /** Unique within the council, and the stem of its statements' ids: up to 40 of a-z, 0-9 and -. */
  id: string;
  name: string;
  /** Null for a plain seat, which gives its model's own view. */
  lens: Lens | null;
  model: Model;
}

/** What every seat is told. People appear in it by label only. */
export interface Topic {
  question: string;
  context: string;
}

/** `Person 1` and who that is. Models never see the name. */
export interface Alias {
  label: string;
  name: string;
  /** The platform's. Without one, the person is known by name. */
  id?: string;
  fullName?: string;
}

export interface Amount {
  calls: number;
  tokens: number;
  /** Of the calls whose price is known. */
  usd: number;
}

/** Everything that is fixed when a council is convened. */
export interface Charter extends Gathered {
  id: string;
  question: string;
  asker: Person;
  place: Place;
  /** The asker's, such as `Europe/Berlin`. Where it is missing, times are in UTC. */
  timeZone?: string;
  /** The reader's few words for the question, with people by label. */
  title?: string;
  /** What its answers and posts are in, such as `de`. Read it through `councilLanguage`. */
  language?: string;
  /** A flag or a setting chose the language, so the models must be told it. */
  isLanguageSet?: boolean;
  /** Its thread shows the question as a person typed it, so the card need not. */
  isAskedInThread?: true;
  /** False if a model or an app wrote the question. Read it through `typedQuestion`. */
  isQuestionTyped?: boolean | undefined;
  /** Whether the bot posts its status and card. If not, whoever asked watches the record. */
  needsPosts: boolean;
  aliases: Alias[];
  /** How its panel was chosen, in a few words each. */
  remarks: Phrase[];
  /** What everyone should notice before it starts, such as a budget that is nearly spent. */
  warnings: Phrase[];
  parent: Parent | null;
  precedent: Precedent | null;
  /** As they were asked for, so that a follow-up can have the same panel. */
  options: Options;
  /** The length to which the context is first summarised. Null when it is short enough. */
  summaryWords: number | null;
  flow: Flow;
  /** At most this many: a round that changes nothing is the last. */
  rounds: number;
  verdict: VerdictMode;
  /** Whether each group of a dual council has its proposals checked. */
  grounders: boolean;
  /** Null when no tier chose the models. */
  tier: Tier | null;
  seats: Seat[];
  referee: Model;
  standIns: Model[];
  /** Only where there is an image to read. */
  imageReader?: Model;
  /** Missing if it looks nothing up. */
  research?: Research;
  /** Sets the order in which each reader sees the answers. */
  seed: number;
  roundMs: number;
  effort: Effort;
  /** The limit on a reply, reasoning included. */
  replyTokens: number;
  /** Added to that limit for each seat, in a step that reads the answers. */
  tokensPerAnswerRead?: number;
  /** How long after it is convened no answer or stance is shown, unless its asker opens it. */
  sealMs?: number;
  /** How long after its card it gets one nudge, if nobody has decided. */
  nudgeMs?: number;
  expectedCalls: number;
  ceiling: Amount;
  /** The replies are recorded ones, played back as a demonstration. */
  replay: boolean;
}

export type Parent = {
  id: string;
  /** The parent's card. */
  link: string | null;
} & (
  | { relation: "follow-up" }
  | { relation: "inversion"; upshot: ParentResult }
  | { relation: "redo"; upshot: ParentResult; correction: string }
);

/** A decision on a like question in the same channel. Only the referee is told of it. */
export interface Precedent {
  id: string;
  link: string | null;
  question: string;
  choice: string;
  reason: string;
  /** YYYY-MM-DD. */
  decidedOn: string;
}

/** How a council came out, to stand beside its inversion or its redo. It is never part of a prompt. */
export interface ParentResult {
  question: string;
  camps: { who: string; position: string; leanedTo: boolean }[];
}

export type CharterDraft = Omit<Charter, "expectedCalls" | "ceiling">;

const SHIPPED_LENS_NAMES = [
  phrase("Builder"),
  phrase("Challenger"),
  phrase("Critic"),
  phrase("Operator"),
  phrase("Pragmatist"),
  phrase("Risk analyst"),
  phrase("Skeptic"),
  phrase("Strategist"),
  phrase("User advocate"),
  phrase("Visionary"),
  phrase("Divergent group"),
  phrase("Practical group"),
];

/** A team's own lens keeps its name as written. */
export function lensName(name: string): string {
  const shipped = SHIPPED_LENS_NAMES.find(({ key }) => key === name);
  return shipped ? inWords(shipped) : name;
}

/** A model's words must never pass for those of the person whose ideas it applies. */
export function seatName({ name, lens }: Seat): string {
  return lens?.simulated ? t("Simulated {name}", { name }) : lensName(name);
}

/** In the charter's order, whatever the order of the ids. */
export function seatsWith({ seats }: Charter, ids: string[]): Seat[] {
  return seats.filter(({ id }) => ids.includes(id));
}

/** `Pragmatist and Skeptic` */
export function seatNames(charter: Charter, ids: string[]): string {
  return joinWithAnd(seatsWith(charter, ids).map(seatName));
}
