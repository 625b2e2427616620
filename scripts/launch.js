// Usage: node scripts/launch.js FILE [ARGS]
// Runs FILE on Node 24 with the dependencies installed, getting either first if it is missing.
// Plain JavaScript with no dependency, because it starts in a fresh clone and on an old Node.
// Long-running scripts start it with `exec`, or npm's shell would swallow their signals.
import { spawn, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { constants } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { isatty } from "node:tty";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const read = (path) => readFileSync(join(root, path), "utf8");
const nodeMajor = Number(read(".nvmrc"));

function fail(message) {
  console.error(message);
  process.exit(2);
}

/** Leaves standard input and output alone: they belong to the program being launched. */
function setUp(command, args, options) {
  return spawnSync(command, args, { cwd: root, stdio: ["ignore", 2, 2], ...options }).status === 0;
}

function findNode() {
  if (Number.parseInt(process.versions.node, 10) >= nodeMajor) return process.execPath;
  const prefix = join(root, ".tools", `node-${nodeMajor}`);
  const node = join(prefix, process.platform === "win32" ? "node.exe" : "bin/node");
  if (existsSync(node)) return node;

  const need = `Council needs Node ${nodeMajor} or later, and this is ${process.version}.`;
  const byHand = `Get it at https://nodejs.org or with "nvm install", then run this again.`;
  if (spawnSync("micromamba", ["--version"]).error) fail(`${need} ${byHand}`);
  console.error(`${need} Installing it from conda-forge into .tools/ (once).`);
  const from = ["--override-channels", "--channel", "conda-forge"];
  if (!setUp("micromamba", ["create", "-qy", "--prefix", prefix, ...from, `nodejs=${nodeMajor}`])) {
    fail(`micromamba could not install Node ${nodeMajor}. ${byHand}`);
  }
  return node;
}

/** npm writes its own lock into node_modules last, so an interrupted install does not count. */
function hasDependencies() {
  if (!existsSync(join(root, "node_modules/.package-lock.json"))) return false;
  const installed = JSON.parse(read("node_modules/.package-lock.json")).packages;
  return Object.entries(JSON.parse(read("package-lock.json")).packages).every(
    ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
  );
}

function installDependencies(env) {
  console.error("Installing dependencies (once).");
  // The npm command that started this script hands down its own settings, such as --dry-run.
  const overrides = ["--include=dev", "--no-global", "--no-dry-run", "--loglevel=error"];
  const args = ["install", "--no-save", "--ignore-scripts", "--no-audit", "--no-fund"];
  if (!setUp("npm", [...args, ...overrides], { env, shell: process.platform === "win32" })) {
    fail("npm could not install the dependencies. Fix the error above, then run this again.");
  }
}

function run(node, env) {
  const child = spawn(node, process.argv.slice(2), { env, stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => {
      // A terminal sends Ctrl-C to the child as well, and a second one would mean "quit now".
      if (signal !== "SIGINT" || ![0, 1, 2].some(isatty)) child.kill(signal);
    });
  }
  child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
}

const node = findNode();
const path = [dirname(node), join(root, "node_modules", ".bin"), process.env.PATH];
const env = { ...process.env, PATH: path.join(delimiter) };
// A smaller young generation saves a busy bot some 100 MB.
env.NODE_OPTIONS = `--max-semi-space-size=8 ${env.NODE_OPTIONS ?? ""}`;
// Once Node has cached the stripped TypeScript, it starts sooner and does not load the stripper.
env.NODE_COMPILE_CACHE ??= join(root, "node_modules/.cache/node");
if (!hasDependencies()) installDependencies(env);
run(node, env);
