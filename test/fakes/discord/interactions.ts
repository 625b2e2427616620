import { setTimeout as sleep } from "node:timers/promises";
import { buttonsOf } from "./markup.ts";
import { DEADLINE_MS } from "./routes.ts";
import { BOT } from "./world.ts";

/** A silent acknowledgement means "done" when it is prompt, and may be a deferral after this. */
const MAYBE_DEFERRED_MS = 650;

const orNull = (promise, ms) => Promise.race([promise, sleep(ms, null, { ref: false })]);

async function interact(world, socket, gesture) {
  const {
    type,
    data,
    message,
    userName,
    channel = world.channels.get(message.channel_id),
  } = gesture;
  const user = world.user(userName);
  const { id = world.nextId() } = gesture;
  const token = `token-${world.nextId()}`;
  if (type === 5) world.lastSubmission = { ...gesture, id };
  const { guild_id } = channel.raw;
  const [acked, answered] = [Promise.withResolvers(), Promise.withResolvers()];
  world.interactions.set(token, {
    id,
    type,
    channel,
    message,
    user,
    acked,
    answered,
    sentAt: performance.now(),
  });
  socket.dispatch("INTERACTION_CREATE", {
    id,
    type,
    token,
    data,
    message: message && {
      ...message,
      components: world.options.pseudo?.asSent(message.components) ?? message.components,
    },
    application_id: BOT.id,
    channel: channel.raw,
    channel_id: channel.raw.id,
    ...(guild_id
      ? { guild_id, member: { user, roles: world.rolesOf(user.id), permissions: "0" } }
      : { user }),
    locale: world.localeOf(user.id),
    ...(guild_id && { guild_locale: world.localeOf(guild_id) }),
    app_permissions: "0",
    entitlements: [],
    authorizing_integration_owners: {},
  });
  const ack = await orNull(acked.promise, DEADLINE_MS);
  if (!ack) {
    world.violations.push(`No response to ${data.custom_id ?? data.name} within 3 seconds`);
    throw new Error("This interaction failed");
  }
  if (ack.type === 9) return { ackMs: ack.ackMs, form: { ...toForm(ack.data, message), channel } };
  if (ack.type === 6 && ack.ackMs < MAYBE_DEFERRED_MS) return { ackMs: ack.ackMs };
  const waitMs = ack.type === 6 ? (world.options.lateAnswerMs ?? 3000) : 30_000;
  return { ackMs: ack.ackMs, ...(await orNull(answered.promise, waitMs)) };
}

const USER_SELECT = 5;

const presetOf = (input) =>
  input.value ??
  input.options?.find((option) => option.default)?.value ??
  input.default_values?.[0].id;

function toForm(modal, message) {
  const fields = modal.components.map(({ label, component: input }) => ({
    name: input.custom_id,
    label,
    value: presetOf(input),
    ...(input.options && {
      options: input.options.map((option) => ({ value: option.value, label: option.label })),
    }),
  }));
  return { title: modal.title, fields, raw: modal, message };
}

/** What Discord's own app would not let a person submit. */
function problemWith({ label, component: input }, value) {
  if (!value) return input.required === false ? null : `${label} is required`;
  if (input.options)
    return input.options.some((option) => option.value === value)
      ? null
      : `${label} has no option ${value}`;
  return value.length > input.max_length ? `${label} is too long` : null;
}

export async function press(world, socket, post, label, userName) {
  const button = buttonsOf(post.raw).find((each) => each.label === label);
  if (!button) throw new Error(`No button "${label}" among: ${post.buttons.join(", ")}`);
  return pressForged(world, socket, post, button.custom_id, userName);
}

export function pressForged(world, socket, post, action, userName) {
  const data = { component_type: 2, custom_id: action };
  return interact(world, socket, { type: 3, data, message: post.raw, userName });
}

function registered(world, type) {
  const found = world.commands.find((each) => each.type === type);
  if (!found) throw new Error("The bot has registered no such command");
  return found;
}

export async function command(world, socket, text, channel, userName) {
  const {
    type,
    name,
    options: [option],
  } = registered(world, 1);
  if (text.length > (option.max_length ?? 6000)) throw new Error(`${option.name} is too long`);
  const data = {
    type,
    name,
    ...(text && { options: [{ type: option.type, name: option.name, value: text }] }),
  };
  return {
    ...(await interact(world, socket, { type: 2, data, channel, userName })),
    channel: channel.raw.id,
  };
}

export function shortcut(world, socket, id, userName) {
  const { type, name } = registered(world, 3);
  const target = { ...world.whole(world.messages.get(id)), thread: world.channels.get(id)?.raw };
  const data = { type, name, target_id: id, resolved: { messages: { [id]: target } } };
  const channel = world.channels.get(target.channel_id);
  return interact(world, socket, { type: 2, data, channel, userName });
}

/** Under a new token, so that the bot's second response breaks no rule. */
export const redeliverSubmission = (world, socket) => interact(world, socket, world.lastSubmission);

export async function submit(world, socket, { raw, message, channel }, values, userName) {
  // A person is picked by name, and the bot itself as "@council".
  const idOf = (name) => name && (name === "@council" ? BOT : world.user(name)).id;
  const valueOf = (input) => {
    const typed = values[input.custom_id];
    return (input.type === USER_SELECT ? idOf(typed) : typed) ?? presetOf(input) ?? "";
  };
  const error = raw.components.map((row) => problemWith(row, valueOf(row.component))).find(Boolean);
  if (error) return { error, ackMs: 0 };
  const components = raw.components.map(({ component: input }) => {
    const entered =
      input.options || input.type === USER_SELECT
        ? { values: [valueOf(input)].filter(Boolean) }
        : { value: valueOf(input) };
    return { type: 18, component: { type: input.type, custom_id: input.custom_id, ...entered } };
  });
  const picked = [BOT, ...world.users.values()].filter(({ id }) =>
    components.some(
      ({ component }) => component.type === USER_SELECT && component.values.includes(id),
    ),
  );
  const resolved = { users: Object.fromEntries(picked.map((user) => [user.id, user])) };
  const data = { custom_id: raw.custom_id, components, ...(picked.length > 0 && { resolved }) };
  const result = await interact(world, socket, { type: 5, data, message, channel, userName });
  // Discord has no field errors, so the adapter leads its reply with a warning.
  const warning = /^⚠️ (.*)/.exec(result.shown?.text ?? "");
  return warning ? { ...result, error: warning[1] } : result;
}
