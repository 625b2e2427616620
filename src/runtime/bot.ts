import { sweep } from "../../workers/reconcile.ts";
import { InboundHandler } from "../chat/inbound.ts";
import type { Config } from "../config/config.ts";
import type { Log } from "../lib/log.ts";
import { leftBehindWarning } from "../store/left-behind.ts";
import { InFlightRequests, serve } from "./http.ts";
import { lackingProviders } from "./lacking-providers.ts";
import { Metrics } from "./metrics.ts";
import { connectPlatforms, type PlatformConnection } from "./platforms.ts";
import { type Lifecycle, readiness } from "./readiness.ts";
import { Runtime } from "./runtime.ts";

export type ProcessRole = "all" | "gateway" | "worker";

const REINDEXED_AT_ONCE = 50;
const COMPARE_PROVIDERS_MS = 60_000;
const SWEEP_MS = 3_600_000;

/** Runs one process of the bot until `stopped` resolves, and then shuts it down in order. */
export async function runBot(
  config: Config,
  role: ProcessRole,
  log: Log,
  stopped: Promise<unknown>,
): Promise<void> {
  await using stack = new AsyncDisposableStack();
  const runtime = stack.adopt(await Runtime.open(config, log), (it) => it.close());
  const inFlight = new InFlightRequests();
  // Runs after the platforms have closed and before the store does, for a last-moment message.
  stack.defer(() => inFlight.settled());
  const gateways =
    role === "worker" ? [] : await connectPlatforms(config, runtime.context.store, log, stack);
  const slackEvents = gateways.find((gateway) => gateway.handleRequest)?.handleRequest ?? null;
  const metrics = new Metrics(runtime.context.store, gateways);
  let lifecycle: Lifecycle = "starting";
  const failing = readiness(runtime, gateways, () => lifecycle);
  stack.defer(await serve({ config, log, slackEvents, failing, metrics }));

  if (role !== "gateway") {
    await runtime.workTurns((call) => metrics.watch(call));
    runtime.every(COMPARE_PROVIDERS_MS, "comparing providers", lackingProviders(runtime));
  }
  if (role !== "worker") await reportModels(runtime);
  for (const gateway of gateways) await serveChat(runtime, gateway, inFlight);
  runtime.every(config.timing.reconcileMs, "reconciling", () => runtime.reconcile());
  runtime.every(config.timing.reconcileMs, "indexing older councils", async () => {
    await runtime.context.store.reindexer.catchUp(REINDEXED_AT_ONCE);
  });
  const leftBehind = await leftBehindWarning(config, runtime.context.store);
  if (leftBehind) log.warn(leftBehind);
  runtime.every(SWEEP_MS, "sweeping", () => sweep(runtime.context, config));
  runtime.every(SWEEP_MS, "comparing clocks", async () => {
    const warning = await runtime.context.store.clockWarning();
    if (warning) log.warn(warning);
  });
  lifecycle = "running";
  log.info({ role, platforms: gateways.map(({ chat }) => chat.platform) }, "ready");

  await stopped;
  lifecycle = "shutting down";
  log.info("shutting down");
  // The platforms stay connected meanwhile, so that nobody waits for the next process.
  await runtime.drain(config.shutdownSeconds * 1000);
  await inFlight.settled();
}

async function serveChat(
  runtime: Runtime,
  gateway: PlatformConnection,
  inFlight: InFlightRequests,
): Promise<void> {
  const handler = new InboundHandler(runtime.service, gateway.chat, gateway.acknowledge);
  await runtime.workPosts(gateway.chat);
  await gateway.listen(inFlight.watch(handler));
  const { reconcileMs } = runtime.service.config.timing;
  runtime.every(reconcileMs, "reading the inbox", () => handler.resume());
}

/** The bot starts without a model too, and tells whoever asks it what is wrong. */
async function reportModels({ service }: Runtime): Promise<void> {
  const { models, problems } = await service.catalog();
  for (const problem of problems) service.log.warn(problem);
  if (models.length === 0) service.log.error("No model is available. Add a vendor's key to .env.");
}
