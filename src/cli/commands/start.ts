import { once } from "node:events";
import type { RequestListener } from "node:http";
import { reconcile, sweep } from "../../../workers/reconcile.ts";
import type { Config } from "../../config/config.ts";
import { UsageError } from "../../lib/errors.ts";
import { createLog, type Log } from "../../lib/log.ts";
import { Metrics } from "../../runtime/metrics.ts";
import type { Gateway, Incoming } from "../../chat/contract.ts";
import { InboundHandler } from "../../chat/inbound.ts";
import { serve } from "../../runtime/http.ts";
import { InFlightRequests } from "../../runtime/in-flight.ts";
import { type Lifecycle, readiness } from "../../runtime/readiness.ts";
import { Runtime } from "../../runtime/runtime.ts";
import { readConfig } from "../read-config.ts";

export interface StartOptions {
  role: "all" | "gateway" | "worker";
}

type Connection = Gateway & {
  handleRequest?: RequestListener | null;
  acknowledge?: (message: Incoming) => void;
};

const RECONCILE_MS = 2_000;
const SWEEP_MS = 3_600_000;

export async function start({ role }: StartOptions): Promise<void> {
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
  const told = untilToldToStop();
  await using stack = new AsyncDisposableStack();
  const runtime = stack.adopt(await Runtime.open(config, log), (it) => it.close());
  const inFlight = new InFlightRequests();
  // Runs after the platforms have closed and before the store does, for a last-moment message.
  stack.defer(() => inFlight.settled());
  const gateways = role === "worker" ? [] : await connect(config, log, stack);
  const slackEvents = gateways.find((gateway) => gateway.handleRequest)?.handleRequest ?? null;
  const metrics = new Metrics(runtime.context.store, gateways);
  let lifecycle: Lifecycle = "starting";
  const failing = readiness(runtime, gateways, () => lifecycle);
  stack.defer(await serve({ config, log, slackEvents, failing, metrics }));

  if (role !== "gateway") await runtime.workTurns((call) => metrics.watch(call));
  if (role !== "worker") await reportModels(runtime);
  for (const gateway of gateways) await serveChat(runtime, gateway, inFlight);
  runtime.every(RECONCILE_MS, "reconciling", () => reconcile(runtime.context));
  runtime.every(SWEEP_MS, "sweeping", () => sweep(runtime.context, config));
  lifecycle = "running";
  log.info({ role, platforms: gateways.map(({ chat }) => chat.platform) }, "ready");

  await told;
  lifecycle = "shutting down";
  log.info("shutting down");
  // The platforms stay connected meanwhile, because Discord never repeats a message.
  await runtime.drain(config.shutdownSeconds * 1000);
  await inFlight.settled();
}

async function connect(
  { slack, discord, access: { mentionOnly } }: Config,
  log: Log,
  stack: AsyncDisposableStack,
): Promise<Connection[]> {
  const gateways: Connection[] = [];
  const keep = (gateway: Connection): void =>
    void gateways.push(stack.adopt(gateway, (it) => it.close()));
  if (slack) {
    const { connectSlack } = await import("../../../adapters/slack/gateway.ts");
    keep(await connectSlack({ ...slack, mentionOnly }, log));
  }
  if (discord) {
    const { connectDiscord } = await import("../../../adapters/discord/gateway.ts");
    keep(await connectDiscord({ ...discord, mentionOnly }, log));
  }
  return gateways;
}

async function serveChat(
  runtime: Runtime,
  gateway: Connection,
  inFlight: InFlightRequests,
): Promise<void> {
  const handler = new InboundHandler(runtime.service, gateway.chat, gateway.acknowledge);
  await runtime.workPosts(gateway.chat);
  await gateway.listen(inFlight.watch(handler));
  runtime.every(RECONCILE_MS, "reading the inbox", () => handler.resume());
}

/** The bot starts without a model too, and tells whoever asks it what is wrong. */
async function reportModels({ service }: Runtime): Promise<void> {
  const { models, problems } = await service.catalog();
  for (const problem of problems) service.log.warn(problem);
  if (models.length === 0) service.log.error("No model is available. Add a vendor's key to .env.");
}

/** The listeners stay, because a signal sent to a process group can arrive more than once. */
function untilToldToStop(): Promise<unknown> {
  const told = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => told.abort());
  return once(told.signal, "abort");
}
