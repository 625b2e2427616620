import { once } from "node:events";
import { createServer } from "node:http";
import { createDelivery, httpWire, listen, socketWire } from "./slack/delivery.ts";
import { command, press, pressForged, shortcut, submit } from "./slack/gestures.ts";
import { callbackOf, callbacksFor, revisionOf, write } from "./slack/speech.ts";
import { serve } from "./slack/web-api.ts";
import {
  APP_TOKEN,
  append,
  BOT,
  BOT_TOKEN,
  channelId,
  createWorkspace,
  ENTERPRISE,
  SIGNING_SECRET,
  TEAM,
  type SlackOptions,
  toPost,
  userId,
  type Workspace,
} from "./slack/workspace.ts";

/** A loopback Slack that enforces Slack's limits, and a driver that plays the people in it. */
export async function startSlack(options: SlackOptions = {}) {
  const workspace = createWorkspace(options);
  const server = createServer((request, response) => {
    serve(workspace, request, response).catch((error) => {
      // A bot that is killed mid-request has broken no rule.
      if (request.complete) workspace.violations.push(`${request.url}: ${error}`);
      response.destroy();
    });
  });
  const overHttp = options.mode === "http";
  const wire = overHttp ? await httpWire() : socketWire(server);
  workspace.url = `http://127.0.0.1:${await listen(server)}`;
  const delivery = createDelivery(workspace, wire);

  return {
    env: {
      SLACK_BOT_TOKEN: BOT_TOKEN,
      SLACK_API_URL: `${workspace.url}/api/`,
      ...(overHttp ? { SLACK_SIGNING_SECRET: SIGNING_SECRET } : { SLACK_APP_TOKEN: APP_TOKEN }),
      ...wire.env,
    },
    violations: workspace.violations,
    ackTimesMs: delivery.ackTimesMs,
    connected: () => delivery.connected(),
    refreshSocket: () => wire.refresh(),
    dropSocket: () => wire.drop(),
    ...people(workspace, delivery.deliver),
    ...arrivals(workspace, delivery.deliver),
    ...directory(workspace),
    ...observers(workspace),
    ...faults(workspace),
    async close() {
      delivery.close();
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}

function people(workspace: Workspace, deliver) {
  const sent = new Map();
  let submitted, pressed;
  const deliverSubmission = (...envelope) => deliver(...(submitted = envelope));
  const deliverPress = (...envelope) => deliver(...(pressed = envelope));
  const send = (callbacks) => Promise.all(callbacks.map((each) => deliver("events_api", each)));
  const emit = (event) => send(callbacksFor(workspace, event));
  const revise = (message) => emit(revisionOf(workspace, message));
  const locate = (message) => ({ id: message.ts, thread: message.thread_ts ?? message.ts });

  // Slack tells a bot of its own posts and edits, and of a thread's first message on each reply.
  workspace.bus.on("edit", (message) => void revise(message));
  workspace.bus.on("post", ({ raw }) => {
    void emit(raw);
    if (raw.thread_ts) void revise(workspace.messages.get(raw.thread_ts));
  });

  return {
    /** Returns at once. A bot that is away gets the message when it is back. */
    say(said: Parameters<typeof write>[1]) {
      const message = write(workspace, said);
      sent.set(message.ts, callbacksFor(workspace, message));
      void send(sent.get(message.ts));
      return locate(message);
    },
    /** History from before the bot was there: stored, and not delivered. */
    seed: (said: Parameters<typeof write>[1]) => locate(write(workspace, said)),
    /** These two resolve once the bot has acked. */
    redeliver: (messageId: string) => send(sent.get(messageId)),
    unfurl: (messageId: string) => revise(workspace.messages.get(messageId)),
    press: (post, label: string, user?: string) =>
      press(workspace, deliverPress, post, label, user),
    /** A click from where the post is, with an action that no button there need have. */
    pressForged: (post, action: string, user?: string) =>
      pressForged(workspace, deliverPress, post, action, user),
    submit: (form, values, user?: string) =>
      submit(workspace, deliverSubmission, form, values, user),
    redeliverPress: () => deliver(...pressed),
    redeliverSubmission: () => deliver(...submitted),
    /** Types `/council text`. The answer names the channel, for `roots`. */
    command: (text: string, where?) => command(workspace, deliver, text, where),
    shortcut: (messageId: string, user?: string) => shortcut(workspace, deliver, messageId, user),
    archive(_thread: string) {},
  };
}

function arrivals(workspace: Workspace, deliver) {
  const isSubscribed = (type) =>
    workspace.manifest.settings.event_subscriptions.bot_events.includes(type);
  const emit = (event) => deliver("events_api", callbackOf(workspace, event));
  return {
    /** Adds the bot, or a person, to a channel. Resolves once the bot has acked. */
    async invite(name = "general", user?: string) {
      const channel = channelId(workspace, name, "");
      const scope = channel.startsWith("C") ? "channels:read" : "groups:read";
      const type = "member_joined_channel";
      if (isSubscribed(type) && workspace.scopes.has(scope))
        await emit({ type, channel, user: user ? userId(workspace, user) : BOT.user });
    },
    /** Gives the tab as a post, whose buttons can be pressed. Null if the app has none. */
    async openHome(name = "Ada") {
      if (!isSubscribed("app_home_opened")) return null;
      const user = userId(workspace, name);
      const published = once(workspace.bus, `home ${user}`);
      const channel = channelId(workspace, "dm", user);
      await emit({ type: "app_home_opened", tab: "home", user, channel });
      return toPost((await published)[0]);
    },
  };
}

/** All of these work before the bot starts. */
function directory(workspace: Workspace) {
  return {
    idOf: (user: string) => userId(workspace, user),
    channelId: (name: string, user = "Ada") => channelId(workspace, name, userId(workspace, user)),
    workspaceId: TEAM,
    setDisplayName: (user: string, name: string) =>
      void workspace.displayNames.set(userId(workspace, user), name),
    setLocale: (user: string, locale: string) =>
      void workspace.locales.set(userId(workspace, user), locale),
    joinGroup: (user: string, group: string) =>
      append(workspace.groups, group, userId(workspace, user)),
    /** From now on the person acts from another organisation, through Slack Connect. */
    makeOutsider(user: string) {
      workspace.homes.set(userId(workspace, user), { team: "T0OTHER", enterprise: "E0OTHER" });
    },
    makeGuest: (user: string) => void workspace.guests.add(userId(workspace, user)),
    /** A channel whose name starts with "private" is so from the start. */
    makePrivate: (channel: string) =>
      void workspace.madePrivate.add(channelId(workspace, channel, "")),
    moveWithinGrid(user: string) {
      workspace.homes.set(userId(workspace, user), { team: "T0SISTER", enterprise: ENTERPRISE });
    },
  };
}

function observers(workspace: Workspace) {
  return {
    posts: (thread: string) =>
      (workspace.replies.get(thread) ?? [])
        .filter((message) => message.user === BOT.user && message.blocks)
        .map(toPost),
    /** The bot's posts in a channel, outside its threads. */
    roots: (channel: string) =>
      workspace.channels
        .get(channel)
        .filter((message) => message.user === BOT.user && message.blocks)
        .map(toPost),
    privates: (user = "Ada") => (workspace.privates.get(userId(workspace, user)) ?? []).map(toPost),
    files: () => [...workspace.shared],
    /** All that the bot has left behind: posts with their notification text, and files. */
    everything: () =>
      [
        ...[...workspace.messages.values()]
          .filter((message) => message.user === BOT.user && message.blocks)
          .flatMap((message) => [message.text, toPost(message).text, ...toPost(message).buttons]),
        ...workspace.shared.flatMap(({ name, content }) => [name, String(content)]),
      ].join("\n"),
    calls: (method: string) => workspace.calls.get(method) ?? 0,
    onPost(listener) {
      workspace.bus.on("post", listener);
      return () => void workspace.bus.off("post", listener);
    },
  };
}

function faults(workspace: Workspace) {
  return {
    failNextPost(fault: "rate-limit" | "drop-after-accept" | "error") {
      workspace.postFaults.push(fault);
    },
    /** The faults that no post has met yet. */
    waitingFaults: () => [...workspace.postFaults],
    /** The edit is made, and the connection drops before the answer. */
    dropNextEdit() {
      workspace.editFaults.push("drop-after-accept");
    },
    /** Makes a method answer with an error code or a 429, or wait for a promise. Returns the undo. */
    disturb(method: string, fault: string | { retryAfter: number } | Promise<unknown>) {
      workspace.faults.set(method, fault);
      return () => void workspace.faults.delete(method);
    },
    /** As a workspace's admin would. */
    deletePost(ts: string) {
      const message = workspace.messages.get(ts);
      const replies =
        workspace.replies.get(message.thread_ts) ?? workspace.channels.get(message.channel);
      replies.splice(replies.indexOf(message), 1);
      workspace.messages.delete(ts);
    },
    editPost(ts: string, text: string) {
      Object.assign(workspace.messages.get(ts), { text, blocks: undefined });
    },
    setRateLimits(enabled: boolean) {
      workspace.rateLimits = enabled;
    },
    /** Lays `info` over what Slack says of a file, such as another `url_private`. */
    describeFile: (id: string, info: object) =>
      void Object.assign(workspace.files.get(id).info, info),
    /** Takes the bot out of a channel. Returns the undo. */
    removeBot(channel: string) {
      const id = channelId(workspace, channel, "");
      workspace.uninvited.add(id);
      return () => void workspace.uninvited.delete(id);
    },
    serveSignInPage() {
      workspace.signInPage = true;
    },
  };
}
