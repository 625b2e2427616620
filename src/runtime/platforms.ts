import type { RequestListener } from "node:http";
import type { Config } from "../config/config.ts";
import type { Log } from "../lib/log.ts";
import type { Gateway, Incoming } from "../chat/contract.ts";
import type { Store } from "../store/store.ts";

export type PlatformConnection = Gateway & {
  handleRequest?: RequestListener | null;
  acknowledge?: (message: Incoming) => void;
};

/** Logs in to each platform that has a token. An adapter is loaded only if it is used. */
export async function connectPlatforms(
  { slack, discord, access: { mentionOnly } }: Config,
  { cursors }: Store,
  log: Log,
  stack: AsyncDisposableStack,
): Promise<PlatformConnection[]> {
  const gateways: PlatformConnection[] = [];
  const keep = (gateway: PlatformConnection): void =>
    void gateways.push(stack.adopt(gateway, (it) => it.close()));
  if (slack) {
    const { connectSlack } = await import("../../adapters/slack/gateway.ts");
    keep(await connectSlack({ ...slack, mentionOnly }, log));
  }
  if (discord) {
    const { connectDiscord } = await import("../../adapters/discord/gateway.ts");
    keep(await connectDiscord({ ...discord, mentionOnly, cursors }, log));
  }
  return gateways;
}
