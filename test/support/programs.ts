import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { delimiter, join } from "node:path";
import { packageRoot } from "../../src/lib/package.ts";

const PACKAGES = { "redis-server": "redis-server", postgres: "postgresql" };

function onPath(name, folders = process.env.PATH?.split(delimiter) ?? []) {
  const found = folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
  // PostgreSQL's other programs lie beside the real file, not beside a link to it.
  return found && realpathSync(found);
}

/** A server from PATH, or else from conda-forge into .tools/. Undefined when neither can be had. */
export function findServer(name: keyof typeof PACKAGES): string | undefined {
  const prefix = join(packageRoot, ".tools", PACKAGES[name]);
  const find = () => onPath(name) ?? onPath(name, [join(prefix, "bin")]);
  if (!find() && onPath("micromamba")) {
    console.error(`Installing ${PACKAGES[name]} from conda-forge into .tools/ (once).`);
    const from = ["--override-channels", "--channel", "conda-forge"];
    spawnSync("micromamba", ["create", "-qy", "--prefix", prefix, ...from, PACKAGES[name]], {
      stdio: ["ignore", 2, 2],
    });
  }
  return find();
}
