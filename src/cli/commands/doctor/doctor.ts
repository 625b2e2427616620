import type { Config } from "../../../config/config.ts";
import { COMMAND } from "../../../lib/package.ts";
import { plural } from "../../../text/text.ts";
import { errorMessage } from "../../../lib/errors.ts";
import { checkCouncils } from "./councils.ts";
import { examine, fail, type Finding, findingLine, ok } from "./finding.ts";
import { checkProvider } from "./models.ts";
import { checkAdmins, checkDiscord, checkSlack } from "./platforms.ts";
import { checkToolServer, checkWebSearch } from "./research.ts";
import { checkDatabase, checkNode, checkRedis } from "./servers.ts";
import { print } from "../../output.ts";
import { trustAuthorities, useProxies } from "../../network.ts";
import { readConfig } from "../../read-config.ts";

export async function doctorCommand(): Promise<void> {
  let failures = 0;
  const report = (findings: Finding[]): void => {
    failures += findings.filter(({ level }) => level === "FAIL").length;
    for (const finding of findings) print(findingLine(finding));
  };
  report([checkNode(process.versions.node)]);

  let config: Config;
  try {
    await trustAuthorities();
    await useProxies();
    config = readConfig();
  } catch (error) {
    const problems = errorMessage(error).split("\n");
    report(problems.map((problem) => fail("Settings", problem)));
    print(`\nThe other checks need the settings. Fix them and run ${COMMAND} doctor again.`);
    process.exitCode = 2;
    return;
  }
  report([ok("Settings", `read, with ${config.lenses.size} lenses`)]);
  for (const pending of startChecks(config)) report(await pending);

  const summary = failures === 0 ? "Nothing to fix." : `${plural(failures, "problem")} to fix.`;
  // A check that ran out of time may still hold a connection open.
  process.stdout.write(`\n${summary}\n`, () => process.exit(failures === 0 ? 0 : 1));
}

/** The checks run at once, so that one silent server does not hold up the rest. */
function startChecks(config: Config): Promise<Finding[]>[] {
  return [
    examine("Database", () => checkDatabase(config)),
    examine("Redis", () => checkRedis(config)),
    examine("Slack", () => checkSlack(config)),
    examine("Discord", () => checkDiscord(config)),
    examine("Administrators", () => checkAdmins(config)),
    ...config.providers.map((provider) =>
      examine(`Provider ${provider.name}`, () => checkProvider(config, provider)),
    ),
    examine("Web search", () => checkWebSearch(config)),
    ...Object.entries(config.research.tools).map((server) => checkToolServer(...server)),
    examine("Default council", () => checkCouncils(config)),
  ];
}
