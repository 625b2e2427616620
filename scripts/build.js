// Compiles to dist/ for the package: Node will not run TypeScript from inside node_modules.
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";

rmSync("dist", { recursive: true, force: true });
// Standard output stays clean for `npm pack --json`.
process.exitCode = spawnSync("tsc", { shell: true, stdio: ["ignore", 2, 2] }).status ?? 1;
