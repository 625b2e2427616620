import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "./errors.ts";
import { ChatError } from "../chat/contract.ts";

/** Discord never repeats a message, so one is held through a restart of the database. */
const PATIENCE_MS = 60_000;
const PAUSE_MS = 500;

export async function patiently<T>(query: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await query();
    } catch (error) {
      if (!isTransient(error) || Date.now() > deadline) throw error;
      await sleep(PAUSE_MS);
    }
  }
}

/** A busy platform or a database that is restarting: worth another try. */
export function isTransient(error: unknown): boolean {
  if (error instanceof ChatError) return error.retryAfterMs !== null;
  if (error instanceof Refusal || !(error instanceof Error)) return false;
  const code = "code" in error ? String(error.code) : "";
  return /^(E[A-Z]+|57P0\d|08\w{3})$/.test(code) || /connection|timeout/i.test(error.message);
}
