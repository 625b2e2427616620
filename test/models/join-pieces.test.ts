import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { joinPieces } from "../../src/models/join-pieces.ts";
import { chunk, events, startVendor } from "../fakes/vendor.ts";
import { ask } from "./ask.ts";
import { SEED } from "../support/seed.ts";

const PROTOCOLS = {
  "Chat Completions": {
    write: (content, n) => ({ ...chunk({ content }), obfuscation: "x".repeat(n) }),
    read: (event) => event.choices[0].delta.content,
  },
  Responses: {
    write: (delta, n) => ({ type: "response.output_text.delta", sequence_number: n, delta }),
    read: (event) => event.delta,
  },
  Anthropic: {
    write: (text) => ({
      type: "content_block_delta",
      index: 0,
      delta: { type: "text_delta", text },
    }),
    read: (event) => event.delta.text,
  },
};

/** Sends the events in packets of `size` bytes, and parses what comes out. */
async function joined(list, size = 1_000, newline = "\n") {
  const bytes = Buffer.from(
    list.map((it) => `event: e${newline}data: ${JSON.stringify(it)}${newline}${newline}`).join(""),
  );
  const packets = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
    bytes.subarray(index * size, (index + 1) * size),
  );
  const output = await text(joinPieces(Readable.from(packets)));
  return output
    .split(/\r?\n/)
    .flatMap((line) => (line.startsWith("data: ") ? JSON.parse(line.slice(6)) : []));
}

test.each(Object.entries(PROTOCOLS))("%s: the text is the same", async (_name, { write, read }) => {
  expect((await joined(["Buy", " it", " it"].map(write))).map(read)).toEqual(["Buy it it"]);

  const piece = fc.constantFrom(
    ...'a| |"|\\|\n\n|é|\ud83d|\ude00|😀|\u2028|"content":"x"|'.split("|"),
  );
  const sizes = fc.integer({ min: 1, max: 400 });
  await fc.assert(
    fc.asyncProperty(fc.array(piece), sizes, fc.boolean(), async (pieces, size, isCrLf) => {
      const output = await joined(pieces.map(write), size, isCrLf ? "\r\n" : "\n");
      expect(output.map(read).join("")).toBe(pieces.join(""));
    }),
    { seed: SEED, numRuns: 50 },
  );
});

test.each([97, 1_000, 4_099])("a long reply in packets of %i bytes is the same", async (size) => {
  const pieces = Array.from({ length: 2_000 }, (_, index) => `piece ${index}, "é" `);
  const list = pieces.map((content) => chunk({ content }));
  const output = await joined(list, size);
  expect(output.map(PROTOCOLS["Chat Completions"].read).join("")).toBe(pieces.join(""));
  expect(output.length).toBeLessThan(10);
});

test("events that differ in anything else stay as they are, in order", async () => {
  const list = [
    chunk({ content: "a" }),
    chunk({ content: "", reasoning_content: "hm" }),
    chunk({ content: "", reasoning_content: "hm" }),
    chunk({ content: "b".repeat(40_000) }),
    chunk({ content: "c" }),
    chunk({ content: "d" }, "stop"),
  ];
  expect(await joined(list)).toEqual(list);
});

test.each(["cut", "hang"])("what came before a %s is kept", async (ending) => {
  const pieces = ["Buy", " it"].map((content) => chunk({ content }));
  const { provider } = await startVendor("openai-compatible", events(pieces, ending));
  // The first call loads the provider's package, which must not use up the second's time.
  await ask(provider, { timeoutMs: 1 });
  const { raw, failure } = await ask(provider, { timeoutMs: 1_000 });
  expect(raw).toBe("Buy it");
  expect(failure.kind).toBe(ending === "cut" ? "unavailable" : "timeout");
});
