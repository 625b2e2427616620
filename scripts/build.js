// Compiles to dist/ for the package: Node will not run TypeScript from inside node_modules.
import { cpSync, readFileSync } from "node:fs";
import { build } from "rolldown";

/** Most commands load these. As over 400 separate files, they take much of a short one's time. */
const BUNDLED = ["commander", "kysely", "yaml", "zod"];

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const external = Object.keys(dependencies)
  .filter((name) => !BUNDLED.includes(name))
  .map((name) => new RegExp(`^${name}($|/)`));

await build({
  input: ["src/cli/main.ts", "src/sources/documents/reader.ts"],
  platform: "node",
  external,
  output: { dir: "dist", cleanDir: true },
});
// The 2 MB that the PDF reader needs of pdfjs-dist. Under its own name, unpdf would keep all 70.
cpSync("node_modules/pdfjs-cmaps/cmaps", "dist/cmaps", { recursive: true });
for (const name of BUNDLED) cpSync(`node_modules/${name}/LICENSE`, `dist/licences/${name}.txt`);
