import { inviteLink } from "../../../adapters/discord/checkup.ts";
import type { PseudoReader } from "../pseudo-locale.ts";

export const BOT = { id: "900000000000000001", username: "council", global_name: null, bot: true };
export const GUILD = "900000000000000002";
export const BOT_ROLE = "900000000000000003";
export const TEAM_ROLE = "900000000000000004";
export const TOKEN = "fake.discord.token";

export const TYPE = { text: 0, dm: 1, thread: 11, privateThread: 12, forum: 15 };
export const FLAG = { ephemeral: 64, hasSnapshot: 16384, v2: 32768 };
const PERMISSION = {
  react: 6n,
  view: 10n,
  send: 11n,
  attach: 15n,
  history: 16n,
  createThreads: 35n,
  sendInThreads: 38n,
};
const GRANTED = BigInt(new URL(inviteLink(BOT.id)).searchParams.get("permissions"));

export interface Options {
  /** Five writes per channel and route in five seconds, and 50 requests a second. Off by default. */
  rateLimits?: boolean;
  /** Checks requests against Discord's OpenAPI spec. On when COUNCIL_TEST_DATA is set. */
  spec?: boolean;
  /** False plays a bot whose Message Content intent is off in the portal. */
  messageContent?: boolean;
  /** The same, under the name that the fake Slack uses. */
  mentionOnly?: boolean;
  /** Permissions that a server's admin took away. */
  deny?: (keyof typeof PERMISSION)[];
  /** People take no direct messages from the server's members. */
  closedDirectMessages?: boolean;
  /** How long `press` and `submit` wait for an answer that may follow a deferral. */
  lateAnswerMs?: number;
  /** Of the server and every person, unless `setLocale` gave a person their own. */
  locale?: string;
  pseudo?: PseudoReader;
}

/** An error response. One that `blames` the bot is also recorded as a violation. */
export class ApiError extends Error {
  constructor(status, code, message, blames = false) {
    super(message);
    Object.assign(this, { status, code, blames });
  }
}

export const invalid = (problem) => new ApiError(400, 50035, `Invalid Form Body: ${problem}`, true);

const SNAPSHOT_FIELDS =
  "type content embeds attachments timestamp flags mentions mention_roles sticker_items components".split(
    " ",
  );

/** Changes a message, and its snapshots if it is a forward. */
const mapBodies = (raw, change) => ({
  ...change(raw),
  message_snapshots: raw.message_snapshots?.map(({ message }) => ({ message: change(message) })),
});

export const bitsOf = (names) =>
  String(names.reduce((all, name) => all | (1n << PERMISSION[name]), 0n));

const role = (id, name, more) => ({ id, name, permissions: "0", position: 0, ...more });
export const ROLES = [
  role(GUILD, "@everyone", { permissions: bitsOf(["view", "send", "history"]) }),
  role(TEAM_ROLE, "team"),
  role(BOT_ROLE, "council", { managed: true, tags: { bot_id: BOT.id } }),
];

const isClosed = (channel) => channel.raw.name?.startsWith("uninvited");

/** One server, and everything that has happened in it. */
export class World {
  violations: string[] = [];
  channels = new Map();
  /** By id: `{ raw, postedAt, edits }`, and `privateTo` when it was meant for one person. */
  messages = new Map();
  users = new Map();
  /** Role ids, by user id. */
  roles = new Map();
  guests = new Set();
  locales = new Map();
  interactions = new Map();
  nonces = new Map();
  stored = new Map();
  uploads = [];
  commands = [];
  lastSubmission;
  failures = [];
  /** The channel of each request for a page of messages. */
  historyReads = [];
  listeners = new Set();
  /** Attachment addresses signed before this was last raised have expired. */
  signature = 0;
  url = "";
  joinedAt = "2020-01-01T00:00:00.000Z";
  #lastId = 0n;

  constructor(options: Options) {
    this.options = options.mentionOnly ? { ...options, messageContent: false } : options;
  }

  nextId() {
    const now = BigInt(Date.now() - 1_420_070_400_000) << 22n;
    this.#lastId = now > this.#lastId ? now : this.#lastId + 1n;
    return String(this.#lastId);
  }

  user(name, bot = false) {
    const key = `${bot ? "bot:" : ""}${name}`;
    if (!this.users.has(key)) {
      const id = this.users.get(bot ? name : `bot:${name}`)?.id ?? this.nextId();
      const user = { id, username: name.toLowerCase(), global_name: name };
      this.users.set(key, bot ? { ...user, bot } : user);
    }
    return this.users.get(key);
  }

  addChannel(fields) {
    const raw = {
      id: this.nextId(),
      ...(fields.type !== TYPE.dm && { guild_id: GUILD }),
      ...fields,
    };
    const channel = { raw, history: [] };
    this.channels.set(raw.id, channel);
    return channel;
  }

  directWith(user) {
    const open = [...this.channels.values()].find(({ raw }) => raw.recipients?.includes(user));
    return open ?? this.addChannel({ type: TYPE.dm, recipients: [user] });
  }

  /** What the bot sent, in English if it speaks the pseudo-locale. Check its limits first. */
  asRead(sent) {
    return this.options.pseudo?.read(sent) ?? sent;
  }

  localeOf(id) {
    return this.locales.get(id) ?? this.options.locale ?? "en-US";
  }

  rolesOf(userId) {
    return this.roles.get(userId) ?? [];
  }

  addThread(parent, id, name, { type = TYPE.thread, owner_id = "1", applied_tags = [] } = {}) {
    const thread_metadata = { archived: false, locked: false, auto_archive_duration: 1440 };
    const thread = this.addChannel({
      id,
      type,
      owner_id,
      parent_id: parent.raw.id,
      name,
      thread_metadata,
      applied_tags,
    });
    if (parent.raw.type === TYPE.text && type === TYPE.thread) {
      const message_reference = { channel_id: parent.raw.id, message_id: id };
      this.addMessage(thread, this.messages.get(id).raw.author, { type: 21, message_reference });
    }
    return thread;
  }

  addMessage(channel, author, fields, privateTo?) {
    const raw = {
      id: this.nextId(),
      channel_id: channel.raw.id,
      author,
      type: 0,
      content: "",
      flags: 0,
      edited_timestamp: null,
      ...(channel.raw.thread_metadata && { position: channel.history.length }),
      timestamp: new Date().toISOString(),
      mentions: [],
      mention_roles: [],
      attachments: [],
      embeds: [],
      components: [],
      ...fields,
    };
    const message = { raw, postedAt: Date.now(), edits: 0, privateTo };
    this.messages.set(raw.id, message);
    if (!(raw.flags & FLAG.ephemeral)) channel.history.push(message);
    return message;
  }

  /** The `size` that Discord states for an image can be less than what it serves. */
  store({ name, mimeType, content, size = Buffer.byteLength(content) }) {
    const id = this.nextId();
    this.stored.set(id, Buffer.from(content));
    return { id, filename: name, content_type: mimeType, size };
  }

  /** A message as the API shows it now. */
  wire(message) {
    const shown = this.whole(message);
    return this.options.messageContent === false ? this.withoutIntent(shown) : shown;
  }

  /** As the message command carries it, whatever the bot's intents. */
  whole({ raw }) {
    const signed = (file) => ({ ...file, url: `${this.url}/cdn/${file.id}?hm=${this.signature}` });
    return mapBodies(raw, (body) => ({ ...body, attachments: body.attachments.map(signed) }));
  }

  /** The fields of a forward. Its snapshot has neither the original's author nor its poll. */
  forwardOf(id) {
    const { raw } = this.messages.get(id);
    const original = raw.message_snapshots?.[0].message ?? raw;
    const message = Object.fromEntries(SNAPSHOT_FIELDS.map((name) => [name, original[name]]));
    return {
      flags: FLAG.hasSnapshot,
      message_reference: { type: 1, message_id: id, channel_id: raw.channel_id },
      message_snapshots: [{ message }],
    };
  }

  withoutIntent(raw) {
    const isDirect = this.channels.get(raw.channel_id).raw.type === TYPE.dm;
    if (isDirect || raw.author === BOT || raw.mentions.includes(BOT)) return raw;
    const blank = { content: "", attachments: [], embeds: [], components: [], poll: undefined };
    return mapBodies(raw, (body) => ({ ...body, ...blank }));
  }

  can(channel, permission) {
    if (channel.raw.type === TYPE.dm) return true;
    if (isClosed(channel)) return false;
    return (
      ((GRANTED >> PERMISSION[permission]) & 1n) === 1n && !this.options.deny?.includes(permission)
    );
  }

  need(channel, permission) {
    if (this.can(channel, permission)) return;
    const ourFault = !isClosed(channel) && !this.options.deny?.includes(permission);
    throw new ApiError(403, permission === "view" ? 50001 : 50013, "Missing Permissions", ourFault);
  }
}
