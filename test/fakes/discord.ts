import { once } from "node:events";
import { createServer } from "node:http";
import { refusals } from "./discord/refusals.ts";
import { httpHandler } from "./discord/http.ts";
import {
  command,
  press,
  pressForged,
  redeliverSubmission,
  shortcut,
  submit,
} from "./discord/interactions.ts";
import { toPost } from "./discord/markup.ts";
import { guildOf, startSocket } from "./discord/socket.ts";
import {
  bitsOf,
  BOT,
  BOT_ROLE,
  FLAG,
  GUILD,
  type Options,
  TEAM_ROLE,
  TOKEN,
  TYPE,
  World,
} from "./discord/world.ts";

interface Saying {
  /** `@council` and `@Name` become mentions, `@&council` and `@&team` mentions of roles. */
  text: string;
  user?: string;
  /** Any name. "dm" is a direct message, "forum" is a forum, and the bot cannot see "uninvited…". */
  channel?: string;
  thread?: string;
  /** Opens a private thread in the channel, and speaks there. */
  privateThread?: boolean;
  files?: { name: string; mimeType: string; content: string | Uint8Array }[];
  bot?: boolean;
  replyTo?: string;
  /** Forwards the message with this id, or a new one from a channel that the bot cannot see. */
  forward?: string | Saying;
  /** An embed, as a monitoring app posts it. Use it with `bot`. */
  alert?: { title: string; text?: string; fields?: Record<string, string> };
  /** Of the forum post or private thread that this message opens. */
  title?: string;
  tags?: string[];
  /** Laid over the message as Discord sends it. */
  raw?: object;
}

function withMentions(world, text) {
  const mentions = new Set();
  const roles = new Set();
  const content = text.replace(/(?<![\w<])@(&?council\b|&team\b|\p{Lu}\p{L}*)/gu, (_, name) => {
    if (name.startsWith("&")) {
      const role = name === "&team" ? TEAM_ROLE : BOT_ROLE;
      roles.add(role);
      return `<@&${role}>`;
    }
    const user = name === "council" ? BOT : world.user(name);
    mentions.add(user);
    return `<@${user.id}>`;
  });
  return { content, mentions: [...mentions], mention_roles: [...roles] };
}

function embedOf({ title, text, fields = {} }) {
  const rows = Object.entries(fields).map(([name, value]) => ({ name, value }));
  return { type: "rich", title, description: text, fields: rows };
}

const hiddenFromEveryone = { id: GUILD, type: 0, allow: "0", deny: bitsOf(["view"]) };

/** What a server's admin can change about who reads a channel. */
function permissions(world, channelNamed) {
  const overwritesOf = (channel) => channelNamed(channel).raw.permission_overwrites;
  return {
    makeGuest: (user: string) => void world.guests.add(world.user(user).id),
    /** A channel whose name starts with "private" is so from the start. */
    makePrivate: (channel: string) => void overwritesOf(channel).push(hiddenFromEveryone),
    /** For a `user` by name, or a `role` by id. `allow` and `deny` list "view" and "history". */
    overwrite(channel: string, { user, role, allow = [], deny = [] }) {
      const target = user ? { id: world.user(user).id, type: 1 } : { id: role, type: 0 };
      overwritesOf(channel).push({ ...target, allow: bitsOf(allow), deny: bitsOf(deny) });
    },
  };
}

function channelFinder(world, socket) {
  const named = new Map();

  function channelNamed(name, author) {
    const key = name === "dm" ? `dm ${author.id}` : name;
    if (!named.has(key)) {
      const permission_overwrites = name.startsWith("private") ? [hiddenFromEveryone] : [];
      const fields =
        name === "dm"
          ? { type: TYPE.dm, recipients: [author] }
          : { type: name === "forum" ? TYPE.forum : TYPE.text, name, permission_overwrites };
      named.set(key, world.addChannel(fields));
      if (name !== "dm") socket.dispatch("CHANNEL_CREATE", named.get(key).raw);
    }
    return named.get(key);
  }

  function openThread(parent, id, { type = TYPE.thread, title = "Thread", tags = [] }) {
    const applied = tags.map((name) => ({ id: world.nextId(), name }));
    if (applied.length > 0) (parent.raw.available_tags ??= []).push(...applied);
    const applied_tags = applied.map((tag) => tag.id);
    const thread = world.addThread(parent, id, title, { type, applied_tags });
    socket.dispatch("THREAD_CREATE", thread.raw);
    return thread;
  }

  function threadOf(id) {
    if (world.channels.has(id)) return world.channels.get(id);
    const { channel_id, content } = world.messages.get(id).raw;
    const home = world.channels.get(channel_id);
    // Discord offers the message's first words as the title.
    const title = content.split("<")[0].slice(0, 40).trim() || undefined;
    return home.raw.type === TYPE.text ? openThread(home, id, { title }) : home;
  }

  return { channelNamed, openThread, threadOf };
}

function speaker(world, socket) {
  const { channelNamed, openThread, threadOf } = channelFinder(world, socket);

  const say = ({
    text,
    user = "Ada",
    channel = "general",
    thread,
    privateThread,
    files = [],
    bot,
    replyTo,
    forward,
    alert,
    title,
    tags,
    raw,
  }: Saying) => {
    const author = world.user(user, bot);
    const forwarded =
      typeof forward === "object" ? say({ channel: "uninvited-source", ...forward }).id : forward;
    let home = thread ? threadOf(thread) : channelNamed(channel, author);
    if (privateThread) home = openThread(home, world.nextId(), { type: TYPE.privateThread, title });
    const id = world.nextId();
    const isNewPost = home.raw.type === TYPE.forum;
    if (isNewPost) home = openThread(home, id, { title, tags });
    // Left unannounced: the bot must cope with a thread that it has never heard of.
    if (home.raw.thread_metadata) home.raw.thread_metadata.archived = false;
    const message = world.addMessage(home, author, {
      ...(isNewPost && { id }),
      ...withMentions(world, text),
      attachments: files.map((file) => world.store(file)),
      ...(replyTo && {
        type: 19,
        message_reference: { type: 0, message_id: replyTo, channel_id: home.raw.id },
      }),
      ...(forwarded && world.forwardOf(forwarded)),
      ...(alert && { embeds: [embedOf(alert)] }),
      ...raw,
    });
    if (world.can(home, "view") || channel !== "uninvited-source") socket.announce(message);
    const opensThread = home.raw.type === TYPE.text && world.can(home, "createThreads");
    return { id: message.raw.id, thread: opensThread ? message.raw.id : home.raw.id };
  };

  return {
    say,
    ...permissions(world, channelNamed),
    /** These four work before the bot starts. A bot has the id of its name too. */
    idOf: (user: string) => world.user(user).id,
    channelId: (name: string, user = "Ada") => channelNamed(name, world.user(user)).raw.id,
    workspaceId: GUILD,
    setLocale: (user: string, locale: string) =>
      void world.locales.set(world.user(user).id, locale),
    joinGroup(user: string, role: string) {
      const { id } = world.user(user);
      world.roles.set(id, [...world.rolesOf(id), role]);
    },
    /** Types `/council text`. The answer names the channel, for `roots`. */
    command(text, { user = "Ada", channel = "general", thread }: Partial<Saying> = {}) {
      const home = thread ? threadOf(thread) : channelNamed(channel, world.user(user));
      return command(world, socket, text, home, user);
    },
  };
}

/** All that the bot has left behind: posts, replies, their files, and the names of its threads. */
function everything(world) {
  const posts = [...world.messages.values()]
    .filter(({ raw }) => raw.author === BOT && !(raw.flags & FLAG.ephemeral))
    .map(toPost);
  const files = posts.flatMap(({ raw }) => raw.attachments).map(({ id }) => world.stored.get(id));
  const threads = [...world.channels.values()].filter(({ raw }) => raw.owner_id === BOT.id);
  return [
    ...posts.flatMap(({ text, buttons }) => [text, ...buttons]),
    ...files.map(String),
    ...threads.map(({ raw }) => raw.name),
  ].join("\n");
}

/** A loopback Discord that enforces the platform's limits, and the people who use it. */
export async function startDiscord(options: Options = {}) {
  const world = new World(options);
  const server = createServer({ keepAliveTimeout: 120_000 });
  const socket = startSocket(world, server);
  server.on("request", httpHandler(world, socket));
  await once(server.listen(0, "127.0.0.1"), "listening");
  world.url = `http://127.0.0.1:${server.address().port}`;
  const posts = (thread) =>
    (world.channels.get(thread)?.history ?? [])
      .filter(({ raw, privateTo }) => raw.author === BOT && raw.type === 0 && !privateTo)
      .map(toPost);
  return {
    env: { DISCORD_TOKEN: TOKEN, DISCORD_API_URL: `${world.url}/api` },
    violations: world.violations,
    connected: socket.connected,
    ...speaker(world, socket),
    posts,
    /** The bot's posts in a channel, outside its threads. */
    roots: posts,
    /** Adds the bot to the server anew. It works before the bot starts too. */
    invite() {
      world.joinedAt = new Date().toISOString();
      socket.dispatch("GUILD_DELETE", { id: GUILD });
      socket.dispatch("GUILD_CREATE", guildOf(world));
    },
    commands: () => world.commands,
    ...refusals(world, posts),
    shortcut: (messageId, user = "Ada") => shortcut(world, socket, messageId, user),
    redeliverSubmission: () => redeliverSubmission(world, socket),
    channelOf: (messageId) => world.messages.get(messageId).raw.channel_id,
    nameOf: (thread) => world.channels.get(thread).raw.name,
    privates: (user = "Ada") =>
      [...world.messages.values()]
        .filter(({ privateTo }) => privateTo === world.user(user).id)
        .map(toPost),
    files: () => [...world.uploads],
    press: (post, label, user = "Ada") => press(world, socket, post, label, user),
    /** A click from where the post is, with an action that no button there need have. */
    pressForged: (post, action, user = "Ada") => pressForged(world, socket, post, action, user),
    everything: () => everything(world),
    submit: (form, values, user = "Ada") => submit(world, socket, form, values, user),
    redeliver: (messageId) => socket.announce(world.messages.get(messageId)),
    deletePost(id: string) {
      const message = world.messages.get(id);
      const { history } = world.channels.get(message.raw.channel_id);
      history.splice(history.indexOf(message), 1);
      world.messages.delete(id);
    },
    editPost: (id: string, content: string) => void (world.messages.get(id).raw.content = content),
    dropSocket: () => socket.drop(),
    /** Drops the socket so that the bot must log in anew, and nothing is replayed. */
    endSession: () => socket.endSession(),
    historyReads: world.historyReads,
    failNextPost(kind: "rate-limit" | "drop-after-accept" | "error", retryAfterSeconds = 1) {
      world.failures.push({ kind, retryAfterSeconds });
    },
    /** The faults that no post has met yet. */
    waitingFaults: () => world.failures.map(({ kind }) => kind),
    /** As weeks of silence would: nonces are forgotten and attachment addresses expire too. */
    archive(thread, { locked = false } = {}) {
      const { raw } = world.channels.get(thread);
      for (const [nonce, message] of world.nonces) {
        if (message.raw.channel_id === thread) world.nonces.delete(nonce);
      }
      world.signature++;
      if (!raw.thread_metadata) return;
      Object.assign(raw.thread_metadata, { archived: true, locked });
      socket.dispatch("THREAD_UPDATE", raw);
    },
    /** The listener gets each new public post and its thread. Returns a function that removes it. */
    onPost(listener) {
      world.listeners.add(listener);
      return () => world.listeners.delete(listener);
    },
    async close() {
      socket.close();
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
