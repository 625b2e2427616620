import {
  ChannelType,
  type Client,
  GatewayDispatchEvents,
  type GatewayGuildCreateDispatchData,
  type GatewayMessageCreateDispatchData,
  SnowflakeUtil,
} from "discord.js";
import PQueue from "p-queue";
import { ChatError } from "../../src/chat/contract.ts";
import type { Log } from "../../src/lib/log.ts";
import { repeat, withRetry } from "../../src/lib/async.ts";
import { CursorKeeper, type CursorStore } from "./cursor-keeper.ts";
import { callDiscord } from "./errors.ts";
import { readAfter } from "./history.ts";
import { phrase } from "../../src/words/words.ts";

/** The inbox knows for a day which messages have been answered. */
const WINDOW_MS = 23 * 3_600_000;
const GIVE_UP_MS = 1_800_000;
const SAVE_MS = 5_000;
const RETRY_MS = 1_000;
/** Leaves most of the 50 requests a second to the answers. */
const CHANNELS_AT_ONCE = 8;
/** A forum's `last_message_id` names a post, which is listed among the threads. */
const FORUMS = new Set([ChannelType.GuildForum, ChannelType.GuildMedia]);

interface Listening {
  client: Client;
  cursors: CursorStore;
  /** Resolves once the message is kept or dealt with. Safe to call twice with one message. */
  hear: (raw: GatewayMessageCreateDispatchData) => Promise<void>;
  closing: AbortSignal;
  log: Log;
}

interface Channel {
  id: string;
  guildId: string;
  lastMessageAt: number;
}

/**
 * Passes on each message, and those that were missed. Discord describes a server anew after every gap
 * that it does not replay: a login, a lost session, or an outage of that server.
 */
export function forwardMessages(listening: Listening): void {
  const { client, cursors, hear, closing, log } = listening;
  const keeper = new CursorKeeper(cursors);
  const queue = new PQueue({ concurrency: CHANNELS_AT_ONCE });

  async function catchUp(guild: GatewayGuildCreateDispatchData): Promise<void> {
    const channels = channelsWithMessages(guild);
    const newestAt = Math.max(0, ...channels.map(({ lastMessageAt }) => lastMessageAt));
    await keeper.holdForCatchUp(guild.id, newestAt, async () => {
      const cursor = await persist(listening, () => keeper.readOrBegin(guild.id, newestAt));
      const since = Math.max(cursor, Date.parse(guild.joined_at), Date.now() - WINDOW_MS);
      const missed = channels.filter(({ lastMessageAt }) => lastMessageAt > since);
      await queue.addAll(missed.map((channel) => () => readMissed(listening, channel, since)));
    });
  }

  client.ws.on(GatewayDispatchEvents.GuildCreate, (guild: GatewayGuildCreateDispatchData) => {
    if (guild.unavailable) return;
    catchUp(guild).catch((err: unknown) => {
      if (!closing.aborted) log.error({ err }, "Could not read the messages missed on Discord");
    });
  });
  client.ws.on(GatewayDispatchEvents.MessageCreate, (raw: GatewayMessageCreateDispatchData) => {
    const hearing = hear(raw).catch((err: unknown) =>
      log.error({ err, messageId: raw.id }, "Could not take in a Discord message"),
    );
    if (raw.guild_id) void keeper.holdForMessage(raw.guild_id, snowflakeTime(raw.id), hearing);
  });
  const name = "saving Discord's cursors";
  void repeat(() => keeper.save(), { name, pauseMs: SAVE_MS, signal: closing, log });
}

function snowflakeTime(id: string): number {
  return SnowflakeUtil.timestampFrom(id);
}

/** Discord names each one's last message here, so a quiet channel costs no request. */
function channelsWithMessages({
  id: guildId,
  channels,
  threads,
}: GatewayGuildCreateDispatchData): Channel[] {
  return [...channels, ...threads].flatMap((channel) =>
    "last_message_id" in channel && channel.last_message_id && !FORUMS.has(channel.type)
      ? { id: channel.id, guildId, lastMessageAt: snowflakeTime(channel.last_message_id) }
      : [],
  );
}

/** One message at a time, because a later one may build on an earlier. */
async function readMissed(listening: Listening, channel: Channel, since: number): Promise<void> {
  const { client, hear, closing, log } = listening;
  // The last id that the millisecond `since` can have.
  let after = String((BigInt(since + 1) - SnowflakeUtil.epoch) * 2n ** 22n - 1n);
  const readOn = async (): Promise<void> => {
    for await (const raw of readAfter(client.rest, channel.id, after)) {
      closing.throwIfAborted();
      // Later ones come over the socket.
      if (snowflakeTime(raw.id) > channel.lastMessageAt) return;
      await hear({ ...raw, guild_id: channel.guildId });
      after = raw.id;
    }
  };
  try {
    await persist(listening, () =>
      callDiscord(phrase("Could not read missed messages on Discord"), readOn()),
    );
  } catch (err) {
    closing.throwIfAborted();
    // Discord also lists the channels that the bot may not see.
    log.info({ err, channel: channel.id }, "Left out a channel when catching up");
  }
}

/** Tries until it is refused, or for half an hour. */
function persist<T>({ closing, log }: Listening, task: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + GIVE_UP_MS;
  const pauseMs = (err: unknown, tries: number): number | null => {
    const wantedMs = err instanceof ChatError ? err.retryAfterMs : RETRY_MS;
    if (wantedMs === null || closing.aborted || Date.now() > deadline) return null;
    log.warn({ err }, "Catching up on Discord is held up");
    return Math.max(wantedMs, tries * RETRY_MS);
  };
  return withRetry(task, pauseMs, closing);
}
