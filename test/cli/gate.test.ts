import { expect, test } from "vitest";
import { replyTo, SAID } from "../fakes/panel.ts";
import { terminalWithPanel } from "./terminal.ts";

const GATE = ["ask", "Is this safe?", "--choices", "merge, block", "--fail-on", "Block"];

const REVIEW = new RegExp([SAID.dissentPlan, SAID.agreed, SAID.dissentClaim].join("\\W+"), "g");

/** The majority merges. The dissenters block. */
async function reviewers(dissenters) {
  const terminal = await terminalWithPanel();
  terminal.panel.override({}, ({ prompt }) =>
    replyTo(prompt, { dissenters })
      .replaceAll(SAID.majority, "Merge")
      .replaceAll(SAID.dissent, "block."),
  );
  return terminal;
}

test("one seat that blocks is not outvoted", async () => {
  const { council } = await reviewers(["Skeptic"]);
  const { code, stdout, stderr } = await council(...GATE, "--json");
  expect(code).toBe(3);
  expect(stderr).toMatch(/The gate failed: Gemini ended on Block/);
  expect(stderr).toMatch(REVIEW);
  expect(stderr).not.toContain(SAID.majorityPlan);
  expect(JSON.parse(stdout).verdict.camps).toMatchObject([
    { bottomLine: "merge" },
    { bottomLine: "block", seats: ["skeptic"] },
  ]);
});

test.for([[["Skeptic"]], [["Skeptic", "Visionary"]], [["Skeptic", "Visionary", "Pragmatist"]]])(
  "a blocked gate prints the whole review of each of %j, once",
  async ([dissenters]) => {
    const { council } = await reviewers(dissenters);
    const { code, stdout } = await council(...GATE);
    expect(code).toBe(3);
    expect(stdout.match(REVIEW)).toHaveLength(dissenters.length);
  },
);

test("the gate passes only on a whole council that read everything", async () => {
  const { council, panel, save } = await reviewers([]);
  expect((await council(...GATE)).code).toBe(0);

  save("change.diff", "+ one line");
  save("notes.pdf", Buffer.from("%PDF-1.7\n\0damaged"));
  expect(
    await council(...GATE, "--context", "change.diff", "--context", "notes.pdf"),
  ).toMatchObject({ code: 1, stderr: expect.stringContaining("something was not read") });

  panel.override({ kind: "critique", lens: "Skeptic" }, { status: 400 });
  expect(await council(...GATE)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("not every seat chose"),
  });
});

test("a gate that could never fail is refused before any call", async () => {
  const { council, panel } = await terminalWithPanel();
  for (const flags of [
    ["--fail-on", "block"],
    ["--choices", "merge,block", "--fail-on", "blok"],
    ["--choices", "merge,block", "--fail-on", ""],
    ["--choices", "merge"],
  ])
    expect((await council("ask", "Is this safe?", ...flags)).code).toBe(2);
  expect(panel.calls()).toEqual([]);
});

test("a gate refuses to leave out a diff that was meant for it", async () => {
  const { council, typing, panel } = await reviewers([]);
  expect(await council(...GATE, "--context", "")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--context is empty"),
  });
  expect(await typing("+ a piped line", ...GATE)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("add: --context -"),
  });
  expect(panel.calls()).toEqual([]);
});
