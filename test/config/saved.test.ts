import { expect, test } from "vitest";
import { load, savedOnWindows } from "./load.ts";

const FILES = {
  ".env": "PORT=4000\nCOUNCIL_DATA_DIR=données\n",
  "council.yaml": "notes: [team.md]\npanels: { café: [skeptic, zoë] }\n",
  "lenses/zoë.md": "Be brief.\nThink of the café.\n",
  "team.md": "We deploy daily.\nZoë approves.\n",
};

function read(files) {
  const { port, panels, lenses, notes, dataDir } = load({}, files);
  return [port, dataDir.split("/").at(-1), panels.get("café"), lenses.get("zoë").text, notes];
}

test("files saved on Windows read the same", () => {
  const saved = Object.entries(FILES).map(([name, text]) => [name, savedOnWindows(text)]);
  expect(read(Object.fromEntries(saved))).toEqual(read(FILES));
  expect(read(FILES).slice(0, 2)).toEqual([4000, "données"]);
});

test.each(Object.keys(FILES))("%s in another encoding is refused with its line", (name) => {
  const saved = (text, encoding) => () => read({ ...FILES, [name]: Buffer.from(text, encoding) });
  const refusal = (line) => `${name}:${line}: this is not plain text in UTF-8`;
  expect(saved(`\uFEFF${FILES[name]}`, "utf16le")).toThrow(refusal(1));
  expect(saved(FILES[name], "utf16le")).toThrow(refusal(1));
  expect(saved(FILES[name], "latin1")).toThrow(refusal(2));
});

test("spaces at the ends of lines change nothing", () => {
  const saved = Object.entries(FILES).map(([name, text]) => [name, text.replaceAll("\n", " \t\n")]);
  expect(read(Object.fromEntries(saved))).toEqual(read(FILES));
});

test("settings copied from a page work, or name what came along", () => {
  const copied = "budget:\n\u00A0\u00A0perDayUsd:\u00A03\n";
  expect(load({}, { "council.yaml": copied }).budget.perDayUsd).toBe(3);
  const fenced = `\`\`\`yaml\n${copied}\`\`\`\n`;
  expect(() => load({}, { "council.yaml": fenced })).toThrow(/yaml:1: .*code fence/);
});
