import { Refusal } from "../lib/errors.ts";
import { withRetry } from "../lib/retry.ts";
import { ChatError } from "./contract.ts";

/** Discord never repeats a message, so one is held through a restart of the database. */
const OUTAGE_MS = 60_000;
const PAUSE_MS = 500;

export function retryThroughOutage<T>(query: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + OUTAGE_MS;
  return withRetry(query, (error) =>
    isTransient(error) && Date.now() <= deadline ? PAUSE_MS : null,
  );
}

/** A busy platform or a database that is restarting: worth another try. */
export function isTransient(error: unknown): boolean {
  if (error instanceof ChatError) return error.retryAfterMs !== null;
  if (error instanceof Refusal || !(error instanceof Error)) return false;
  const code = "code" in error ? String(error.code) : "";
  return /^(E[A-Z]+|57P0\d|08\w{3})$/.test(code) || /connection|timeout/i.test(error.message);
}
