import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "../../src/intent/parse.ts";
import { hear } from "./hear.ts";
import { SEED } from "../support/seed.ts";

const OPTIONS = [
  ["3 rounds", { rounds: 3 }],
  ["a single round", { rounds: 1 }],
  ["rounds=4", { rounds: 4 }],
  ["Rounds: 2", { rounds: 2 }],
  ["--rounds 2", { rounds: 2 }],
  ["heavy", { tier: "heavy" }],
  ["**haevy tier**", { tier: "heavy" }],
  ["tier=auto", { tier: "auto" }],
  ["debate mode", { flow: "debate" }],
  ["run it sequentially", { flow: "sequential" }],
  ["step by step with me", { flow: "guided" }],
  ["dual flow without grounders", { flow: "dual", grounders: false }],
  ["use just two vendors", { panelSize: 2 }],
  ["bring in every vendor", { panelSize: "all" }],
  ["panel=all", { panelSize: "all" }],
  ["with the review panel", { seats: ["review"] }],
  ["panel=review", { seats: ["review"] }],
  ["with a heavy sceptic and Uncle Bob", { seats: ["skeptic@heavy", "uncle-bob"] }],
  ["with Hunt & Thomas and Robert C. Martin", { seats: ["hunt-thomas", "uncle-bob"] }],
  ["seats=skeptic@paste,builder", { seats: ["skeptic@paste", "builder"] }],
  ["seats=plain,plain,beck@lab/Qwen-3.5", { seats: ["beck@lab/Qwen-3.5", "plain", "plain"] }],
  ["no lenses", { vendors: true }],
  ["no recommendation", { verdict: "map" }],
  ["the full debate without synthesis", { verdict: "none" }],
  ["heavy referee", { referee: "heavy" }],
  ["referee=lab/llama4", { referee: "lab/llama4" }],
  ["I’ll paste the replies", { paste: true }],
] as const;

describe.each(OPTIONS)("%s", (words, options) => {
  it.each([
    `convene a council, ${words}: lease or buy?`,
    `convene a council (${words}): lease or buy?`,
    `convene a council: lease or buy? ${words}`,
    `convene a council: lease or buy?\n${words} please`,
    `@council ${words}: convene a council: lease or buy?`,
  ])("%j", (text) => {
    expect(hear(text)).toEqual({ intent: "convene", question: "lease or buy?", options });
  });
});

it.each([
  ["convene a heavy 3-round council on the lease", { tier: "heavy", rounds: 3 }],
  ["convene a council for a single round on the lease", { rounds: 1 }],
  ["convene a council rounds=3 the lease", { rounds: 3 }],
  ["convene a council on the lease and keep it to two rounds", { rounds: 2 }],
  ["convene a council with just the skeptic on the lease", { seats: ["skeptic"] }],
  ["have the models debate the lease with 4 models", { panelSize: 4 }],
  ["@council get Beck & Metz to look at the lease", { seats: ["beck", "metz"] }],
  ["@council what's Beck and Metz's take on the lease", { seats: ["beck", "metz"] }],
])("%j needs no punctuation", (text, options) => {
  expect(hear(text)).toEqual({ intent: "convene", question: "the lease", options });
});

it.each([
  "should we do 3 rounds of interviews?",
  "which roast: light, medium or heavy?",
  "which roast? light, medium, or heavy",
  "wedding, 120 seats, outdoors. Tent or barn?",
  "whether to work with two vendors",
  "should we split costs with the builder and the operator?",
  "two vendors, one contract. Is that safe?",
  "Heavy, wet snow is forecast. Close the school?",
  "is max_connections=100 enough?",
  "is `rounds=9` a sane default?",
  "constructor: hire one or not?",
])("%j stays whole", (question) => {
  const intent = hear(`convene a council: ${question}`);
  expect(intent).toEqual({ intent: "convene", question, options: {} });
});

it.each([
  ["9 rounds", /1 to 5 rounds/],
  ["rounds=0", /1 to 5 rounds/],
  ["2.5 rounds", /1 to 5 rounds/],
  ["rounds=many", /1 to 5 rounds/],
  ["12 seats", /2 to 9 seats/],
  ["just one model", /2 to 9 seats/],
  ["tier=gold", /light, medium, heavy or auto/],
  ["flow=zigzag", /parallel, debate/],
  ["with the skeptic and the wizard", /"wizard". Lenses: .*skeptic.*Panels: .*review/],
  ["with the wizard lens", /"wizard"/],
  ["seats=wizard", /"wizard"/],
  ["seats=skeptic@gold,beck", /light, medium, heavy, paste/],
  ["speed=fast", /no option "speed". Use flow, rounds/],
  ["light tier, heavy tier", /both light and heavy/],
  ["2 seats, with Beck, Metz and Fowler", /2 seats and named 3/],
  ["no verdict, heavy referee", /no referee/],
  ["no lenses, with Beck and Metz", /Plain seats/],
  ["debate mode without grounders", /Only the dual flow/],
])("%j is answered with what is allowed", (words, problem) => {
  const intent = hear(`convene a council: lease or buy? ${words}`);
  expect(intent).toEqual({ intent: "invalid", problem: expect.stringMatching(problem) });
});

it.each([
  ["@council I like the skeptic and the builder", "help"],
  ["@council thanks, skeptic and builder", "none"],
  ["@council the skeptic and the builder think it is wrong", "help"],
  ["@council what are the skeptic and the builder?", "offer"],
  ["@council what would the skeptic say about the lease?", "offer"],
  ["@council don't ask the skeptic and the builder about this", "none"],
  ["@council if it floods, ask the skeptic and the builder about moving", "help"],
  ["@council ask the skeptic and the builder about this tomorrow", "help"],
  ["@council should we convene a council or just decide?", "offer"],
  ["@council export, or sell at home?", "offer"],
  ["@council remember: convene a council before any lease", "remember"],
  ["@council remember to call the bank", "help"],
  ["ask the skeptic and the builder about the lease", "none"],
  ["invert that", "none"],
])("%j costs nothing", (text, intent) => {
  expect(hear(text).intent).toBe(intent);
});

it.each([
  "don't invert that",
  "invert it onto a plate",
  "flip it",
  "let's go deeper on this at the staff meeting",
  "let's go deeper on the deposit tomorrow",
])("%j is talk in a council's thread", (text) => {
  expect(hear(text, true)).toEqual({ intent: "none" });
});

it("knows a team's own lenses and panels", () => {
  const vocabulary = {
    lenses: [{ id: "head-chef", name: "Head chef", aliases: ["Chef de cuisine"] }],
    panels: ["front-of-house"],
  };
  const text = "ask the chef de cuisine and the front of house panel about brunch";
  expect(parse({ text, addressed: true, inCouncilThread: false }, vocabulary)).toEqual({
    intent: "convene",
    question: "brunch",
    options: { seats: ["head-chef", "front-of-house"] },
  });
});

it("no heap of options convenes without a mention or a trigger", async () => {
  const heap = fc.array(
    fc.constantFrom(...OPTIONS.map(([words]) => words), ",", "should we", "or"),
  );
  const property = fc.property(heap, (parts) => {
    expect(hear(`${parts.join(" ")} x, convene a council: why?`)).toEqual({ intent: "none" });
  });
  await fc.assert(property, { seed: SEED });
});
