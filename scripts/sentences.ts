// Usage: node scripts/sentences.ts [--write | --source]
// Checks that each sentence in the source gets its arguments, and that every catalogue has all of
// them and no others. --source checks only the first. --write first rewrites languages/en.json,
// which is what a translator starts from, and drops from the others what is no longer said.
import { readFileSync, writeFileSync } from "node:fs";
import { catalogueFaults, catalogueFiles } from "../src/words/catalogues.ts";
import { sourceSentences } from "./source-sentences.ts";

const { keys, faults } = sourceSentences();

for (const [language, path] of process.argv.includes("--source")
  ? []
  : catalogueFiles("languages")) {
  let catalogue = JSON.parse(readFileSync(path, "utf8"));
  if (process.argv.includes("--write")) {
    const entries = [...keys].map((key) => [key, language === "en" ? key : catalogue[key]]);
    catalogue = Object.fromEntries(entries.filter(([, translation]) => translation));
    writeFileSync(path, `${JSON.stringify(catalogue, null, 2)}\n`);
  }
  const own = [
    ...[...keys].filter((key) => !catalogue[key]).map((key) => `"${key}" is missing`),
    ...Object.keys(catalogue).flatMap((key) => (keys.has(key) ? [] : `"${key}" is no longer said`)),
    ...catalogueFaults(catalogue),
  ];
  faults.push(...own.map((fault) => `${path}: ${fault}`));
}

console.log(faults.length > 0 ? faults.join("\n") : `${keys.size} sentences are in order.`);
process.exitCode = faults.length > 0 ? 1 : 0;
