import { errorMessage } from "../../../lib/errors.ts";
import { within } from "../../../lib/async.ts";

/** Longer than any client's own timeout, whose message says more. */
const LIMIT_MS = 20_000;

/** A note is something that could not be checked or is not set up. It fails nothing. */
export interface Finding {
  level: "ok" | "note" | "FAIL";
  subject: string;
  text: string;
}

export const ok = (subject: string, text: string): Finding => ({ level: "ok", subject, text });
export const note = (subject: string, text: string): Finding => ({ level: "note", subject, text });
export const fail = (subject: string, text: string): Finding => ({ level: "FAIL", subject, text });

/** Never rejects: a check that throws or takes too long becomes a failure of its subject. */
export async function examine(
  subject: string,
  check: () => Finding[] | Promise<Finding[]>,
): Promise<Finding[]> {
  const late = fail(
    subject,
    `No answer in ${LIMIT_MS / 1000} s. Check its address and the network.`,
  );
  try {
    return (await within(LIMIT_MS, Promise.resolve(check()))) ?? [late];
  } catch (error) {
    return [fail(subject, errorMessage(error))];
  }
}

/** A server's own words can be part of a finding, and must not break its line. */
export function findingLine({ level, subject, text }: Finding): string {
  return `${level.padEnd(4)}  ${`${subject}: ${text}`.replaceAll(/[\p{Cc}\s]+/gu, " ")}`;
}
