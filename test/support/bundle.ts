import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { build } from "rolldown";
import { packageRoot } from "../../src/lib/package.ts";

/** Native add-ons that the libraries try to load, and do without. */
const OPTIONAL = ["bufferutil", "pg-native", "utf-8-validate", "zlib-sync"];

/**
 * The command with its libraries, in a few files. It starts in half the time that the source takes,
 * and the suite starts it hundreds of times.
 */
export async function bundleCommand() {
  // Inside the package, where the command looks for its lenses and its demo.
  const tools = join(packageRoot, ".tools");
  await mkdir(tools, { recursive: true });
  const dir = await mkdtemp(join(tools, "bundle-"));
  await build({
    input: ["src/cli/main.ts", "src/sources/documents/reader.ts"].map((it) =>
      join(packageRoot, it),
    ),
    platform: "node",
    // css-tree reads its data from files beside it.
    external: [...OPTIONAL, "css-tree"],
    checks: { eval: false },
    output: { dir, keepNames: true },
  });
  return { main: join(dir, "main.js"), remove: () => rm(dir, { recursive: true }) };
}
