// What people get from two stored councils. After a change, read the diff, then run with `--update`.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Parser } from "htmlparser2";
import { expect, test } from "vitest";
import { exportFile } from "../../src/service/actions/export.ts";
import { cardView } from "../../src/report/card/card.ts";
import { councilJson } from "../../src/exports/json.ts";
import { folderFiles } from "../../src/exports/folder/folder.ts";
import { recordFile } from "../../src/report/full-record/chapters.ts";
import { textOf } from "../support/council.ts";
import { open, scratchFolder } from "../support/stores.ts";

const BLOCK = /^(title|h\d|p|li|dt|dd|div|pre|blockquote|figcaption|summary|tr)$/;

function pageText(markup) {
  let [text, isStyle] = ["", false];
  new Parser({
    onopentag: (name) => (isStyle = name === "style"),
    ontext: (words) => (text += isStyle ? "" : words.replace(/\s+/g, " ")),
    onclosetag: (name) => (text += BLOCK.test(name) ? "\n" : ""),
  }).end(markup);
  return text.replace(/ +/g, " ").replace(/ ?\n\s*/g, "\n");
}

test.for([
  ["decided", "nvh5d9c3p9"],
  ["missing-seat", "wg6jnbhb9x"],
])("the %s council reads as it did", async ([name, id]) => {
  const dataDir = scratchFolder();
  const stored = readFileSync(new URL("../records/schema-2/council.db.gz", import.meta.url));
  writeFileSync(join(dataDir, "council.db"), gunzipSync(stored));
  const record = await (await open({ dataDir, databaseUrl: null })).councils.load(id);
  const pages = folderFiles(record).filter(({ path }) => path.endsWith(".md"));
  const outputs = {
    "card.txt": textOf(cardView(record)),
    "record.txt": recordFile(record).content,
    "briefing.txt": pageText(exportFile(record, "html").content),
    "adr.txt": exportFile(record, "adr").content,
    "folder.txt": pages.map(({ path, text }) => `==> ${path} <==\n${text}`).join("\n"),
    "json.txt": JSON.stringify(councilJson(record), null, 1),
  };
  for (const [file, text] of Object.entries(outputs))
    await expect.soft(text).toMatchFileSnapshot(`snapshots/${name}/${file}`);
});
