import { expect, test } from "vitest";
import { SAID } from "../fakes/panel.ts";
import { QUESTION, terminalWithPanel } from "./terminal.ts";

test("reply answers in one call, and redo convenes a blind council with the correction", async () => {
  const { panel, council, json } = await terminalWithPanel();
  const { id } = await json("ask", QUESTION);
  panel.clear();

  const asked = panel.reads("why does the sceptic think that?", {
    intent: "ask",
    seatId: "skeptic",
  });
  const { stdout, code } = await council("reply", id, asked);
  expect([code, panel.calls().map(({ lens }) => lens)]).toEqual([0, ["Skeptic"]]);
  expect(stdout).toMatch(
    new RegExp(
      `^Skeptic \\(Gemini\\)\\n${SAID.response}\\n\\nGemini: “${SAID.majorityPlan}”.*\\$0.0`,
      "s",
    ),
  );
  expect(panel.calls()[0].prompt).toContain(SAID.majorityClaim);
  panel.clear();

  expect((await council("reply", id, "tl;dr")).stdout).toMatch(
    new RegExp(`^${SAID.majority}\\n.*GPT dissents.*${SAID.majorityPlan}.*1 disputed line`, "s"),
  );
  expect(panel.calls()).toEqual([]);

  const redone = await council("redo", id, "--fact", "We already run Redis.");
  expect(redone.stdout).toContain(
    "What changed\nTold: We already run Redis.\nThe answer is the same as before.",
  );
  const openings = panel.calls({ kind: "opening", context: "We already run Redis." });
  expect(openings.map(({ question }) => question)).toEqual([QUESTION, QUESTION, QUESTION]);
  for (const { prompt } of openings)
    expect(prompt).not.toMatch(new RegExp(`${SAID.majority}|${SAID.response}`));

  const first = await json("show", id);
  expect(first.questions).toMatchObject([{ seat: "skeptic", answer: { text: SAID.response } }]);
  expect((await council("show", id)).stdout).toContain(`Redone in council ${first.children[0]}`);
});

test.for([
  [{ ask: false }, /Questions to a council are off/],
  [{ budget: { perDayUsd: 0.001 } }, /budget for today/],
])("a question is refused before any call under %j", async ([settings, refusal]) => {
  const first = await terminalWithPanel();
  const { id } = await first.json("ask", QUESTION);
  const { panel, council } = await terminalWithPanel(
    { settings },
    { COUNCIL_DATA_DIR: `${first.cwd}/.council` },
  );
  expect(await council("reply", id, "why?")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(refusal),
  });
  expect(panel.calls()).toEqual([]);
});

test("a sealed council takes a view, opens, and is decided with an owner", async () => {
  const { council, json } = await terminalWithPanel();
  const { id, verdict } = await json("ask", QUESTION, "--sealed");
  expect(verdict).toBeNull();
  expect((await json("view", id, "Wait a quarter", "--by", "Bo")).stances).toEqual([]);
  expect((await council("open", id)).stdout).toMatch(
    /^Use a Postgres table\n.*Bo.*unseen.*Wait a quarter/s,
  );
  const decided = await json(
    "decide",
    id,
    "--bottom-line",
    "1",
    "--owner",
    "Bo",
    "--due",
    "2099-01-22",
  );
  expect(decided.decisions).toMatchObject([
    { choice: SAID.majority, owner: "Bo", dueOn: "2099-01-22" },
  ]);
  expect((await json("review", id, "--result", "well")).decisions[0].review.result).toBe("well");
});
