import type { RequestListener } from "node:http";
import type { App, BlockButtonAction, MessageShortcut, ViewSubmitAction } from "@slack/bolt";
import { UsageError } from "../../src/lib/errors.ts";
import type { Log } from "../../src/lib/log.ts";
import type { ChatHandler, Gateway, Incoming } from "../../src/chat/contract.ts";
import { createSlackChat } from "./chat.ts";
import { handleHome } from "./home.ts";
import { handlePress, handleSubmission } from "./interactions.ts";
import {
  type Ack,
  ackIn,
  httpTransport,
  LateAckApp,
  socketTransport,
  type Transport,
} from "./transport.ts";
import { Completer, incomingFromSlack } from "./incoming.ts";
import type { SlackMessage } from "./content.ts";
import { boltLogger, clientOptions, logIn, type Login, placeIn, type Session } from "./session.ts";
import { handleCommand, handleShortcut } from "./commands.ts";
import { InFlight, within } from "../../src/lib/async.ts";

const DRAIN_MS = 5000;
const LOCALE_WAIT_MS = 1000;
const ANY_ID = /.*/s;

interface SlackSettings extends Login {
  appToken: string | null;
  signingSecret: string | null;
}

interface SlackGateway extends Gateway {
  /** Takes the requests for /slack/events. Null in Socket Mode. */
  handleRequest: RequestListener | null;
  /** Tells Slack not to repeat a message. Without this, it is told once the handler has finished. */
  acknowledge: (message: Incoming) => void;
}

export async function connectSlack(settings: SlackSettings, log: Log): Promise<SlackGateway> {
  const transport = chooseTransport(settings, log);
  const session = await logIn(settings, log);
  const app = new LateAckApp({
    receiver: transport.receiver,
    // Given a token in place of this, Bolt would test it again and leave a failure unhandled.
    authorize: async () => ({
      botToken: settings.botToken,
      botId: session.botId,
      botUserId: session.botUserId,
    }),
    clientOptions: clientOptions(settings.apiUrl, log),
    logger: boltLogger(log),
    convoStore: false,
  });
  app.error(async (err) => log.error({ err }, "Could not handle a Slack event"));

  // Slack does not repeat an event that was acked, so closing waits for those in flight.
  const inFlight = new InFlight();
  app.use(({ next }) => inFlight.track(next()));

  const acks = new WeakMap<Incoming, Ack>();
  const completer = new Completer(session);
  return {
    chat: { ...createSlackChat(session), complete: (message) => completer.complete(message) },
    handleRequest: transport.handleRequest,
    acknowledge: (message) => acks.get(message)?.(),
    listen(handler) {
      route(app, session, handler, acks, completer);
      return transport.open();
    },
    isConnected: () => transport.isConnected(),
    async close() {
      await transport.close();
      await within(DRAIN_MS, inFlight.settled());
    },
  };
}

function chooseTransport({ appToken, signingSecret, apiUrl }: SlackSettings, log: Log): Transport {
  if (appToken) return socketTransport(appToken, apiUrl, log);
  if (signingSecret) return httpTransport(signingSecret, log);
  throw new UsageError(
    "SLACK_BOT_TOKEN alone cannot receive messages. " +
      "Set SLACK_APP_TOKEN for Socket Mode, or SLACK_SIGNING_SECRET for HTTP.",
  );
}

/** Undefined if Slack does not say it in time for the event's ack. */
async function channelLocale({ client }: Session, channel: string): Promise<string | undefined> {
  const asking = client.conversations.info({ channel, include_locale: true });
  const info = await within(LOCALE_WAIT_MS, asking).catch(() => null);
  return info?.channel?.locale;
}

function route(
  app: App,
  session: Session,
  handler: ChatHandler,
  acks: WeakMap<Incoming, Ack>,
  completer: Completer,
): void {
  async function hear(
    event: SlackMessage & { channel: string },
    envelope: Record<string, unknown>,
    ack: Ack,
  ): Promise<void> {
    const message = incomingFromSlack(session, event, envelope.is_ext_shared_channel === true);
    if (!message) return;
    completer.noteEvent(message, event);
    acks.set(message, ack);
    await handler.onMessage(message);
  }

  app.event("message", ({ event, body, context }) => hear(event, body, ackIn(context)));
  app.event("app_mention", ({ event, body, context }) => hear(event, body, ackIn(context)));
  app.event("app_home_opened", ({ event, context }) => {
    // The tab is drawn again at the next visit, so a lost event costs nothing.
    ackIn(context)();
    return handleHome(session, handler, event);
  });
  app.event("member_joined_channel", async ({ event: { user, channel } }) => {
    if (user !== session.botUserId) return;
    const places = [placeIn(session, channel, null)];
    await handler.onJoin({ id: channel, places, locale: await channelLocale(session, channel) });
  });
  // Every id matches, because Bolt never acks a button that has no listener.
  app.action<BlockButtonAction>(ANY_ID, async ({ ack, body }) => {
    await ack();
    await handlePress(session, handler, body);
  });
  // Any name matches, because a workspace that already has a /council must rename ours.
  app.command(ANY_ID, async ({ ack, command }) => {
    await ack();
    await handleCommand(session, handler, command);
  });
  app.shortcut<MessageShortcut>("convene", async ({ ack, shortcut }) => {
    await ack();
    await handleShortcut(session, handler, shortcut);
  });
  app.view<ViewSubmitAction>(ANY_ID, (args) => handleSubmission(session, handler, args));
}
