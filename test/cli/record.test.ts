import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { QUESTION, terminalWithPanel } from "./terminal.ts";

const DOC = readFileSync(new URL("../../docs/cli.md", import.meta.url), "utf8");

function keysIn(value) {
  if (Array.isArray(value)) return value.flatMap(keysIn);
  if (!(value instanceof Object)) return [];
  return Object.entries(value).flatMap(([key, inner]) => [key, ...keysIn(inner)]);
}

test("a turn is replayed exactly, failed attempts included, whatever happens to its lens", async () => {
  const { council, json, panel } = await terminalWithPanel();
  const undo = panel.override({ kind: "critique", lens: "Skeptic" }, () => {
    undo();
    return "Not JSON \u001b[2J";
  });
  const { id } = await json("ask", QUESTION);
  const lenses = join(dirname(panel.env.COUNCIL_CONFIG), "lenses");
  mkdirSync(lenses);
  writeFileSync(join(lenses, "skeptic.md"), "---\nname: Optimist\n---\nYou now think otherwise.");

  const { attempts, saw } = await json("show", id, "--turn", "council-r2-skeptic");
  expect(attempts.map(({ prompt }) => prompt)).toEqual(
    panel.calls({ kind: "critique", lens: "Skeptic" }).map(({ prompt }) => prompt),
  );
  expect(attempts[0]).toMatchObject({
    reply: "Not JSON \u001b[2J",
    ending: "its reply could not be used",
  });
  expect(attempts[1]).toMatchObject({ purpose: "repair", ending: "answered" });
  expect(saw).toHaveLength(3);
  expect((await council("show", id, "--turn", "r2-skeptic")).stdout).toMatch(
    /attempt 1.*Not JSON \n.*attempt 2/s,
  );
  expect((await council("show", id)).stdout).toContain(
    "council-r1-skeptic (Skeptic) saw no other turn",
  );
  expect((await council("show", id, "--turn", "r9")).stderr).toContain(
    "It has council-r1-pragmatist",
  );
});

test("every JSON shape is versioned, and every field of it is documented", async () => {
  const { council, json } = await terminalWithPanel();
  const asked = await json("ask", QUESTION);
  const { id } = asked;
  expect(await json("show", id)).toEqual(asked);
  await council("decide", id, "--path", "A");
  await council("review", id, "--result", "well", "--note", "No lock waits.");

  const shapes = await Promise.all(
    [
      ["show", id],
      ["show", id, "--turn", "referee"],
      ["list"],
      ["search", "queues"],
      ["stats"],
    ].map((args) => json(...args)),
  );
  expect(shapes.map(({ version }) => version)).toEqual([1, 1, 1, 1, 1]);
  expect([...new Set<string>(keysIn(shapes))].filter((key) => !DOC.includes(`\`${key}\``))).toEqual(
    [],
  );
  const [, , list, found, stats] = shapes;
  expect(list.councils).toMatchObject([{ id, decided: true }]);
  expect(found.results).toMatchObject([{ id, decision: { review: { result: "well" } } }]);
  expect(stats).toMatchObject({ lean: { followed: 1 }, results: { well: 1 } });
  expect(stats.trackRecords).toContainEqual(expect.objectContaining({ compared: 1, shown: 1 }));
});
