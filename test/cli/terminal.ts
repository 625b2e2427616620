import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { startPanel } from "../fakes/panel.ts";
import { runCouncil } from "../support/bot.ts";
import { runInProcess } from "../support/in-process-command.ts";
import { scratchFolder } from "../support/stores.ts";

export const QUESTION = "Should our job processor use Redis queues or a Postgres table?";

/** An empty folder to run the command in. */
export function terminal(env = {}) {
  const cwd = scratchFolder();
  const council = (...args) => runCouncil(args, { env, cwd });
  return {
    cwd,
    council,
    typing: (input, ...args) => runCouncil(args, { env, cwd, input }),
    /** Runs in this process, which is many times cheaper than starting one. */
    json: async (...args) =>
      JSON.parse((await runInProcess([...args, "--json"], { env, cwd })).stdout),
    save: (name, content) => writeFileSync(join(cwd, name), content),
  };
}

export async function terminalWithPanel(options = {}, env = {}) {
  const panel = await startPanel(options);
  onTestFinished(() => panel.close());
  return { panel, ...terminal({ ...panel.env, ...env }) };
}
