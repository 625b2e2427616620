// Usage: node scripts/sentences.ts [--write | --source]
// Checks that each sentence in the source gets its arguments, and that every catalogue has all of
// them and no others. --source checks only the first. --write first rewrites languages/en.json,
// which is what a translator starts from, and drops from the others what is no longer said.
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { parseAst } from "rolldown/parseAst";
import { argumentNames, catalogueFaults, catalogueFiles } from "../src/words/catalogues.ts";

const faults: string[] = [];
const keys = new Set<string>();

function* callsIn(node) {
  if (node?.type === "CallExpression" && ["t", "phrase"].includes(node.callee.name)) yield node;
  for (const child of node instanceof Object ? Object.values(node) : []) yield* callsIn(child);
}

function checkCall(file, { arguments: [key, values] }) {
  if (typeof key.value !== "string") return faults.push(`${file}: a key is not a literal`);
  keys.add(key.value);
  const given = new Set<string>(values?.properties?.map((it) => it.key?.name));
  if (argumentNames(key.value).symmetricDifference(given).size > 0)
    faults.push(`${file}: "${key.value}" needs exactly its arguments, as an object literal`);
}

for (const file of globSync("{src,adapters,workers}/**/*.ts").toSorted()) {
  const source = readFileSync(file, "utf8");
  if (!source.includes("/words/words.ts")) continue;
  for (const call of callsIn(parseAst(source, { lang: "ts" }))) checkCall(file, call);
}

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
