import { expect, test } from "vitest";
import { retryAfterMs } from "../../adapters/slack/errors.ts";
import { isTransient } from "../../src/chat/failures.ts";
import { Refusal } from "../../src/lib/errors.ts";

const coded = (code) => Object.assign(new Error(code), { code });

test.for([
  ...["ECONNREFUSED", "ECONNRESET", "57P01", "08006", "53100", "53300"].map((it) => [
    coded(it),
    true,
  ]),
  [new Error("Connection terminated unexpectedly"), true],
  [new Error("database or disk is full"), true],
  [new Error("timeout exceeded when trying to connect"), true],
  ...["EACCES", "ENOSPC", "ENOENT"].map((it) => [coded(it), false]),
  [new TypeError("Cannot read properties of undefined (reading 'timeout')"), false],
  [new Refusal("Connection terminated"), false],
])("%s passes by itself: %s", ([error, expected]) => expect(isTransient(error)).toBe(expected));

test("an adapter tries a failed fetch again, but not a bug", () => {
  expect(retryAfterMs(new TypeError("fetch failed", { cause: coded("ECONNRESET") }))).toBe(1000);
  expect(retryAfterMs(new TypeError("timeout is not a function"))).toBeNull();
});
