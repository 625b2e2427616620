import {
  type APIInteraction,
  ChannelType,
  Client,
  DiscordjsErrorCodes,
  Events,
  GatewayDispatchEvents,
  GatewayIntentBits,
  type GatewayMessageCreateDispatchData,
  type Guild,
  Options,
  PermissionFlagsBits,
  SimpleShardingStrategy,
  SnowflakeUtil,
  Status,
} from "discord.js";
import type { Agent } from "undici6";
import { errorMessage, UsageError } from "../../src/lib/errors.ts";
import type { Log } from "../../src/lib/log.ts";
import type { ChatHandler, Gateway, Joining } from "../../src/chat/contract.ts";
import { forwardMessages } from "./catch-up.ts";
import { createDiscordChat } from "./chat.ts";
import { registerCommands } from "./commands.ts";
import type { CursorStore } from "./cursor-keeper.ts";
import { NETWORK_ADVICE, TOKEN_ADVICE } from "./errors.ts";
import { incomingFromDiscord } from "./incoming.ts";
import { answerInteraction } from "./interactions.ts";
import { apiOption, createRestAgent, routeGatewaySocket } from "./network.ts";
import { createRoles } from "./access.ts";
import { toPlace } from "./places.ts";
import { inWords } from "../../src/words/words.ts";

/** The client sits out a shorter rate limit. A longer one goes back to the caller. */
const MAX_RATE_LIMIT_WAIT_MS = 6000;
/** The bot is usually invited before its first start, so it hears of no join. */
const NEW_FOR_MS = 86_400_000;
const POSTING = [PermissionFlagsBits.ViewChannel, PermissionFlagsBits.SendMessages];

const INTENT_ADVICE =
  "Discord refused the Message Content intent, which Council needs to read threads. In the Developer Portal, open Bot and turn on Message Content Intent, or set access.mentionOnly in council.yaml.";

type ShardManager = ConstructorParameters<typeof SimpleShardingStrategy>[0];

interface Settings {
  token: string;
  apiUrl: string | null;
  /** Keeps how far each server has been heard. */
  cursors: CursorStore;
  /** Hears only mentions and direct messages, and needs no privileged intent. */
  mentionOnly?: boolean;
  /** For a bot whose allowance is not the usual 50, which the client keeps to by itself. */
  requestsPerSecond?: number;
}

/**
 * Destroying the client between two attempts to reconnect does not stop the next one, which keeps
 * the process alive. Each attempt first asks for its session, so that is where it is parked.
 */
function stoppableShards(manager: ShardManager, closing: AbortSignal): SimpleShardingStrategy {
  const { options } = manager;
  const retrieve = options.retrieveSessionInfo.bind(options);
  options.retrieveSessionInfo = (shardId) =>
    closing.aborted ? new Promise(() => {}) : retrieve(shardId);
  return new SimpleShardingStrategy(manager);
}

function createClient(settings: Settings, agent: Agent, closing: AbortSignal): Client {
  const { apiUrl, requestsPerSecond = 50 } = settings;
  const onlyUs = {
    maxSize: 0,
    keepOverLimit: ({ id }: { id: string }): boolean => id === client.user?.id,
  };
  const client: Client = new Client({
    intents: [
      GatewayIntentBits.Guilds,
      GatewayIntentBits.GuildMessages,
      GatewayIntentBits.DirectMessages,
      ...(settings.mentionOnly ? [] : [GatewayIntentBits.MessageContent]),
    ],
    // Only channels and roles are ever looked up. The default sweeper drops archived threads.
    makeCache: Options.cacheWithLimits({
      MessageManager: 0,
      GuildMessageManager: 0,
      DMMessageManager: 0,
      GuildEmojiManager: 0,
      GuildStickerManager: 0,
      GuildScheduledEventManager: 0,
      PresenceManager: 0,
      ThreadMemberManager: 0,
      VoiceStateManager: 0,
      GuildMemberManager: onlyUs,
      UserManager: onlyUs,
    }),
    ws: { buildStrategy: (manager) => stoppableShards(manager, closing) },
    rest: {
      ...apiOption(apiUrl),
      agent,
      globalRequestsPerSecond: requestsPerSecond,
      // By default the client sends a post again when its outcome is unknown.
      retries: 0,
      rejectOnRateLimit: ({ route, retryAfter }) =>
        route.startsWith("/channels") && retryAfter > MAX_RATE_LIMIT_WAIT_MS,
    },
  });
  return client;
}

function loginError(cause: unknown): Error {
  const code = cause instanceof Error && "code" in cause ? cause.code : null;
  const message = errorMessage(cause);
  if (code === DiscordjsErrorCodes.TokenInvalid || message === "Authentication failed") {
    return new UsageError(inWords(TOKEN_ADVICE), { cause });
  }
  if (message.includes("disallowed intents")) return new UsageError(INTENT_ADVICE, { cause });
  return new Error(`Could not connect to Discord: ${message}. ${NETWORK_ADVICE}`, { cause });
}

/**
 * Takes raw events, because discord.js drops a message whose thread it has not cached.
 * What arrives early waits on `ready` and `handler`.
 */
function forwardEvents(
  client: Client,
  ready: Promise<Client<true>>,
  handler: Promise<ChatHandler>,
  { mentionOnly, cursors }: Settings,
  closing: AbortSignal,
  log: Log,
): void {
  async function hear(raw: GatewayMessageCreateDispatchData): Promise<void> {
    const incoming = await incomingFromDiscord(await ready, raw);
    if (!incoming || (mentionOnly && !incoming.addressed)) return;
    const lateMs = Date.now() - SnowflakeUtil.timestampFrom(raw.id);
    await (await handler).onMessage({ ...incoming, lateMs });
  }
  forwardMessages({ client, cursors, hear, closing, log });
  client.ws.on(GatewayDispatchEvents.InteractionCreate, (raw: APIInteraction) => {
    answerInteraction(client.rest, handler, raw).catch((err: unknown) =>
      log.warn({ err }, "Could not answer a Discord interaction"),
    );
  });
  client.on(Events.Error, (err) => log.error({ err }, "The Discord client failed"));
  client.on(Events.ShardError, (err) => log.warn({ err }, "The Discord connection failed"));
  client.on(Events.ShardDisconnect, ({ code }) =>
    log.error(
      { code },
      "Discord closed the connection for good. Check the token and the Message Content intent, then restart",
    ),
  );
}

function forwardJoins(client: Client<true>, handler: ChatHandler): void {
  const joined = (guild: Guild): void => void handler.onJoin(toJoining(guild));
  client.on(Events.GuildCreate, joined);
  for (const guild of client.guilds.cache.values()) {
    if (Date.now() - guild.joinedTimestamp < NEW_FOR_MS) joined(guild);
  }
}

/** The channel where Discord greets new members comes first, and then the sidebar's order. */
function toJoining({
  id,
  channels,
  members: { me },
  systemChannelId,
  preferredLocale,
}: Guild): Joining {
  const ids = [...channels.cache.values()]
    .filter((channel) => channel.type === ChannelType.GuildText)
    .filter((channel) => me && channel.permissionsFor(me).has(POSTING))
    .toSorted((a, b) => a.rawPosition - b.rawPosition)
    .map((channel) => channel.id)
    .toSorted((a, b) => Number(b === systemChannelId) - Number(a === systemChannelId));
  return { id, locale: preferredLocale, places: ids.map((channel) => toPlace(id, channel, null)) };
}

export async function connectDiscord(settings: Settings, log: Log): Promise<Gateway> {
  routeGatewaySocket();
  const agent = createRestAgent();
  const closing = new AbortController();
  const client = createClient(settings, agent, closing.signal);
  const ready = new Promise<Client<true>>((resolve) => {
    client.once(Events.ClientReady, resolve);
  });
  const handler = Promise.withResolvers<ChatHandler>();
  const { mentionOnly = false } = settings;
  const roles = createRoles(client);
  forwardEvents(client, ready, handler.promise, settings, closing.signal, log);
  try {
    await client.login(settings.token.trim());
  } catch (error) {
    closing.abort();
    await agent.destroy();
    throw loginError(error);
  }
  return {
    chat: createDiscordChat(await ready, roles, mentionOnly),
    async listen(listener) {
      handler.resolve(listener);
      forwardJoins(await ready, listener);
      await registerCommands(await ready).catch((err: unknown) =>
        log.warn({ err }, "Discord's commands may be missing until the next start. Mentions work"),
      );
    },
    isConnected: () =>
      client.isReady() && client.ws.shards.every((shard) => shard.status === Status.Ready),
    async close() {
      closing.abort();
      await client.destroy();
      if (!agent.destroyed) await agent.close();
    },
  };
}
