import type { z } from "zod";
import type { DatedTopic } from "../debate/prompts/parts.ts";
import type { CharterDraft } from "../engine/record/charter.ts";
import type { Model } from "../engine/record/model.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import type { TurnContent } from "../engine/record/turn.ts";
import { type Phrase } from "../words/words.ts";

/** A kind of step before the blind round. It prepares the topic, and takes no side on it. */
export interface Preparation {
  phaseName: Phrase;
  /**
   * The steps of this kind that a council needs, which run at once. `who` names one for people.
   * Unless a step names a model it gets the referee's, which holds no seat.
   */
  plan(charter: CharterDraft): { key: string; who: Phrase; model?: Model }[];
  /** Whether a planned step is still wanted, once the earlier ones have ended. */
  isNeeded?: (record: CouncilRecord) => boolean;

  prompt(topic: DatedTopic, charter: CharterDraft, record: CouncilRecord): string;
  schema: z.ZodType;
  read: (reply: string, charter: CharterDraft) => TurnContent | null;
  /** What can be kept of a reply that is not JSON. */
  readProse: (reply: string) => TurnContent | null;
  /** Applied to each text of the turn, in place of anonymising it and checking its quotations. */
  cleanText?: (text: string, charter: CharterDraft) => string;

  /** The prompt holds the question and the context. */
  readsTopic: boolean;
  /** For the ceiling: the most that a prompt holds in place of the topic. */
  ownPromptBytes?: (charter: CharterDraft) => number;
  /** The most that the image sent with the prompt can take. Missing if none is sent. */
  imageTokens?: number;
  /** For the ceiling: the most that the context can take afterwards, if the step changes it. */
  contextBytesAfter?: (bytesBefore: number, charter: CharterDraft) => number;
  /** Its reply is a few words, asked for with little reasoning. */
  isShort?: true;
  /** When it must have ended, however much of its round is left. */
  deadline?: (record: CouncilRecord) => number;
  allowsStandIn: boolean;
  /** The council fails if the step does. */
  isEssential: boolean;
}
