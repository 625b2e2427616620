import { BOT, channelId, store, TEAM, teamOf, userId, type Workspace } from "./workspace.ts";

const CHANNEL_TYPES = { C: "channel", G: "group", D: "im" };
const SUBSCRIPTIONS = { channel: "message.channels", group: "message.groups", im: "message.im" };

interface Said {
  text: string;
  user?: string;
  /** "dm" is a direct message, and a name that starts with "private" is a private channel. */
  channel?: string;
  thread?: string;
  /** `raw` is laid over the file as Slack describes it, such as an e-mail's `from`. */
  files?: { name: string; mimeType: string; content: string | Uint8Array; raw?: object }[];
  bot?: boolean;
  /** A person's post, sent by an app with their token. */
  viaApp?: boolean;
  /** Someone's words, or with `id` a message that is in the workspace, such as the bot's card. */
  forward?: { id?: string; user?: string; text?: string; files?: Said["files"] };
  /** As monitoring apps post it: in an attachment. */
  alert?: { title: string; text?: string; fields?: Record<string, string> };
  /** Laid over the message as Slack sends it, such as `blocks`. */
  raw?: object;
}

/** Stores a message, as typed into Slack's composer. */
export function write(workspace: Workspace, said: Said) {
  const { user: name = "Ada", channel = "general", thread, files = [], bot } = said;
  const user = userId(workspace, name);
  if (bot) workspace.bots.add(user);
  const attachments = [
    ...(said.forward ? [forwardOf(workspace, said.forward)] : []),
    ...(said.alert ? [alertOf(said.alert)] : []),
  ];
  return store(workspace, {
    channel: thread ? workspace.messages.get(thread).channel : channelId(workspace, channel, user),
    thread_ts: thread,
    user,
    ...(files.length === 0 && { team: teamOf(workspace, user) }),
    text: toMarkup(workspace, said.text),
    ...(bot && { bot_id: `B${user}`, bot_profile: { name } }),
    ...(files.length > 0 && {
      subtype: "file_share",
      files: files.map((file) => attach(workspace, file)),
    }),
    ...(said.viaApp && { bot_id: "B0RELAY", app_id: "A0RELAY", bot_profile: { name: "Relay" } }),
    ...(attachments.length > 0 && { attachments }),
    ...said.raw,
  });
}

function forwardOf(
  workspace: Workspace,
  { id, user = "Grace", text = "", files = [] }: Said["forward"],
) {
  const original = workspace.messages.get(id) ?? {
    user: userId(workspace, user),
    text: toMarkup(workspace, text),
    files: files.map((file) => attach(workspace, file)),
  };
  return {
    is_share: true,
    is_msg_unfurl: true,
    ts: original.ts ?? "1700000000.000100",
    author_id: original.user,
    author_name: workspace.users.get(original.user) ?? "council",
    text: original.text,
    fallback: original.text,
    files: original.files,
    ...(original.blocks && { message_blocks: [{ message: { blocks: original.blocks } }] }),
  };
}

function alertOf({ title, text = "", fields = {} }: Said["alert"]) {
  const entries = Object.entries(fields).map(([name, value]) => ({ title: name, value }));
  return { title, text, fallback: title, fields: entries };
}

/** The callbacks that a message causes, given the manifest's subscriptions. */
export function callbacksFor(workspace: Workspace, message) {
  if (workspace.uninvited.has(message.channel)) return [];
  const subscribed = new Set(workspace.manifest.settings.event_subscriptions.bot_events);
  const channel_type = CHANNEL_TYPES[message.channel[0]];
  // A mention can come without its files, which only a message event is sure to list.
  const hasMessageEvent = subscribed.has(SUBSCRIPTIONS[channel_type]);
  const mention = { ...message, subtype: undefined, ...(hasMessageEvent && { files: undefined }) };
  const mentionsBot = channel_type !== "im" && message.text?.includes(`<@${BOT.user}>`);
  const events = [
    ...(mentionsBot && subscribed.has("app_mention") ? [{ ...mention, type: "app_mention" }] : []),
    ...(hasMessageEvent ? [{ ...message, channel_type }] : []),
  ];
  return events.map((event) => callbackOf(workspace, event));
}

export function callbackOf(workspace: Workspace, event) {
  return {
    type: "event_callback",
    team_id: TEAM,
    is_ext_shared_channel: workspace.homes.size > 0,
    event_id: `Ev${workspace.next()}`,
    event: { ...event, event_ts: event.ts ?? workspace.nextTs() },
  };
}

export function revisionOf(workspace: Workspace, message) {
  const { channel } = message;
  return { type: "message", subtype: "message_changed", channel, ts: workspace.nextTs(), message };
}

export function toMarkup(workspace: Workspace, text: string): string {
  return text
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replace(/https?:\/\/\S+/g, "<$&>")
    .replace(/(?<!\w)@(here|channel|everyone)\b/g, "<!$1>")
    .replace(/(?<!\w)@council\b/gi, `<@${BOT.user}>`)
    .replace(/(?<![\w<;])@(\p{Lu}\p{L}*)/gu, (_, name) => `<@${userId(workspace, name)}>`);
}

function attach(workspace: Workspace, { name, mimeType, content, raw = {} }) {
  const id = `F${workspace.next()}`;
  const bytes = Buffer.from(content);
  const url_private = `${workspace.url}/files/${id}`;
  const info = { id, name, mimetype: mimeType, size: bytes.length, url_private, ...raw };
  workspace.files.set(id, { info, content: bytes });
  return info;
}
