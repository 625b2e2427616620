// A chat in memory, for tests of what the bot says and allows. It has no wire and no markup.
import { fitsDiscord } from "../../adapters/discord/render.ts";
import { fitsSlack } from "../../adapters/slack/render.ts";
import { type Chat, type ChatHandler, MessageGone, TEAM_TERMS } from "../../src/chat/contract.ts";
import type { Form, Line, View } from "../../src/view/view.ts";

/** What the bot's own rules ask about a platform. */
const TRAITS = {
  slack: { maxFormFields: 100, privateRepliesArePublic: false, fits: fitsSlack },
  discord: { maxFormFields: 5, privateRepliesArePublic: true, fits: fitsDiscord },
};
const WORKSPACE = "T0TEAM";
const BOT = { id: "U0COUNCIL", name: "council" };

const hex = (name: string) => Buffer.from(name).toString("hex").toUpperCase();
const person = (name: string) => ({ id: `U0${hex(name)}`, name });

/** Shaped like Slack's, which council.yaml accepts. */
function channelId(name: string, user = "Ada"): string {
  if (name === "dm") return `D0${hex(user)}`;
  return `${name.startsWith("private") ? "G" : "C"}0${hex(name)}`;
}

/**
 * `port` is the bot's side. The rest plays the people, with the methods of the Slack and Discord
 * fakes. A post also has the `view` that it was made from.
 */
export function createMemoryChat(platform: keyof typeof TRAITS) {
  const room = createRoom(platform);
  return {
    port: { ...TRAITS[platform], ...writing(room), ...reading(room) } satisfies Chat,
    listen: (handler: ChatHandler) => void (room.handler = handler),
    /** Resolves once the bot has dealt with every message so far. Its councils may still run. */
    settled: () => Promise.all(room.deliveries),
    violations: room.violations,
    workspaceId: WORKSPACE,
    channelId,
    idOf: (user: string) => person(user).id,
    joinGroup: (user: string, group: string) => room.members.add(`${group} ${person(user).id}`),
    ...speech(room),
    ...gestures(room),
    ...observers(room),
  };
}

function createRoom(platform: keyof typeof TRAITS) {
  let sequence = 0;
  return {
    platform,
    handler: null as ChatHandler | null,
    nextId: () => String(1_000_000 + (sequence += 1)),
    /** People's messages and the bot's posts, by id, oldest first. */
    messages: new Map(),
    privates: new Map(),
    files: new Map(),
    attachments: new Map<string, Buffer>(),
    members: new Set<string>(),
    deliveries: [] as Promise<void>[],
    violations: [] as string[],
  };
}

type Room = ReturnType<typeof createRoom>;

const placeIn = ({ platform }: Room, channel: string) => ({
  platform,
  workspace: WORKSPACE,
  channel,
  thread: null,
});

const messagesAt = (room: Room, { channel, thread }) =>
  [...room.messages.values()].filter(
    ({ place }) => place.channel === channel && place.thread === thread,
  );

function lineText({ text, style, number, mention }: Line): string {
  const bullet = style === "bullet" ? "• " : "";
  return `${number === undefined ? bullet : `${number}. `}${mention ? `${mention.name}: ` : ""}${text}`;
}

function showView(view: View) {
  const lines = view.sections.flatMap((section) => [
    ...(section.heading ? [section.heading] : []),
    ...section.lines.map(lineText),
  ]);
  const buttons = view.buttons.map(({ label }) => label);
  return { view, text: lines.join("\n") || view.title, buttons };
}

function showPrivately(room: Room, place, to, view: View, isPublic = false) {
  const post = { id: room.nextId(), place, to, isPublic, pinged: [], ...showView(view) };
  room.privates.set(post.id, post);
  return post;
}

function shareFile(room: Room, thread: string | null, { name, content }) {
  const ref = room.nextId();
  room.files.set(ref, { name, content: Buffer.from(content), thread });
  return ref;
}

function writing(room: Room) {
  const { fits, privateRepliesArePublic: isPublic } = TRAITS[room.platform];
  const show = (view: View) => {
    if (!fits(view)) room.violations.push(`“${view.title}” does not fit in a message`);
    return showView(view);
  };
  return {
    platform: room.platform,
    terms: TEAM_TERMS,
    progressEditsPerMinute: 6_000,
    openThread: async (place, messageId) => ({ ...place, thread: place.thread ?? messageId }),
    async post(place, view: View, marker) {
      const id = room.nextId();
      const pinged = view.sections.flatMap(({ lines }) =>
        lines.flatMap(({ mention }) => mention?.name ?? []),
      );
      const sent = { id, at: Date.now(), place, author: BOT, sender: "self", marker, pinged };
      room.messages.set(id, { ...sent, mentions: [], attachments: [], parts: [], ...show(view) });
      return id;
    },
    find: async (place, marker) =>
      messagesAt(room, place).find((post) => post.marker === marker)?.id ?? null,
    async edit(_place, id, view) {
      if (!room.messages.has(id)) throw new MessageGone("The message was deleted.");
      room.messages.set(id, { ...room.messages.get(id), marker: null, ...show(view) });
    },
    async replyPrivately(place, to, view) {
      const { id } = showPrivately(room, place, to, view, isPublic);
      return isPublic ? id : null;
    },
    ...(isPublic && {
      replyQuietly: async ({ place, author }, view) =>
        void showPrivately(room, place, author, view),
    }),
    notify: async (place, to, view) => void showPrivately(room, place, to, view),
    async sendDirect({ id }, view) {
      const place = placeIn(room, `D0${id.slice(2)}`);
      await this.post(place, view, "notice");
    },
    upload: async ({ thread }, file) => shareFile(room, thread, file),
    remove: async (ref) => {
      room.files.delete(ref);
      room.privates.delete(ref);
    },
    retitle: async () => {},
  };
}

function toMessage({ id, at, author, sender, text, mentions, attachments, parts }) {
  return { id, at, author, sender, text, mentions, attachments, parts };
}

function reading(room: Room) {
  return {
    isInGroup: async (_place, { id }, groups) =>
      groups.some((group) => room.members.has(`${group} ${id}`)),
    ownsId: () => true,
    ...(room.platform === "slack" && {
      membersOf: async (group) =>
        [...room.members].filter((it) => it.startsWith(`${group} `)).map((it) => it.split(" ")[1]),
    }),
    nameOf: async (_kind, id) => Buffer.from(id.slice(2), "hex").toString(),
    isShared: async ({ channel }) => channel.includes("SHARED"),
    canRead: async ({ channel }) => channel.startsWith("C"),
    readThread: async (place, limit) =>
      [room.messages.get(place.thread) ?? [], messagesAt(room, place)]
        .flat()
        .slice(0, limit + 1)
        .map(toMessage),
    readRecent: async (place, beforeId, count) =>
      messagesAt(room, { ...place, thread: null })
        .filter(({ id }) => id < beforeId)
        .slice(-count)
        .map(toMessage),
    readMessage: async (_place, id) =>
      room.messages.has(id) ? toMessage(room.messages.get(id)) : null,
    async download({ name, ref }, maxBytes) {
      const bytes = room.attachments.get(ref);
      if (bytes.length > maxBytes) throw new Error(`${name} is over ${maxBytes} bytes.`);
      return bytes;
    },
    link: ({ channel }, id) => `https://chat.example/${channel}/${id}`,
  };
}

function speech(room: Room) {
  const attach = ({ name, mimeType, content }) => {
    const [ref, bytes] = [room.nextId(), Buffer.from(content)];
    room.attachments.set(ref, bytes);
    return { name, mimeType, sizeBytes: bytes.length, ref };
  };
  return {
    /** Returns at once. `@Name` mentions a person, and the channel "dm" is a direct message. */
    say({
      text,
      user = "Ada",
      channel = "general",
      thread = null,
      files = [],
      parts = [],
      bot = false,
      replyTo = null,
    }) {
      const place = thread
        ? { ...room.messages.get(thread).place, thread }
        : placeIn(room, channelId(channel, user));
      const names = new Set<string>(text.match(/(?<=(?<!\w)@)\p{Lu}\p{L}*/gu));
      const message = {
        id: room.nextId(),
        at: Date.now(),
        place,
        author: person(user),
        sender: bot ? "bot" : "person",
        text,
        mentions: [...names].map(person),
        attachments: files.map(attach),
        parts,
      };
      room.messages.set(message.id, message);
      const direct = place.channel.startsWith("D");
      const addressed = direct || text.includes("@council");
      const heard = { ...message, direct, addressed, outsider: false, replyTo };
      room.deliveries.push(room.handler.onMessage(heard));
      return { id: message.id, thread: thread ?? message.id };
    },
    deletePost: (id: string) => void room.messages.delete(id),
    editPost: (id: string, text: string) => void (room.messages.get(id).text = text),
  };
}

/** Throws on what a platform's client would not let a person send. A person is picked by name. */
function fillIn({ fields }: Form, typed: Record<string, string>) {
  const stray = Object.keys(typed).find((name) => !fields.some((field) => field.name === name));
  if (stray) throw new Error(`The form has no field "${stray}"`);
  const [values, people] = [{}, {}];
  for (const field of fields) {
    const { name, kind, required, options, maxLength } = field;
    const value = typed[name] ?? field.value;
    if (!value && required) throw new Error(`"${name}" is required`);
    if (!value) continue;
    if (value.length > maxLength) throw new Error(`"${name}" takes ${maxLength} characters`);
    if (options?.every((option) => option.value !== value))
      throw new Error(`"${name}" has no option "${value}"`);
    if (kind !== "person") values[name] = value;
    else if (value === "@council") values[name] = BOT.id;
    else {
      people[name] = name in typed ? person(value) : value;
      values[name] = people[name].id;
    }
  }
  return { values, people };
}

/** Each resolves, once the bot has answered, to `{ form }`, `{ shown }`, `{ error }` or nothing. */
function gestures(room: Room) {
  async function act(method: string, place, user: string, fields: object) {
    const direct = place.channel.startsWith("D");
    const event = { id: room.nextId(), place, person: person(user), direct, outsider: false };
    const answer = await room.handler[method]({ ...event, ...fields });
    if (answer.kind === "done") return {};
    if (answer.kind === "form") return { form: { ...answer.form, place } };
    if (answer.kind === "invalid") return { error: answer.problem };
    if (answer.kind === "file") shareFile(room, answer.private ? null : place.thread, answer.file);
    return { shown: showPrivately(room, place, event.person, answer.view) };
  }
  const pressForged = ({ place }, action: string, user = "Ada") =>
    act("onPress", place, user, { action });
  return {
    pressForged,
    press(post, label: string, user?: string) {
      const button = post.view.buttons.find((it) => it.label === label);
      if (!button) throw new Error(`No "${label}" button among: ${post.buttons.join(", ")}`);
      return pressForged(post, button.action, user);
    },
    submit: (form, typed, user = "Ada") =>
      act("onSubmit", form.place, user, { action: form.action, ...fillIn(form, typed) }),
    async command(text: string, { user = "Ada", channel = "general" } = {}) {
      const place = placeIn(room, channelId(channel, user));
      const answer = await act("onCommand", place, user, { text, messageId: null });
      return { ...answer, channel: place.channel };
    },
  };
}

function observers(room: Room) {
  const posts = () => [...room.messages.values()].filter(({ sender }) => sender === "self");
  const privates = () => [...room.privates.values()];
  const files = () => [...room.files.values()];
  return {
    posts: (thread: string) => posts().filter(({ place }) => place.thread === thread),
    roots: (channel: string) =>
      posts().filter(({ place }) => place.channel === channel && place.thread === null),
    privates: (user = "Ada") => privates().filter(({ to }) => to.name === user),
    files,
    /** All that the bot has left for everyone to see, with a title where that is a notification. */
    everything: () =>
      [
        ...[...posts(), ...privates().filter(({ isPublic }) => isPublic)].flatMap(
          ({ view, text, buttons }) => [
            room.platform === "slack" ? view.title : "",
            text,
            ...buttons,
          ],
        ),
        ...files().flatMap(({ name, content }) => [name, String(content)]),
      ].join("\n"),
  };
}
