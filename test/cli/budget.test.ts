import { expect, test } from "vitest";
import { QUESTION, terminalWithPanel } from "./terminal.ts";

test("--yes confirms a dear council, and never lifts a cap", async () => {
  const { council, panel } = await terminalWithPanel({
    settings: { budget: { confirmAboveUsd: 0.1, perCouncilUsd: 1.8 } },
  });
  expect(await council("ask", QUESTION)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Add --yes"),
  });
  const capped = await council("ask", QUESTION, "--yes", "--rounds", "5");
  expect(capped).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("It would fit with 2 rounds"),
  });
  expect(panel.calls()).toEqual([]);
  expect((await council("ask", QUESTION, "--yes")).code).toBe(0);
});

test("a model with no known price is capped by calls, not counted as free", async () => {
  const models = [{ provider: "openai", id: "house-model" }];
  const settings = { models, referee: models[0], budget: { unpriced: { perDay: { calls: 30 } } } };
  const { council } = await terminalWithPanel({ settings });
  expect((await council("ask", QUESTION)).stdout).toContain("7 calls · cost unknown");
  expect((await council("ask", QUESTION)).stderr).toMatch(
    /up to 28 calls, and 23 calls is left .* unknown price/,
  );
});

test("a reply past the limit is a failed turn, charged at its worst case", async () => {
  const { json, panel } = await terminalWithPanel();
  panel.override({ kind: "opening", lens: "Skeptic" }, "and on ".repeat(30_000));
  const { verdict, cost } = await json("ask", QUESTION);
  expect(verdict.absences).toMatchObject([
    { seat: "skeptic", cause: expect.stringContaining("limit") },
  ]);
  expect(cost.estimatedCalls).toBe(1);
});

test("a forgotten inversion can be run again, and a secret in a reason is masked", async () => {
  const { json, council } = await terminalWithPanel();
  const { id } = await json("ask", QUESTION);
  await council("forget", (await json("invert", id)).id);
  expect((await json("invert", id)).status).toBe("finished");
  const { stdout } = await council(
    "decide",
    id,
    "--path",
    "A",
    "--reason",
    "See postgres://app:s3cr3tPw9@db.internal/x",
  );
  expect(stdout).toContain("Why: See [secret masked]");
});

test("input past a limit is refused, with the limit", async () => {
  const { council, save, panel } = await terminalWithPanel();
  save("big.txt", "word ".repeat(100_000));
  expect((await council("ask", "why? ".repeat(3_000))).stderr).toContain("the limit is 12,000");
  expect((await council("ask", QUESTION, "--context", "big.txt")).stderr).toContain(
    "the limit is 400,000",
  );
  expect(panel.calls()).toEqual([]);
});
