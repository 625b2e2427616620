import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { runCouncil, SOURCE } from "../support/bot.ts";
import { QUESTION, terminalWithPanel } from "./terminal.ts";

const SLOW_TO_LOAD = {
  "the report": /\/src\/report\//,
  marked: /\/node_modules\/marked\//,
  "the language detector": /\/node_modules\/tinyld\//,
  "a model SDK": /\/node_modules\/(ai|@ai-sdk|@openrouter)\//,
};

const HOOKS = `
import { appendFileSync } from "node:fs";
import { registerHooks } from "node:module";

registerHooks({
  load(url, context, nextLoad) {
    appendFileSync("loaded.txt", url + "\\n");
    return nextLoad(url, context);
  },
});`;

/** Runs the source, because a bundle's files do not say which modules they hold. */
async function runWatched(cwd, args, env = {}) {
  writeFileSync(join(cwd, "hooks.mjs"), HOOKS);
  writeFileSync(join(cwd, "loaded.txt"), "");
  const NODE_OPTIONS = `--import=${pathToFileURL(join(cwd, "hooks.mjs")).href}`;
  const result = await runCouncil(args, { cwd, main: SOURCE, env: { ...env, NODE_OPTIONS } });
  const loaded = readFileSync(join(cwd, "loaded.txt"), "utf8");
  const slowParts = Object.keys(SLOW_TO_LOAD).filter((name) => SLOW_TO_LOAD[name].test(loaded));
  return { ...result, slowParts };
}

test("council list loads none of the slow parts that council ask needs", async () => {
  const { cwd, panel } = await terminalWithPanel({ settings: { rounds: 1 } });

  const asked = await runWatched(cwd, ["ask", QUESTION], panel.env);
  expect(asked).toMatchObject({ code: 0, slowParts: Object.keys(SLOW_TO_LOAD) });

  const listed = await runWatched(cwd, ["list"], panel.env);
  expect(listed).toMatchObject({ code: 0, slowParts: [] });
  expect(listed.stdout).toContain(QUESTION);
});
