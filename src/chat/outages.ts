import { withRetry } from "../lib/retry.ts";
import { ChatError } from "./contract.ts";

/** Long enough to hold a message through a restart of the database. */
const OUTAGE_MS = 60_000;
const PAUSE_MS = 500;

const NETWORK_CODE =
  /^(?:ECONN(?:REFUSED|RESET|ABORTED)|ETIMEDOUT|EPIPE|E(?:HOST|NET)(?:UNREACH|DOWN)|EAI_AGAIN|ENOTFOUND)$/;
/** PostgreSQL's: a lost connection, a restart, a full disk, too many clients, a conflict, and a standby during a failover. */
const POSTGRES_CODE = /^(?:08\w{3}|57P0[1-35]|53[13]00|40001|40P01|25006)$/;
/** The drivers give these no code of their own. */
const DRIVER_MESSAGE =
  /^(?:Connection terminated|timeout exceeded when trying to connect|timeout expired|Query read timeout|Client has encountered a connection error|database is locked|database or disk is full|disk I\/O error)/;

export function retryThroughOutage<T>(query: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + OUTAGE_MS;
  return withRetry(query, (error) =>
    isTransient(error) && Date.now() <= deadline ? PAUSE_MS : null,
  );
}

/** A busy platform or a database that is restarting: worth another try. */
export function isTransient(error: unknown): boolean {
  if (error instanceof ChatError) return error.retryAfterMs !== null;
  if (!(error instanceof Error)) return false;
  const code = "code" in error ? String(error.code) : "";
  return (
    NETWORK_CODE.test(code) ||
    POSTGRES_CODE.test(code) ||
    (error.name === "Error" && DRIVER_MESSAGE.test(error.message))
  );
}
