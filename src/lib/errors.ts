/** Council will not or cannot do what was asked. The message is written for the person who asked. */
export class Refusal extends Error {
  override name = "Refusal";
}

/** Wrong usage or configuration. The message is written for whoever runs the command. */
export class UsageError extends Error {
  override name = "UsageError";
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A mistake in the code, which no retry mends. The `TypeError` of a failed `fetch` has a cause. */
export function isBug(error: unknown): boolean {
  return [TypeError, RangeError, ReferenceError].some((it) => error instanceof it && !error.cause);
}

/** One field of a form needs correcting. */
export class InvalidField extends Refusal {
  readonly field: string;

  constructor(field: string, problem: string) {
    super(problem);
    this.field = field;
  }
}
