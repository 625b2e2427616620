// Reads a message that comes from no chat, as the bot would: the exact grammar, and then the reader.
import { commandActor } from "../../adapters/terminal/identity.ts";
import { seatVocabulary } from "../chat/context.ts";
import type { Utterance } from "../intent/intent.ts";
import { parse } from "../intent/parse.ts";
import type { ReaderInput, Reading } from "../intent/reader.ts";
import { type ReaderFailure, readMessage } from "../service/read-message.ts";
import type { Service } from "../service/service.ts";

/** With a `failure`, the intent is what the exact grammar falls back on. */
export type UtteranceReading = Reading & { failure?: ReaderFailure };

const UNKNOWN_COUNCIL: ReaderInput["council"] = {
  title: "",
  state: "finished",
  isDecided: false,
  seats: [],
  choices: [],
  disputes: [],
};

/** `council` is what the reader is told of, where the utterance is in a council's thread. */
export async function readUtterance(
  service: Service,
  utterance: Utterance,
  council = UNKNOWN_COUNCIL,
): Promise<UtteranceReading> {
  const vocabulary = seatVocabulary(service.config);
  const { intent, isExact, language = null } = parse(utterance, vocabulary);
  const parsed = { intent, sure: isExact, others: [], language, unhonoured: [] };
  if (isExact) return parsed;
  const result = await readMessage(service, commandActor(), {
    text: utterance.text,
    mentions: [],
    isInThread: utterance.inCouncilThread,
    council: null,
    sampleCouncil: utterance.inCouncilThread ? council : null,
    vocabulary,
  });
  return result.reading ?? { ...parsed, failure: result.failure };
}
