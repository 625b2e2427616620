import { describe, test } from "vitest";
import { hasServers } from "../support/servers.ts";
import { runChaos } from "./run.ts";
import { SEED } from "../support/seed.ts";

/** Two waves of 12. The time to resume is left to the full run, because this one shares its machine. */
const SHORT = { seed: SEED, councils: 14, resumeLimitMs: Infinity };

describe.concurrent("the short fault run", { timeout: 300_000 }, () => {
  test.skipIf(!hasServers)("loses nothing with Redis and PostgreSQL", async ({ expect }) => {
    expect((await runChaos({ ...SHORT, mode: "servers" })).problems).toEqual([]);
  });

  test("loses nothing with the embedded default", async ({ expect }) => {
    expect((await runChaos({ ...SHORT, mode: "embedded" })).problems).toEqual([]);
  });
});
