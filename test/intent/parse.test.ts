import { describe, expect, it } from "vitest";
import { hear } from "./hear.ts";

const convene = (question: string, more = {}) => ({
  intent: "convene",
  question,
  options: {},
  ...more,
});

describe("a trigger", () => {
  it.each([
    "CONVENE A COUNCIL: lease or buy?",
    "**Convene a council:** lease or buy?",
    "*convene a council*: lease or buy?",
    "_convene a council: lease or buy?_",
    "@council, please convene a council — lease or buy?",
    "hey @council convene\u00A0a  council:\nlease or buy?",
    "Let’s convene a council: lease or buy? @council",
    "convene a council: lease or buy? Thanks!",
  ])("is read through the way it is typed: %s", (text) => {
    expect(hear(text)).toEqual({ intent: convene("lease or buy?"), isExact: true });
  });

  it.each([
    "**lease** or **buy**",
    ".NET or Go?",
    "-5 or 5?",
    "should we do 3 rounds of interviews?",
    "which roast: dark, medium, light?",
    "is x=5 right, or `rounds=9`?",
    "should the sign say please",
    "is SELECT * ok?\n\n```\nflow=fast\n```",
  ])("keeps the question %j as it is", (question) => {
    expect(hear(`convene a council: ${question}`).intent).toEqual(convene(question));
  });

  it.each([
    ["ja", "@council 評議会を開いてください：借りる？買う？", "借りる？買う？"],
    ["de", "Bitte berufe einen Rat ein: mieten?", "mieten?"],
    ["es", "¡Convoca un consejo: ¿alquilar?", "¿alquilar?"],
    ["fr", "Convoquez un conseil\u202F: louer ?", "louer ?"],
    ["pt", "Convoque um conselho sobre o aluguel", "o aluguel"],
    ["zh", "请召集评议会，租还是买？", "租还是买？"],
    ["ko", "평의회를 소집해 주세요: 임대할까요?", "임대할까요?"],
  ])("in %s gives its language", (language, text, question) => {
    expect(hear(text)).toEqual({ intent: convene(question), isExact: true, language });
  });

  it.each([
    'just type "convene a council: lease?"',
    "“convene a council: lease?”",
    "`convene a council`",
    "```\nconvene a council: lease?\n```",
    "> convene a council: lease?",
    "「評議会を開いて」",
    "don't convene a council on this",
    "convene a council meeting for Friday",
    "follow up on the invoice",
    "let's go deeper on the deposit tomorrow",
    "invert it onto a plate",
    "stop",
    "remember: lunch",
  ])("is not overheard in %j", (text) => {
    expect(hear(text, true)).toEqual({ intent: { intent: "none" }, isExact: true });
  });

  it.each([
    "let's convene a council on the lease next week",
    "convene a council on this tomorrow",
    "convene a council? no way",
    "second opinion from the panel on the bids is due",
    "The rent doubles. Convene a council: move?",
  ])("waits for Start in %j", (text) => {
    expect(hear(text).intent).toMatchObject({ intent: "convene", confirm: true });
  });

  it("keeps what stood before it", () => {
    expect(hear("The rent doubles. @council convene a council: move?")).toEqual({
      intent: convene("The rent doubles.\n\nmove?"),
      isExact: false,
    });
  });

  it("goes to the reader when words are left over, and keeps its own reading in reserve", () => {
    expect(hear("@council convene a heavy council on the lease, 3 rounds")).toEqual({
      intent: convene("the lease", { options: { tier: "heavy", rounds: 3 } }),
      isExact: false,
    });
    expect(hear("@council convene a council and hide the answers: move?").isExact).toBe(false);
    expect(hear("@council convene a council on this, please").isExact).toBe(true);
  });

  it("follows up or inverts only under a council", () => {
    expect(hear("go deeper on rent").intent).toEqual({ intent: "none" });
    expect(hear("invert that").intent).toEqual({ intent: "none" });
  });
});

describe("options", () => {
  it.each([
    ["convene a heavy, 3-round council: move?", { tier: "heavy", rounds: 3 }],
    ["convene a council: move? 3 rounds. No verdict.", { rounds: 3, verdict: "none" }],
    ["convene a council: move? (two rounds)", { rounds: 2 }],
    ["convene a council: rounds=1 move?", { rounds: 1 }],
    [
      "convene a council seats=plain,plain,rounds=1: move?",
      { seats: ["plain", "plain"], rounds: 1 },
    ],
    ["convene a council referee=acme/Big-1.5: move?", { referee: "acme/Big-1.5" }],
    [
      "convene a council with the builder, the critic, 3 rounds: move?",
      { seats: ["builder", "critic"], rounds: 3 },
    ],
  ])("are lifted out of %j", (text, options) => {
    expect(hear(text).intent).toEqual(convene("move?", { options }));
  });

  it("leave the sentences around them whole", () => {
    const { intent } = hear("convene a council on the lease, 3 rounds. We are five.\r\nheavy\r\n");
    expect(intent).toEqual(
      convene("the lease. We are five.", { options: { rounds: 3, tier: "heavy" } }),
    );
  });

  it.each([
    ["9 rounds", "1 to 5 rounds"],
    ["panel=12", "2 to 9 seats"],
    ["flow=fast", "parallel"],
    ["sealed=maybe", "yes or no"],
    ["seats=wizard", '"wizard". Use '],
    ["seats=skeptic@huge", "provider/model"],
    ["roudns=3", 'no option "roudns"'],
    ["constructor=3", 'no option "constructor"'],
    ["heavy, light", "both heavy and light"],
    ["no verdict, heavy referee", "no referee"],
    ["without grounders", "dual"],
  ])("%j is refused with what is allowed", (words, problem) => {
    expect(hear(`convene a council, ${words}: move?`).intent).toEqual({
      intent: "invalid",
      problem: expect.stringContaining(problem),
    });
  });
});

describe("a command", () => {
  it.each([
    ["**STOP!**", { intent: "cancel" }],
    ["stats, please 🙏", { intent: "stats" }],
    ["what’s still open", { intent: "pending" }],
    ["", { intent: "help" }],
    ["show `7KQ2M9XW4B`", { intent: "show", id: "7kq2m9xw4b" }],
    ["forget note #2.", { intent: "forget-note", which: "2" }],
    ["search for rent?", { intent: "search", question: "rent" }],
    ["export --no-context", { intent: "export", format: "html", context: false }],
    ["export (no thread)", { intent: "export", format: "html", context: false }],
    ["my view: I object", { intent: "view", text: "I object" }],
    [
      "remember: convene a council, 3 rounds",
      { intent: "remember", note: "convene a council, 3 rounds" },
    ],
    ["redo, look it up", { intent: "redo", fact: "", research: true }],
    ["redo: it is $9. Don’t search.", { intent: "redo", fact: "it is $9.", research: false }],
    ["redo, look it up, 3 rounds", { intent: "invalid", problem: expect.stringContaining("redo") }],
    ["redo, heavy tier", { intent: "invalid", problem: expect.stringContaining("redo") }],
  ])("%j is exact", (words, intent) => {
    expect(hear(`@council ${words}`, true)).toEqual({ intent, isExact: true });
  });

  it.each([
    "stats say we are losing",
    "stop or go on?",
    "remember when we leased?",
    "forget note 2 if it is old",
    "export to Germany?",
    "show me why",
    "redo it if the rent changes",
    '"stop"',
    "for the record I object",
    "🔥🔥🔥",
  ])("%j is left to the reader", (words) => {
    expect(hear(`@council ${words}`, true)).toEqual({ intent: { intent: "help" }, isExact: false });
  });
});
