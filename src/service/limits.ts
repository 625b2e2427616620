import { Refusal } from "../lib/errors.ts";
import { t } from "../words/words.ts";

const QUESTION_CHARACTERS = 12_000;
export const CONTEXT_CHARACTERS = 400_000;
export const THREAD_MESSAGES = 1_000;

export function requireQuestion(question: string): void {
  if (!/[\p{L}\p{N}]/u.test(question)) {
    throw new Refusal(
      t(
        "There is no question to put to the council. Add one, as in “convene a council: should we build or buy?”",
      ),
    );
  }
  requireWithin(question, QUESTION_CHARACTERS, "question", t("Give the background as context."));
}

const TOO_LONG = {
  question: (size, limit) =>
    t("The question has {size, number} characters, and the limit is {limit, number}.", {
      size,
      limit,
    }),
  thread: (size, limit) =>
    t("The thread has {size, number} characters, and the limit is {limit, number}.", {
      size,
      limit,
    }),
  context: (size, limit) =>
    t("The context has {size, number} characters, and the limit is {limit, number}.", {
      size,
      limit,
    }),
  contextWithNotes: (size, limit) =>
    t(
      "The context with the team's notes has {size, number} characters, and the limit is {limit, number}.",
      { size, limit },
    ),
  decision: (size, limit) =>
    t("The decision has {size, number} characters, and the limit is {limit, number}.", {
      size,
      limit,
    }),
  reason: (size, limit) =>
    t("The reason has {size, number} characters, and the limit is {limit, number}.", {
      size,
      limit,
    }),
  view: (size, limit) =>
    t("Your view has {size, number} characters, and the limit is {limit, number}.", {
      size,
      limit,
    }),
  note: (size, limit) =>
    t("The note has {size, number} characters, and the limit is {limit, number}.", { size, limit }),
  fact: (size, limit) =>
    t("The fact has {size, number} characters, and the limit is {limit, number}.", { size, limit }),
  correction: (size, limit) =>
    t("The correction has {size, number} characters, and the limit is {limit, number}.", {
      size,
      limit,
    }),
  reply: (size, limit) =>
    t("The reply has {size, number} characters, and the limit is {limit, number}.", {
      size,
      limit,
    }),
} satisfies Record<string, (size: number, limit: number) => string>;

export type LimitedText = keyof typeof TOO_LONG;

export function requireWithin(text: string, limit: number, what: LimitedText, fix?: string): void {
  if (text.length > limit)
    throw new Refusal(`${TOO_LONG[what](text.length, limit)} ${fix ?? t("Shorten it.")}`);
}
