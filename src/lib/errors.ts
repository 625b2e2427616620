/** Council will not or cannot do what was asked. The message is written for the person who asked. */
export class Refusal extends Error {
  override name = "Refusal";
}

/** Wrong usage or configuration. The message is written for whoever runs the command. */
export class UsageError extends Error {
  override name = "UsageError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
