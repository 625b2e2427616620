import { expect, test } from "vitest";
import { providerConcurrency } from "../../src/models/ollama.ts";
import { done, lines, ollama, said } from "../fakes/vendor-ollama.ts";
import { startVendor } from "../fakes/vendor.ts";
import { ask } from "./ask.ts";

test.each([
  [6_340, 4, 1],
  [50_000, 4, 1],
  [20_000, 1, 2],
])("a prompt of %i tokens of %i characters is read whole", async (tokens, size, requestCount) => {
  const { provider, requests } = await startVendor("ollama", ollama({ charactersPerToken: size }));
  const result = await ask(provider, { prompt: "1".repeat(tokens * size) });
  expect(result).toMatchObject({ raw: "Yes", failure: null, usage: { inputTokens: tokens } });
  expect(requests.map(({ url }) => url)).toEqual(Array(requestCount).fill("/api/chat"));
});

test("a prompt that the model cannot hold is refused with the fix, not cut", async () => {
  const { provider } = await startVendor("ollama", ollama({ trainedFor: 4096 }));
  const result = await ask(provider, { prompt: "word".repeat(6_340) });
  expect(result).toMatchObject({ turnedAway: true, failure: { kind: "rejected" } });
  expect(result.failure?.message).toContain("lower contextTokens");
});

test.each([
  ["qwen3:8b", false],
  ["gpt-oss:20b", "low"],
])("%s is sent think: %s, and its window does not slide", async (id, think) => {
  const { provider, requests } = await startVendor("ollama", ollama());
  await ask(provider, { id });
  expect(requests[0]?.body).toMatchObject({ think, shift: false, options: { num_predict: 4000 } });
});

test.each([
  ["ends early", lines([said("Half")]), "unavailable"],
  ["loses its socket", lines([said("Half")], "cut"), "unavailable"],
  ["has an error", lines([said("Half"), { error: "runner has stopped" }]), "unavailable"],
  ["has an unreadable line", lines([said("Half"), "invalid API key"]), "unavailable"],
  ["reaches the limit", lines([said("Half"), done("length")]), "cut-off"],
])("a stream that %s fails and keeps its text", async (_what, respond, kind) => {
  const { provider } = await startVendor("ollama", respond);
  expect(await ask(provider)).toMatchObject({ raw: "Half", failure: { kind } });
});

test.each([
  [{ type: "ollama" }, 1],
  [{ type: "ollama", concurrency: 4 }, 4],
  [{ type: "openai" }, undefined],
])("the provider %j takes %s requests at once", (provider, count) => {
  expect(providerConcurrency(provider)).toBe(count);
});
