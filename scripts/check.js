// Runs every static check, even after one fails, so that a single run shows all there is to fix.
import { spawnSync } from "node:child_process";

const CHECKS = [
  "oxfmt --check",
  "oxlint --type-aware --deny-warnings",
  "tsc",
  "depcruise src adapters workers",
  "knip",
  "node scripts/sentences.ts",
];

const failed = CHECKS.filter((command) => {
  console.error(`\n> ${command}`);
  return spawnSync(command, { shell: true, stdio: "inherit" }).status !== 0;
});

if (failed.length > 0) {
  console.error(`\nFailed: ${failed.join(", ")}`);
  process.exitCode = 1;
}
