import { seatVocabulary } from "../../src/chat/context.ts";
import { loadConfig } from "../../src/config/config.ts";
import { parse } from "../../src/intent/parse.ts";
import { checkReading, type ReaderInput } from "../../src/intent/reader.ts";

const vocabulary = seatVocabulary(loadConfig({}, import.meta.dirname));

export function hear(text: string, inCouncilThread = false) {
  return parse({ text, addressed: text.includes("@council"), inCouncilThread }, vocabulary);
}

export function readerInput(text: string): ReaderInput {
  return {
    text,
    today: "Thursday 2027-01-07",
    isInThread: true,
    vocabulary,
    council: {
      title: "Lease or buy",
      state: "finished",
      isDecided: false,
      seats: [{ id: "skeptic", name: "Gemini" }],
      choices: [{ id: "A", text: "Lease", isShown: true }],
      disputes: [{ id: "d1", text: "The deposit" }],
    },
  };
}

/** What is left of a reader's reply to a message, once it has been checked. */
export function checked(text: string, reply: object) {
  return checkReading(JSON.stringify({ sure: true, ...reply }), readerInput(text));
}
