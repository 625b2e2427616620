import { WebSocketServer } from "ws";
import { BOT, BOT_ROLE, GUILD, ROLES, TOKEN, TYPE } from "./world.ts";

const INTENT = { guildMessages: 1 << 9, directMessages: 1 << 12, messageContent: 1 << 15 };

export function guildOf(world) {
  const channels = [...world.channels.values()].map(({ raw, history }) => ({
    ...raw,
    last_message_id: history.at(-1)?.raw.id ?? null,
  }));
  return {
    id: GUILD,
    name: "Test server",
    preferred_locale: world.localeOf(GUILD),
    joined_at: world.joinedAt,
    system_channel_id: channels.find(({ name }) => name === "general")?.id ?? null,
    roles: ROLES,
    members: [{ user: BOT, roles: [BOT_ROLE] }],
    channels: channels.filter(({ type }) => type === TYPE.text || type === TYPE.forum),
    threads: channels.filter((raw) => raw.thread_metadata?.archived === false),
  };
}

/** Discord's gateway. Like the real one, it replays on resume and forgets on a new login. */
export function startSocket(world, server) {
  const sockets = new WebSocketServer({ server });
  let session = null;
  let live = null;
  let waiting = Promise.withResolvers<void>();

  function dispatch(t, d) {
    if (!session) return;
    const frame = { op: 0, t, d, s: ++session.sequence };
    session.unconfirmed.push(frame);
    live?.send(JSON.stringify(frame));
  }

  function identify(socket, { token, intents }) {
    if (token !== TOKEN) return socket.close(4004);
    if (intents & INTENT.messageContent && world.options.messageContent === false)
      return socket.close(4014);
    session = { id: world.nextId(), sequence: 0, unconfirmed: [], intents };
    live = socket;
    dispatch("READY", {
      user: BOT,
      application: { id: BOT.id, flags: 0 },
      session_id: session.id,
      guilds: [{ id: GUILD, unavailable: true }],
      resume_gateway_url: world.url.replace("http", "ws"),
    });
    dispatch("GUILD_CREATE", guildOf(world));
    waiting.resolve();
  }

  function confirm(sequence) {
    session.unconfirmed = session.unconfirmed.filter((frame) => frame.s > sequence);
  }

  function resume(socket, { session_id, seq }) {
    if (session_id !== session?.id) return socket.send(JSON.stringify({ op: 9, d: false }));
    live = socket;
    confirm(seq);
    for (const frame of session.unconfirmed) socket.send(JSON.stringify(frame));
    dispatch("RESUMED", {});
    waiting.resolve();
  }

  function lose(socket) {
    if (!socket || live !== socket) return;
    live = null;
    waiting = Promise.withResolvers();
  }

  sockets.on("connection", (socket) => {
    socket.on("close", () => lose(socket)).on("error", () => lose(socket));
    socket.on("message", (data: Buffer) => {
      const { op, d } = JSON.parse(data.toString());
      if (op === 1 && live === socket) confirm(d);
      if (op === 1) socket.send(JSON.stringify({ op: 11 }));
      if (op === 2) identify(socket, d);
      if (op === 6) resume(socket, d);
    });
    socket.send(JSON.stringify({ op: 10, d: { heartbeat_interval: 41_250 } }));
  });

  return {
    dispatch,
    announce(message) {
      const { type, guild_id } = world.channels.get(message.raw.channel_id).raw;
      const intents = session?.intents ?? 0;
      if (!(intents & (guild_id ? INTENT.guildMessages : INTENT.directMessages))) return;
      const event = {
        ...world.wire(message),
        channel_type: type,
        ...(guild_id && { guild_id, member: { roles: world.rolesOf(message.raw.author.id) } }),
      };
      const readable = intents & INTENT.messageContent;
      dispatch("MESSAGE_CREATE", readable ? event : world.withoutIntent(event));
    },
    connected: () => waiting.promise,
    drop() {
      live?.close(4000);
      lose(live);
    },
    endSession() {
      session = null;
      live?.close(4009);
      lose(live);
    },
    close() {
      for (const socket of sockets.clients) socket.terminate();
      sockets.close();
    },
  };
}
