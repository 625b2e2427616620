import { checkCommands, checkMessage, checkModal, within } from "./checks.ts";
import { markdownOf, toPost } from "./markup.ts";
import { ApiError, BOT, FLAG, GUILD, invalid, ROLES, TYPE } from "./world.ts";

export const POST_MESSAGE = "POST /channels/{channel_id}/messages";
export const DEADLINE_MS = 3000;

function channelIn(world, id) {
  const channel = world.channels.get(id);
  if (!channel) throw new ApiError(404, 10003, "Unknown Channel");
  world.need(channel, "view");
  return channel;
}

function messageIn(world, channel, id) {
  const message = world.messages.get(id);
  if (message?.raw.channel_id !== channel.raw.id || message.raw.flags & FLAG.ephemeral) {
    throw new ApiError(404, 10008, "Unknown Message");
  }
  return message;
}

function contentOf(world, { content = "", components = [], flags = 0 }, sent) {
  const { pseudo } = world.options;
  const files = sent.map((it) => ({ ...it, content: pseudo?.readFile(it.content) ?? it.content }));
  world.uploads.push(...files.map(({ name, content: bytes }) => ({ name, content: bytes })));
  return {
    content: world.asRead(content),
    components: world.asRead(components),
    flags,
    attachments: files.map((file) => world.store(file)),
  };
}

function reopen({ world, socket }, channel) {
  const state = channel.raw.thread_metadata;
  if (state?.locked) throw new ApiError(403, 160005, "Thread is locked");
  world.need(channel, state ? "sendInThreads" : "send");
  if (!state?.archived) return;
  state.archived = false;
  socket.dispatch("THREAD_UPDATE", channel.raw);
}

function createMessage(request, channelId) {
  const { world, socket, body, files } = request;
  const channel = channelIn(world, channelId);
  if (channel.raw.type === TYPE.forum)
    throw new ApiError(400, 40058, "Cannot send messages in a forum channel", true);
  if (channel.raw.type === TYPE.dm && world.options.closedDirectMessages)
    throw new ApiError(403, 50007, "Cannot send messages to this user");
  checkMessage(world, body, files);
  if (files.length > 0) world.need(channel, "attach");
  if (body.message_reference) world.need(channel, "history");
  reopen(request, channel);
  const earlier = body.enforce_nonce && world.nonces.get(body.nonce);
  if (earlier && Date.now() - earlier.postedAt < 120_000) return world.wire(earlier);
  const privateTo = world.messages.get(body.message_reference?.message_id)?.raw.author.id;
  const message = world.addMessage(channel, BOT, contentOf(world, body, files), privateTo);
  message.pinged = [...world.users.values()]
    .filter(
      ({ id }) =>
        body.allowed_mentions?.users?.includes(id) && markdownOf(body).includes(`<@${id}>`),
    )
    .map((user) => user.global_name);
  if (body.nonce) world.nonces.set(body.nonce, message);
  socket.announce(message);
  if (!privateTo)
    for (const listener of world.listeners)
      listener({ ...toPost(message), thread: channelId }, channelId);
  return { ...world.wire(message), nonce: body.nonce };
}

function editMessage({ world, body, files }, channelId, id) {
  const channel = channelIn(world, channelId);
  const message = messageIn(world, channel, id);
  if (message.raw.author !== BOT)
    throw new ApiError(403, 50005, "Cannot edit a message authored by another user", true);
  if (channel.raw.thread_metadata?.archived) throw new ApiError(400, 50083, "Thread is archived");
  const flags = (body.flags ?? 0) | (message.raw.flags & FLAG.v2);
  checkMessage(world, body, files, flags);
  message.raw = { ...message.raw, ...contentOf(world, { ...body, flags }, files) };
  message.edits++;
  return world.wire(message);
}

function deleteMessage({ world }, channelId, id) {
  const channel = channelIn(world, channelId);
  const message = messageIn(world, channel, id);
  if (message.raw.author !== BOT) throw new ApiError(403, 50013, "Missing Permissions", true);
  if (channel.raw.thread_metadata?.archived) throw new ApiError(400, 50083, "Thread is archived");
  world.messages.delete(id);
  channel.history.splice(channel.history.indexOf(message), 1);
}

/** Without Manage Threads, a bot may reopen any thread and rename its own. */
function editThread(request, id) {
  const channel = channelIn(request.world, id);
  const { name, archived, ...rest } = request.body;
  const mayRename = name === undefined || channel.raw.owner_id === BOT.id;
  if (!mayRename || archived || Object.keys(rest).length > 0)
    throw new ApiError(403, 50013, "Missing Permissions", true);
  if (archived === undefined && channel.raw.thread_metadata.archived)
    throw new ApiError(400, 50083, "Thread is archived");
  if (name !== undefined) within("thread name", name, 1, 100);
  reopen(request, channel);
  channel.raw.name = request.world.asRead(name ?? channel.raw.name);
  return channel.raw;
}

function listMessages({ world, query }, channelId) {
  world.historyReads.push(channelId);
  const channel = channelIn(world, channelId);
  if (channel.raw.type === TYPE.forum)
    throw new ApiError(400, 50024, "Cannot execute action on this channel type");
  const limit = Number(query.get("limit") ?? 50);
  if (!(limit >= 1 && limit <= 100)) throw invalid("limit is not 1 to 100");
  if (!world.can(channel, "history")) return [];
  const [after, before] = [query.get("after"), query.get("before")];
  const page = after
    ? channel.history.filter(({ raw }) => BigInt(raw.id) > BigInt(after)).slice(0, limit)
    : channel.history.filter(({ raw }) => !before || BigInt(raw.id) < BigInt(before)).slice(-limit);
  return page.map((message) => world.wire(message)).toReversed();
}

function createThread({ world, socket, body }, channelId, id) {
  const channel = channelIn(world, channelId);
  if (channel.raw.type !== TYPE.text)
    throw new ApiError(400, 50024, "Cannot execute action on this channel type", true);
  world.need(channel, "createThreads");
  messageIn(world, channel, id);
  within("thread name", body.name, 1, 100);
  if (world.channels.has(id))
    throw new ApiError(400, 160004, "A thread has already been created for this message");
  const thread = world.addThread(channel, id, world.asRead(body.name), { owner_id: BOT.id });
  socket.dispatch("THREAD_CREATE", thread.raw);
  return thread.raw;
}

function showPrivately({ world, files }, interaction, body) {
  checkMessage(world, body, files);
  if (!(body.flags & FLAG.ephemeral)) world.violations.push("An answer to one person was public");
  const message = world.addMessage(
    interaction.channel,
    BOT,
    contentOf(world, body, files),
    interaction.user.id,
  );
  interaction.answered.resolve({
    shown: toPost(message),
    ...(files[0] && { file: world.uploads.at(-1) }),
  });
  return world.wire(message);
}

function callback(request, id, token) {
  const { type, data } = request.body;
  const interaction = request.world.interactions.get(token);
  if (interaction?.id !== id) throw new ApiError(404, 10062, "Unknown interaction", true);
  if (interaction.ack)
    throw new ApiError(400, 40060, "Interaction has already been acknowledged", true);
  const ackMs = performance.now() - interaction.sentAt;
  if (ackMs > DEADLINE_MS) throw new ApiError(404, 10062, "Unknown interaction");
  if (type === 9 && interaction.type === 5) throw invalid("a modal cannot answer a modal");
  if (type === 6 && !interaction.message) throw invalid("there is no message to update");
  if (type === 9) checkModal(data);
  if (type === 4) showPrivately(request, interaction, data);
  interaction.ack = { type, data: type === 9 ? request.world.asRead(data) : data, ackMs };
  interaction.acked.resolve(interaction.ack);
}

function acknowledged(world, applicationId, token) {
  const interaction = world.interactions.get(token);
  if (applicationId !== BOT.id || !interaction?.ack)
    throw new ApiError(404, 10015, "Unknown Webhook", true);
  return interaction;
}

/** By their names in Discord's OpenAPI spec. Each takes the request, then the path's parameters. */
export const routes = {
  "GET /gateway/bot": ({ world }) => ({
    url: world.url.replace("http", "ws"),
    shards: 1,
    session_start_limit: { total: 1000, remaining: 1000, reset_after: 1, max_concurrency: 1 },
  }),
  "GET /users/@me": () => BOT,
  "GET /users/{user_id}": ({ world }, id) => {
    const user = [...world.users.values()].find((each) => each.id === id);
    if (!user) throw new ApiError(404, 10013, "Unknown User");
    return user;
  },
  "GET /applications/@me": ({ world }) => ({
    id: BOT.id,
    name: "Council",
    bot: BOT,
    flags: world.options.messageContent === false ? 0 : 1 << 19,
  }),
  "PUT /applications/{application_id}/commands": ({ world, body }, id) => {
    if (id !== BOT.id) throw new ApiError(403, 50001, "Missing Access", true);
    checkCommands(body);
    world.commands = body;
    return body;
  },
  "GET /channels/{channel_id}": ({ world }, id) => channelIn(world, id).raw,
  "PATCH /channels/{channel_id}": editThread,
  "POST /users/@me/channels": ({ world, body }) =>
    world.directWith([...world.users.values()].find(({ id }) => id === body.recipient_id)).raw,
  "PUT /channels/{channel_id}/messages/{message_id}/reactions/{emoji_name}/@me": (
    { world },
    channelId,
    id,
    emoji,
  ) => {
    const channel = channelIn(world, channelId);
    world.need(channel, "history");
    world.need(channel, "react");
    (messageIn(world, channel, id).reactions ??= []).push(emoji);
  },
  "GET /guilds/{guild_id}/members/{user_id}": ({ world }, guildId, id) => {
    const user = [...world.users.values()].find((each) => each.id === id);
    if (guildId !== GUILD || !user) throw new ApiError(404, 10007, "Unknown Member");
    return { user, roles: world.rolesOf(id), flags: world.guests.has(id) ? 1 << 4 : 0 };
  },
  "GET /guilds/{guild_id}/roles": (_request, guildId) => {
    if (guildId !== GUILD) throw new ApiError(404, 10004, "Unknown Guild");
    return ROLES;
  },
  "DELETE /channels/{channel_id}/messages/{message_id}": deleteMessage,
  "GET /channels/{channel_id}/messages": listMessages,
  [POST_MESSAGE]: createMessage,
  "GET /channels/{channel_id}/messages/{message_id}": ({ world }, channelId, id) => {
    const channel = channelIn(world, channelId);
    world.need(channel, "history");
    return world.wire(messageIn(world, channel, id));
  },
  "PATCH /channels/{channel_id}/messages/{message_id}": editMessage,
  "POST /channels/{channel_id}/messages/{message_id}/threads": createThread,
  "POST /interactions/{interaction_id}/{interaction_token}/callback": callback,
  "POST /webhooks/{webhook_id}/{webhook_token}": (request, id, token) => {
    const interaction = acknowledged(request.world, id, token);
    // Discord documents this limit for apps that a user installed, and no number for the others.
    interaction.followUps = (interaction.followUps ?? 0) + 1;
    if (interaction.followUps > 5)
      throw new ApiError(
        400,
        40094,
        "This interaction has hit the maximum number of follow up messages",
        true,
      );
    return showPrivately(request, interaction, request.body);
  },
  "DELETE /webhooks/{webhook_id}/{webhook_token}/messages/@original": ({ world }, id, token) => {
    const interaction = acknowledged(world, id, token);
    if (interaction.ack.type !== 5) throw invalid("there is no deferred reply to delete");
    interaction.answered.resolve({});
  },
  "PATCH /webhooks/{webhook_id}/{webhook_token}/messages/@original": (request, id, token) => {
    const interaction = acknowledged(request.world, id, token);
    if (interaction.ack.type !== 5) throw invalid("there is no deferred reply to fill in");
    const flags = request.body.flags | (interaction.ack.data?.flags & FLAG.ephemeral);
    return showPrivately(request, interaction, { ...request.body, flags });
  },
};
