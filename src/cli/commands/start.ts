import { once } from "node:events";
import { UsageError } from "../../lib/errors.ts";
import { createLog } from "../../lib/log.ts";
import { readConfig } from "../read-config.ts";
import { type ProcessRole, runBot } from "../../runtime/bot.ts";

export interface StartOptions {
  role: ProcessRole;
}

export async function startCommand({ role }: StartOptions): Promise<void> {
  const config = readConfig();
  const hasTokens = config.slack !== null || config.discord !== null;
  if (role === "all" && !hasTokens) return (await import("./chat.ts")).chat(config);
  if (role !== "all" && !config.redisUrl) {
    throw new UsageError(
      `--role ${role} needs Redis to reach the other processes. Set REDIS_URL, or leave out --role to run all in one.`,
    );
  }
  if (role === "gateway" && !hasTokens) {
    throw new UsageError(
      "--role gateway has no platform to connect to. Set SLACK_BOT_TOKEN or DISCORD_TOKEN.",
    );
  }

  const log = createLog(config.logLevel ?? "info");
  if (role !== "all" && !config.databaseUrl) {
    log.warn("With no DATABASE_URL, every process must share one COUNCIL_DATA_DIR on one machine.");
  }
  await runBot(config, role, log, untilToldToStop());
}

/** The listeners stay, because a signal sent to a process group can arrive more than once. */
function untilToldToStop(): Promise<unknown> {
  const told = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => told.abort());
  return once(told.signal, "abort");
}
