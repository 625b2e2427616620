import { expect, test } from "vitest";
import { forgotten } from "../../src/engine/forget.ts";
import { ASKER, sample } from "../support/council.ts";

test("forgetting drops a field that nobody has said may stay", () => {
  const record = sample("first-release/queue");
  const extra = { extra: "MARKER" };
  const grown = {
    ...record,
    ...extra,
    charter: { ...record.charter, ...extra },
    attempts: record.attempts.map((it) => ({
      ...it,
      ...extra,
      result: { ...it.result, ...extra },
    })),
  };
  const left = forgotten(grown, ASKER, 1);
  expect(JSON.stringify(left)).not.toContain("MARKER");
  expect(left.attempts.map(({ result }) => result.costUsd)).toEqual(
    record.attempts.map(({ result }) => result.costUsd),
  );
});
