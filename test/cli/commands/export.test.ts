import { appendFileSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { terminal } from "../terminal.ts";
import { opening } from "../../support/council.ts";
import { frontMatterOf, violationsOf } from "../../exports/markdown/validator.ts";

function readFolder(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((it) =>
    it.isFile(),
  );
  const paths = files.map((it) => join(it.parentPath, it.name));
  return Object.fromEntries(
    paths.map((it) => [it.slice(folder.length + 1), readFileSync(it, "utf8")]),
  );
}

async function waitingCouncil() {
  const here = terminal();
  const { id } = await here.json("ask", "--paste", "Should we build or buy?");
  const exported = (format, ...out) =>
    here.council("export", id, "--format", format, ...out.flatMap((it) => ["--out", it]));
  const answer = (name) =>
    here.typing(
      JSON.stringify(opening("skeptic")),
      "paste",
      id,
      "r1-skeptic",
      "--reply",
      "-",
      "--model",
      name,
    );
  return { ...here, id, exported, answer, at: (path) => join(here.cwd, path) };
}

test("a folder is exported again as the council goes on, and its zip holds the same files", async () => {
  const { id, exported, answer, at, save } = await waitingCouncil();
  const folder = `council-${id}`;
  expect((await exported("folder")).stdout).toBe(`${folder}\n`);
  await exported("folder", "out/all.zip");
  save(`${folder}/notes.txt`, "mine");
  await answer("Some model");
  expect(await exported("folder")).toMatchObject({ code: 0 });
  expect(await exported("folder", "out/all.zip")).toMatchObject({ code: 0 });

  const { "notes.txt": notes, ...files } = readFolder(at(folder));
  expect(notes).toBe("mine");
  expect(violationsOf(files)).toEqual([]);
  expect(frontMatterOf(files["agents/skeptic.md"]).model).toBe("Some model");
  const zipped = Object.entries(unzipSync(readFileSync(at("out/all.zip"))));
  expect(
    Object.fromEntries(
      zipped.map(([name, bytes]) => [
        name.replace(`${folder}/`, ""),
        Buffer.from(bytes).toString(),
      ]),
    ),
  ).toEqual(files);
});

test.each([
  ["html", ".html"],
  ["adr", "-adr.md"],
])("%s replaces its own file, until someone edits it", async (format, ending) => {
  const { id, exported, at } = await waitingCouncil();
  const name = `council-${id}${ending}`;
  expect((await exported(format)).stdout).toBe(`${name}\n`);
  expect(await exported(format)).toMatchObject({ code: 0 });
  appendFileSync(at(name), "Our notes");
  expect(await exported(format)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Nothing was written"),
  });
  expect(readFileSync(at(name), "utf8")).toMatch(/build or buy.*Our notes$/s);
});

test("nothing of the user's is overwritten", async () => {
  const { exported, at, save, cwd } = await waitingCouncil();
  await exported("folder", "edited");
  appendFileSync(at("edited/synthesizer.md"), "Our notes");
  mkdirSync(at("docs"));
  save("docs/context.md", "mine");
  save("mine.zip", zipSync({ "a.txt": Buffer.from("mine") }));
  const mine = () =>
    Object.entries(readFolder(cwd)).filter(([path]) => /^(edited|docs|mine)/.test(path));
  const before = mine();
  for (const [format, out, problem] of [
    ["folder", "edited", "synthesizer.md has been changed"],
    ["folder", "docs", "is not empty"],
    ["folder", "docs/context.md", "is a file"],
    ["folder", "mine.zip", "is not an unchanged export"],
    ["adr", "docs", "is a folder"],
    ["adr", "docs/context.md/x.md", "Could not write"],
  ])
    expect(await exported(format, out)).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining(problem),
    });
  expect(mine()).toEqual(before);
});

test("the example is a valid folder, marked as a rehearsal", () => {
  const files = readFolder(join(import.meta.dirname, "../../../examples/worth-its-ceremony"));
  expect(violationsOf(files)).toEqual([]);
  expect(frontMatterOf(files["votes.md"]).session_mode).toBe("rehearsal");
});

test("a briefing and an ADR hold the thread only on request, and a folder cannot leave it out", async () => {
  const { json, council, save, cwd } = terminal();
  save("thread.txt", "The vendor quoted 41,000 in confidence.");
  const { id } = await json("ask", "--paste", "--context", "thread.txt", "Should we build or buy?");
  for (const format of ["html", "adr"]) {
    const read = async (...flags) => {
      const { stdout } = await council("export", id, "--format", format, ...flags);
      return readFileSync(join(cwd, stdout.trim()), "utf8");
    };
    expect(await read()).not.toContain("41,000");
    expect(await read("--whole-thread")).toContain("41,000");
    const bare = await read("--no-context");
    expect(bare).toContain("The thread is left out");
    expect(bare).not.toContain("41,000");
  }
  const before = readdirSync(cwd);
  expect((await council("export", id, "--no-context")).stderr).toContain("exact prompts");
  const both = await council("export", id, "--format", "adr", "--no-context", "--whole-thread");
  expect(both.stderr).toContain("cannot be used with");
  expect(readdirSync(cwd)).toEqual(before);
});
