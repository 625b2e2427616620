import { z } from "zod";

// Apart from values.ts, so that a command which only reads the record need not load zod.

export function isAddress(text: string, protocol: RegExp): boolean {
  // PostgreSQL allows a user with no host, for a local socket. The URL standard does not.
  return protocol.test(text) && URL.canParse(text.replace("@/", "@localhost/"));
}

/** Follows the name of the setting. */
export function addressProblem(example: string): string {
  return `is not a usable address. Write it like ${example}`;
}

// Each message follows the name of the setting: "PORT must be…".

function url(protocol: RegExp, example: string): z.ZodString {
  const message = addressProblem(example);
  return z.string(message).refine((text) => isAddress(text, protocol), message);
}

export const httpUrl = url(
  /^https?:\/\/(?![^/]*@)/i,
  "https://host/path, with no user or password",
);

export const redisUrl = url(/^rediss?:\/\/./, "redis://host:6379, or rediss:// for TLS");

const PORT_RANGE = "must be a whole number from 0 to 65535";
export const port = z.coerce
  .number(PORT_RANGE)
  .int(PORT_RANGE)
  .min(0, PORT_RANGE)
  .max(65_535, PORT_RANGE);

export function seconds(least: number, most: number): z.ZodType<number> {
  const range = `must be a number of seconds from ${least} to ${most}`;
  return z.coerce.number(range).min(least, range).max(most, range);
}

const ABOVE_ZERO = "must be a number above 0";
export const rate = z.coerce.number(ABOVE_ZERO).positive(ABOVE_ZERO);

const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal", "silent"] as const;
export const logLevel = z
  .string()
  .toLowerCase()
  .pipe(z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(", ")}`));

/** A value that goes into an HTTP header, where a stray character would fail with no clear cause. */
export const secret = z
  .string()
  .regex(
    /^[!-~]+$/,
    "holds a space, a curly quote or another stray character. Paste it again, alone",
  );

/** As Ollama takes it: `host`, `host:port`, `:port` or a URL. */
export const ollamaHost = z.string().transform(withOllamaDefaults).pipe(httpUrl);

function withOllamaDefaults(text: string): string {
  const address = text.includes("://")
    ? text
    : `http://${text.replace(/^(?=:\d)/, "127.0.0.1").replace(/^(\[.*]|[^:/]+)(?=\/|$)/, "$1:11434")}`;
  // The variable is shared with the server, where these two mean "listen everywhere".
  return address.replace("//0.0.0.0", "//127.0.0.1").replace("//[::]", "//[::1]");
}
