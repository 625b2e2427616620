// Apart from values.ts, so that a command which only reads the record need not load zod.

export function isAddress(text: string, protocol: RegExp): boolean {
  // PostgreSQL allows a user with no host, for a local socket. The URL standard does not.
  return protocol.test(text) && URL.canParse(text.replace("@/", "@localhost/"));
}

/** Follows the name of the setting. */
export function addressProblem(example: string): string {
  return `is not a usable address. Write it like ${example}`;
}
