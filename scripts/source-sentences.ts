// Finds every sentence that the source says through `t` or `phrase`.
import { globSync, readFileSync } from "node:fs";
import { parseAst } from "rolldown/parseAst";
import { argumentNames, catalogueFaults } from "../src/words/catalogues.ts";
import { plainKeys } from "../src/words/plain.ts";

function* callsIn(node) {
  if (node?.type === "CallExpression" && ["t", "phrase"].includes(node.callee.name)) yield node;
  for (const child of node instanceof Object ? Object.values(node) : []) yield* callsIn(child);
}

/** `faults` names each call whose key is no literal ICU message, or that is not given its arguments. */
export function sourceSentences() {
  const faults: string[] = [];
  const keys = new Set<string>();

  function checkCall(file, { arguments: [key, values] }) {
    if (typeof key.value !== "string") return faults.push(`${file}: a key is not a literal`);
    for (const it of [key.value, ...(plainKeys(key.value) ?? [])]) keys.add(it);
    const given = new Set<string>(values?.properties?.map((it) => it.key?.name));
    if (catalogueFaults({ [key.value]: key.value }).length > 0)
      faults.push(`${file}: "${key.value}" is not a valid ICU message`);
    else if (argumentNames(key.value).symmetricDifference(given).size > 0)
      faults.push(`${file}: "${key.value}" needs exactly its arguments, as an object literal`);
  }

  for (const file of globSync("{src,adapters,workers}/**/*.ts").toSorted()) {
    const source = readFileSync(file, "utf8");
    if (!source.includes("/words/words.ts")) continue;
    for (const call of callsIn(parseAst(source, { lang: "ts" }))) checkCall(file, call);
  }
  return { keys, faults };
}
