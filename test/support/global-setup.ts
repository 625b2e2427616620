import { bundleCommand } from "./bundle.ts";
import { findServer } from "./programs.ts";
import { startPostgres, startRedis } from "./server-process.ts";
import { thirdPartyDir } from "./third-party.ts";

export default async function setup() {
  if (!thirdPartyDir) {
    console.warn("COUNCIL_TEST_DATA is not set: tests on third-party data are skipped.");
  }
  const [bundle, servers] = await Promise.all([bundleCommand(), startServers()]);
  process.env.COUNCIL_TEST_BUNDLE = bundle.main;
  return async () => {
    await Promise.all([bundle, ...servers].map((it) => it.remove()));
  };
}

async function startServers() {
  const missing = ["redis-server", "postgres"].filter((name) => !findServer(name));
  if (missing.length > 0) {
    const cause = `Cannot get ${missing.join(" or ")} from PATH, or from conda-forge with micromamba`;
    if (process.env.CI) throw new Error(`${cause}, and CI must run every suite.`);
    console.warn(`${cause}: the Redis queue, PostgreSQL store and end-to-end suites are skipped.`);
    return [];
  }
  const servers = await Promise.all([startRedis(["--databases", "1024"]), startPostgres()]);
  process.env.COUNCIL_TEST_REDIS = servers[0].url;
  process.env.COUNCIL_TEST_POSTGRES = servers[1].url;
  return servers;
}
