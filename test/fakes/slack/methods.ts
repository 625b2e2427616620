import { homeSchema, inputsOf, messageSchema, modalSchema, pingsOf, postSchema } from "./blocks.ts";
import {
  append,
  asRead,
  BOT,
  channelId,
  ENTERPRISE,
  store,
  TEAM,
  toPost,
  type Workspace,
} from "./workspace.ts";

/** Becomes `{ok: false, error}`. */
export class Refused extends Error {}

export function violate(workspace: Workspace, code: string, detail: string): never {
  workspace.violations.push(`${code}: ${detail}`);
  throw new Refused(code);
}

function check(workspace: Workspace, schema, value) {
  const { error } = schema.safeParse(value);
  if (!error) return;
  const issues = error.issues.map((issue) => `${issue.path.join(".")} ${issue.message}`);
  violate(workspace, "invalid_blocks", issues.join("; "));
}

function found(value, code: string) {
  if (!value) throw new Refused(code);
  return value;
}

function content(workspace: Workspace, schema, { channel, thread_ts, text, blocks, ...rest }) {
  found(workspace.channels.has(channel), "channel_not_found");
  found(!workspace.uninvited.has(channel), "not_in_channel");
  check(workspace, schema, { text, blocks, ...rest });
  if (thread_ts && workspace.messages.get(thread_ts)?.channel !== channel) {
    violate(workspace, "thread_not_found", thread_ts);
  }
  return { channel, thread_ts, ...asRead(workspace, { text, blocks }) };
}

function page(workspace: Workspace, messages, { oldest, latest, inclusive, cursor, limit }) {
  const inRange = messages.filter(
    ({ ts }) =>
      (inclusive === "true" && (ts === oldest || ts === latest)) ||
      ((!oldest || ts > oldest) && (!latest || ts < latest)),
  );
  const start = Number(cursor ?? 0);
  const end = start + Math.min(Number(limit ?? 100), workspace.options.pageSize ?? 100);
  const has_more = end < inRange.length;
  const response_metadata = { next_cursor: has_more ? String(end) : "" };
  return { messages: inRange.slice(start, end), has_more, response_metadata };
}

function spendTrigger(workspace: Workspace, id: string) {
  const trigger = workspace.triggers.get(id) ?? violate(workspace, "invalid_trigger_id", id);
  if (trigger.used) violate(workspace, "exchanged_trigger_id", id);
  found(Date.now() < trigger.expiresAt, "expired_trigger_id");
  trigger.used = true;
  return trigger;
}

export function showModal(
  workspace: Workspace,
  view,
  { user, depth, id = `V${workspace.next()}` },
  trigger,
) {
  check(workspace, modalSchema, view);
  if (depth > 3) violate(workspace, "push_limit_reached", view.title.text);
  const modal = {
    callback_id: "",
    ...asRead(workspace, view),
    id,
    team_id: TEAM,
    user,
    depth,
    postedAt: Date.now(),
  };
  workspace.modals.set(id, modal);
  if (inputsOf(modal).length === 0) append(workspace.privates, user, modal);
  workspace.bus.emit("modal", modal, trigger);
  return { view: modal };
}

/** A post to a `response_url`, which takes five in half an hour. Returns the HTTP status. */
export function respond(workspace: Workspace, trigger: string, body): number {
  const target = workspace.responseUrls.get(trigger);
  if (!target || (target.uses += 1) > 5 || Date.now() > target.expiresAt) return 404;
  check(workspace, messageSchema, body);
  if (body.response_type !== "ephemeral")
    workspace.violations.push("An answer to one person was public");
  const message = {
    ...asRead(workspace, body),
    channel: target.channel,
    ts: workspace.nextTs(),
    postedAt: Date.now(),
  };
  append(workspace.privates, target.user, message);
  workspace.bus.emit("private", message, target.user);
  return 200;
}

/** Slack gives a locale only when it is asked to. */
function localeOf({ locales, options }: Workspace, id: string, isAsked?: string) {
  return isAsked === "true" ? (locales.get(id) ?? options.locale ?? "en-US") : undefined;
}

/** `scope` null means that it depends on the channel. `perMinute` is Slack's tier. */
const method = (scope: string | null, perMinute: number, run) => ({ scope, perMinute, run });

export const methods = {
  "auth.test": method("", Infinity, ({ options }) => ({
    ...(options.grid && { enterprise_id: ENTERPRISE }),
    url: "https://example.slack.com/",
    team_id: TEAM,
    user_id: BOT.user,
    bot_id: BOT.bot_id,
  })),
  "apps.connections.open": method("", Infinity, ({ url }) => ({ url: url.replace("http", "ws") })),
  "users.info": method("users:read", 100, (workspace, { user, include_locale }) => {
    const name = found(workspace.users.get(user), "user_not_found");
    const ours = { team: TEAM, enterprise: workspace.options.grid ? ENTERPRISE : undefined };
    const { team, enterprise } = workspace.homes.get(user) ?? ours;
    const enterprise_user = enterprise && { enterprise_id: enterprise, teams: [team] };
    const home = { team_id: team, enterprise_user, is_restricted: workspace.guests.has(user) };
    const profile = { display_name: workspace.displayNames.get(user) ?? "" };
    const locale = localeOf(workspace, user, include_locale);
    const account = { id: user, name: name.toLowerCase(), is_bot: workspace.bots.has(user) };
    return { user: { ...account, real_name: name, tz: "Asia/Tokyo", profile, ...home, locale } };
  }),
  "conversations.info": method("channels:read", 50, (workspace, { channel, include_locale }) => ({
    channel: {
      locale: localeOf(workspace, channel, include_locale),
      name: found(workspace.channelNames.get(channel), "channel_not_found"),
      is_ext_shared: workspace.homes.values().some((it) => it.enterprise !== ENTERPRISE),
      is_pending_ext_shared: false,
      is_channel: !channel.startsWith("D"),
      is_private: !channel.startsWith("C") || workspace.madePrivate.has(channel),
    },
  })),
  "usergroups.list": method("usergroups:read", 20, ({ groups }) => ({
    usergroups: [...groups.keys()].map((id) => ({ id, handle: id.slice(2).toLowerCase() })),
  })),
  "usergroups.users.list": method("usergroups:read", 20, (workspace, { usergroup }) => ({
    users: found(workspace.groups.get(usergroup), "no_such_subteam"),
  })),
  "files.delete": method("files:write", 50, (workspace, { file }) => {
    const { listed } = found(workspace.files.get(file), "file_deleted");
    if (!listed) violate(workspace, "cant_delete_file", file);
    workspace.files.delete(file);
    workspace.shared.splice(workspace.shared.indexOf(listed), 1);
    return {};
  }),
  "chat.postMessage": method("chat:write", 300, (workspace, args) => {
    const channel = workspace.users.has(args.channel)
      ? channelId(workspace, "dm", args.channel)
      : args.channel;
    const message = store(workspace, {
      ...content(workspace, postSchema, { ...args, channel }),
      ...BOT,
    });
    message.pinged = pingsOf(message).map((id) => workspace.users.get(id) ?? id);
    workspace.bus.emit("post", toPost(message));
    return { ts: message.ts, channel: message.channel };
  }),
  "chat.update": method("chat:write", 50, (workspace, args) => {
    const { text, blocks } = content(workspace, messageSchema, args);
    const message = found(workspace.messages.get(args.ts), "message_not_found");
    if (message.user !== BOT.user) violate(workspace, "cant_update_message", args.ts);
    Object.assign(message, { text, blocks, edits: (message.edits ?? 0) + 1 });
    workspace.bus.emit("edit", message);
    return { ts: message.ts };
  }),
  "chat.postEphemeral": method("chat:write", 100, (workspace, args) => {
    const ts = workspace.nextTs();
    const message = { ...content(workspace, messageSchema, args), ts, postedAt: Date.now() };
    found(workspace.users.has(args.user), "user_not_in_channel");
    if (args.thread_ts && !workspace.replies.has(args.thread_ts)) {
      workspace.violations.push("An ephemeral message in a thread with no replies is never shown");
    } else {
      append(workspace.privates, args.user, message);
      workspace.bus.emit("private", message, args.user);
    }
    return { message_ts: ts };
  }),
  "conversations.history": method(null, 50, (workspace, args) => {
    const messages = found(workspace.channels.get(args.channel), "channel_not_found");
    return page(workspace, messages.toReversed(), args);
  }),
  "conversations.replies": method(null, 50, (workspace, args) => {
    found(!workspace.uninvited.has(args.channel), "not_in_channel");
    const first = workspace.messages.get(args.ts);
    found(first?.channel === args.channel, "thread_not_found");
    const replies = page(workspace, workspace.replies.get(args.ts) ?? [], args);
    const reply_count = workspace.replies.get(args.ts)?.length;
    return { ...replies, messages: [{ ...first, reply_count }, ...replies.messages] };
  }),
  "users.conversations": method("channels:read", 50, (workspace) => ({
    channels: [...workspace.channels.keys()]
      .filter((id) => id.startsWith("C") && !workspace.uninvited.has(id))
      .map((id) => ({ id })),
  })),
  "views.open": method("", 100, (workspace, { trigger_id, view }) => {
    const { user } = spendTrigger(workspace, trigger_id);
    return showModal(workspace, view, { user, depth: 1 }, trigger_id);
  }),
  "views.push": method("", 100, (workspace, { trigger_id, view }) => {
    const { user, depth } = spendTrigger(workspace, trigger_id);
    if (!depth) violate(workspace, "not_found", "views.push with no modal open");
    return showModal(workspace, view, { user, depth: depth + 1 }, trigger_id);
  }),
  "views.update": method("", 100, (workspace, { view_id, view }) =>
    showModal(workspace, view, found(workspace.modals.get(view_id), "not_found"), view_id),
  ),
  "views.publish": method("", 100, (workspace, { user_id, view }) => {
    found(workspace.manifest.features.app_home.home_tab_enabled, "not_enabled");
    check(workspace, homeSchema, view);
    const home = { ...asRead(workspace, view), id: `V${workspace.next()}`, team_id: TEAM };
    workspace.bus.emit(`home ${user_id}`, home);
    return { view: home };
  }),
  "files.info": method("files:read", 100, (workspace, { file }) => ({
    file: found(workspace.files.get(file), "file_not_found").info,
  })),
  "files.getUploadURLExternal": method("files:write", 100, (workspace, { filename, length }) => {
    const id = `F${workspace.next()}`;
    workspace.files.set(id, { info: { id, name: filename, size: Number(length) } });
    return { file_id: id, upload_url: `${workspace.url}/upload/${id}` };
  }),
  "files.completeUploadExternal": method("files:write", 100, (workspace, args) => {
    const { channel_id: channel, thread_ts } = args;
    found(workspace.channels.has(channel), "channel_not_found");
    for (const { id } of args.files) {
      const { info, content: bytes } = found(workspace.files.get(id), "file_not_found");
      if (bytes?.length !== info.size) violate(workspace, "file_not_found", `${id} is incomplete`);
      store(workspace, { channel, thread_ts, text: "", files: [info], ...BOT });
      const read = workspace.options.pseudo?.readFile(bytes) ?? bytes;
      const file = { name: info.name, content: read, thread: thread_ts ?? null };
      workspace.shared.push((workspace.files.get(id).listed = { ...file, channel }));
      workspace.bus.emit("file", file);
    }
    return { files: args.files };
  }),
};
