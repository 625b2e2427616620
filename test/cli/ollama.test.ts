import { expect, test } from "vitest";
import { done, lines, said } from "../fakes/vendor-ollama.ts";
import { startVendor } from "../fakes/vendor.ts";
import { opening } from "../support/council.ts";
import { QUESTION, terminal } from "./terminal.ts";

test("Ollama is sent one turn at a time, so that none spends its round waiting there", async () => {
  let [open, mostOpen] = [0, 0];
  const reply = lines([said(JSON.stringify(opening("skeptic"))), done("stop", 900)]);
  const { provider, requests } = await startVendor("ollama", (response, request) => {
    mostOpen = Math.max(mostOpen, ++open);
    setTimeout(() => {
      open--;
      reply(response, request);
    }, 100);
  });
  const { council, save } = terminal({ OLLAMA_HOST: provider.baseUrl });
  save("council.yaml", "models: [{ provider: ollama, id: tiny }]");
  expect((await council("ask", QUESTION, "--rounds", "1")).code).toBe(0);
  expect(requests.length).toBeGreaterThanOrEqual(3);
  expect(mostOpen).toBe(1);
});
