import { destination, type Logger, pino } from "pino";
import { errorMessage } from "./errors.ts";

export type Log = Logger;

/** JSON lines on standard error, which leaves standard output to results. */
export function createLog(level: string): Log {
  return pino(
    // Errors from SDKs carry the request, and with it prompts and tokens: keep only the message.
    {
      level,
      serializers: { err: errorMessage },
      formatters: { level: (name) => ({ level: name }) },
    },
    destination({ fd: 2, sync: true }),
  );
}
