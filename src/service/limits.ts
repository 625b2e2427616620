import { Refusal } from "../lib/errors.ts";

const QUESTION_CHARACTERS = 12_000;
export const CONTEXT_CHARACTERS = 400_000;
export const THREAD_MESSAGES = 1_000;

export function requireQuestion(question: string): void {
  if (!/[\p{L}\p{N}]/u.test(question)) {
    throw new Refusal(
      "There is no question to put to the council. Add one, as in “convene a council: should we build or buy?”",
    );
  }
  requireWithin(question, QUESTION_CHARACTERS, "The question", "Give the background as context.");
}

export function requireWithin(text: string, limit: number, what: string, fix: string): void {
  if (text.length <= limit) return;
  const [size, most] = [text.length, limit].map((count) => count.toLocaleString("en"));
  throw new Refusal(`${what} has ${size} characters, and the limit is ${most}. ${fix}`);
}
