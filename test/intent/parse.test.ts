import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { saysItObjects } from "../../src/intent/objection.ts";
import { hear } from "./hear.ts";
import { SEED } from "../support/seed.ts";

describe("a trigger convenes, and the question is cut as written", () => {
  it.each([
    ["Convene a council — Gas or induction?", "Gas or induction?"],
    ["ok, let’s convene another council about the harvest date", "the harvest date"],
    ["Could you please convene a council to decide whether we hire? Thanks!", "whether we hire?"],
    ["convene a council should we open on Sundays", "should we open on Sundays"],
    ["Can I get a 2nd opinion from the panel on the lease", "the lease"],
    ["second opinion from the panel on whether the roof is sound", "whether the roof is sound"],
    ["would you mind having the models debate oak vs ash", "oak vs ash"],
    ["have the models debate on-call pay for nurses", "on-call pay for nurses"],
    ["run a multivendor review of our menu @council", "our menu"],
    ["what would the other vendors think about a 4-day week?", "a 4-day week?"],
    ["convene a council on this year's budget", "this year's budget"],
    ["convene a council on the threat", "the threat"],
    ["convene a council: -18C or -22C?", "-18C or -22C?"],
    ["convene a council: should the sign say please", "should the sign say please"],
    ["convene a council: “Sale” or 'Offer'?", "“Sale” or 'Offer'?"],
    ["convene a council\n```\n=SUM(A1*B1)\n```", "```\n=SUM(A1*B1)\n```"],
    ["convene a council:\n- lease\n- buy", "- lease\n- buy"],
    ["**Convene a council:** lease or buy?", "lease or buy?"],
    ["_convene a council on the lease_", "the lease"],
    ["*convene* a *council*: *lease* or *buy*", "*lease* or *buy*"],
    ["covnene a counsel on the lease", "the lease"],
    ["secnod opinon form teh pannel: lease?", "lease?"],
    ["convince a council: lease or buy?", "lease or buy?"],
    ["@council convince a council on the lease", "the lease"],
    ["Rent is up 20%.\n@council please convene a council: move?", "Rent is up 20%.\n\nmove?"],
    ["Lease or buy? @council convene a council", "Lease or buy?"],
    ["> Rent is up\n@council convene a council: move?", "> Rent is up\n\nmove?"],
    ["convene a council: lease? Thank you!", "lease?"],
    ["@council convene a council is oak too dear?", "is oak too dear?"],
    ["@council convene a council", ""],
  ])("%j", (text, question) => {
    expect(hear(text)).toMatchObject({ intent: "convene", question });
    expect(hear(text)).not.toHaveProperty("useThread");
  });
});

describe("pointing at the thread reads it", () => {
  it.each([
    ["convene a council on this please", ""],
    ["convene a council on the above", ""],
    ["have the models debate it", ""],
    ["multi-vendor review :point_up:", ""],
    ["what do the other vendors think?", ""],
    ["convene a council on this: do we recall the batch?", "do we recall the batch?"],
    ["convene a council on this thread should we settle?", "should we settle?"],
    ["second opinion from the panel on this dosage", "this dosage"],
  ])("%j", (text, question) => {
    expect(hear(text)).toMatchObject({ intent: "convene", question, useThread: true });
  });
});

describe("talk starts nothing", () => {
  it.each([
    "convened a council on the lease yesterday",
    "convening a council is overkill",
    "convene a council meeting for Tuesday",
    "convene a council? no way",
    "should we convene a council on this?",
    "let's convene a council on this tomorrow",
    "convince a council to approve the permit",
    "have the models debated this yet?",
    "multi-vendor review of the catering bids is on Friday",
    "second opinion from the panel was useful",
    "'convene a council on X' is how you do it",
    "~convene a council on the lease~",
    ">>> notes\nconvene a council on the lease",
    "go deeper on the lease",
    "stop",
    "@council please don't convene a council on this",
    "@council convene a council is a silly phrase",
    "@council thanks!",
    "",
  ])("%j", (text) => {
    expect(hear(text)).toEqual({ intent: "none" });
  });
});

describe("in a council's thread", () => {
  it.each([
    ["go deeper on the disputed point about Night Shifts", "Night Shifts"],
    ["can we dig a bit deeper into the deposit?", "the deposit?"],
    ["*Follow-up:* who insures it?", "who insures it?"],
    ["this is great, @council follow up on the deposit", "the deposit"],
    ["The bank said no. @council go deeper on funding", "The bank said no.\n\nfunding"],
    ["go deeper", ""],
    ["go deeper on that", ""],
  ])("%j follows up", (text, question) => {
    expect(hear(text, true)).toEqual({ intent: "follow-up", question, options: {} });
  });

  it.each([
    ["follow up with the landlord", "none"],
    ["let's go deeper on this at standup", "none"],
    ["we decided to lease", "none"],
    ["@council that helps a lot", "none"],
    ["@council don't cancel", "help"],
    ["@council oops, cancle that", "cancel"],
    ["@council can you stop the council?", "cancel"],
    ["@council do we pause, stop, or go on?", "ask"],
    ["@council help", "help"],
    ["@council rerun it with 3 rounds", "invalid"],
    ["@council run it again in debate mode", "invalid"],
    ["@council redo rounds=9", "invalid"],
    ["dig deeper into the warranty at tomorrow's 1:1", "none"],
    ["just type @council convene a council on X", "ask"],
    ["@council if it floods again, convene a council on moving", "ask"],
    ["@council", "help"],
    ["@council we’re going with the lease", "decide"],
    ["@council decide: lease, follow up: in May", "decide"],
    ["@council have we decided yet", "summary"],
    ["@council what did we decide on this?", "summary"],
    ["@council has this been decided?", "summary"],
    ["@council what did we decide on parking?", "search"],
    ["@council please note that I'm opposed", "view"],
    ["@council note that I'm on leave in May", "remember"],
    ["@council remember that I prefer short answers", "remember"],
    ["@council so we shouldn't hire at all then", "ask"],
    ["@council so basically it's too risky", "ask"],
    ["@council ok so I'm against it", "view"],
    ["@council undo the decision", "decide"],
    ["@council can you move the due date to Feb 3?", "decide"],
    ["@council would that change the decision?", "ask"],
    ["@council why don't I object?", "ask"],
  ])("%j is %s", (text, intent) => {
    expect(hear(text, true).intent).toBe(intent);
  });

  it.each([
    "Dana thinks this is too risky",
    "my manager is worried about cost",
    "I'm with a customer, will read later",
    "I'll vote tomorrow",
    "we should ask finance",
    "I don't agree that we have 5 engineers",
  ])("%j is at most offered as a view", (text) => {
    expect(hear(`@council ${text}`, true)).toEqual({ intent: "view", text, confirm: true });
  });

  it.each([
    "delete my objection",
    "please withdraw my vote",
    "can you remove my view?",
    "off the record, I hate this plan",
    "not for the record, but I disagree",
    "don't add my objection",
  ])("%j is not itself put on the card", (text) =>
    expect(hear(`@council ${text}`, true)).toEqual({ intent: "view", text: "" }),
  );

  it.each([
    ["I object: it will not scale", true],
    ["I strongly disagree", true],
    ["I’m still against it", true],
    ["my objection still stands", true],
    ["I don't object to the plan, but I oppose the date", true],
    ["I withdraw my objection", false],
    ["my objection is resolved", false],
    ["I no longer object", false],
    ["no objection from me", false],
    ["I'm with the skeptic", false],
  ])("%j is a view, and objects: %s", (text, objects) => {
    expect(hear(`@council ${text}`, true)).toEqual({ intent: "view", text });
    expect(saysItObjects(`@council ${text}`)).toBe(objects);
  });
});

describe("any message", () => {
  it("is inert inside a code block", async () => {
    const property = fc.property(fc.string(), (noise) => {
      const text = `@council \`\`\`${noise.replaceAll("`", "")}\nconvene a council: why?\`\`\``;
      expect(hear(text).intent).toBe("help");
    });
    await fc.assert(property, { seed: SEED });
  });

  it("keeps a very long question whole", () => {
    const question = `${"Lease, or buy? ".repeat(5000)}Why?`;
    expect(hear(`convene a council: ${question}`)).toEqual({
      intent: "convene",
      question,
      options: {},
    });
  });
});
