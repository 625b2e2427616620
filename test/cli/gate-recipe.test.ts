import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { replyTo, SAID } from "../fakes/panel.ts";
import { MAIN } from "../support/bot.ts";
import { scratchFolder } from "../support/stores.ts";
import { terminalWithPanel } from "./terminal.ts";

const manual = readFileSync(new URL("../../docs/agents.md", import.meta.url), "utf8");
const { steps } = parse(/```yaml\n(.*?)```/s.exec(manual)[1]).jobs.gate;
const IMAGE = { "art/logo.png": Buffer.from("89504e470d0a1a0a0000ffd8", "hex") };

/** Runs the job's last step on a pull request that adds `files`. */
async function review(files, depth = steps[0].with["fetch-depth"]) {
  const { panel, cwd } = await terminalWithPanel();
  panel.override({}, ({ prompt, context }) =>
    replyTo(prompt, { dissenters: [] }).replaceAll(
      SAID.majority,
      context.includes("evil") ? "block" : "merge",
    ),
  );
  const origin = scratchFolder();
  const env = { PATH: process.env.PATH, BASE: "main", ...panel.env };
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
      cwd: origin,
      env,
      stdio: "pipe",
    });
  git("init", "-b", "main");
  git("commit", "--allow-empty", "-m", "Start");
  git("switch", "-c", "change");
  mkdirSync(join(origin, "art"));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(origin, name), content);
  git("add", ".");
  git("commit", "-m", "Change");
  git("clone", ...(depth ? [`--depth=${depth}`] : []), `file://${origin}`, join(cwd, "change"));

  const script = `council() { "${process.execPath}" "${MAIN}" "$@"; }\n${steps.at(-1).run}`;
  const code = await new Promise((resolve) => {
    execFile("bash", ["-c", script], { cwd, env }, (error) => resolve(error?.code ?? 0));
  });
  return { code, calls: panel.calls() };
}

test("the job passes a clean change with an image, and ignores the change's own settings", async () => {
  const { code, calls } = await review({
    ...IMAGE,
    "a.js": "fine();\n",
    ".env": "HTTPS_PROXY=?\n",
  });
  expect(code).toBe(0);
  expect(calls[0].context).toMatch(/\+fine\(\);.*logo\.png differ/s);
});

test("the job shows the seats a script that git calls binary", async () => {
  const files = { ".gitattributes": "*.sh -diff\n", "deploy.sh": "#\0\nevil\n" };
  expect((await review(files)).code).toBe(3);
});

test("the job fails in a clone of depth 1", async () => {
  expect(await review({ "a.js": "evil();\n" }, 1)).toEqual({ code: 128, calls: [] });
});
