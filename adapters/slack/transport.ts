// How Slack's events arrive, by socket or by HTTP, and when they are acknowledged.
import type { RequestListener } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import {
  App,
  type Context,
  HTTPReceiver,
  type Receiver,
  type ReceiverEvent,
  SocketModeReceiver,
} from "@slack/bolt";
import { createDispatcher } from "../../src/lib/dispatcher.ts";
import { hasProxy } from "../../src/lib/proxies.ts";
import type { Log } from "../../src/lib/log.ts";
import { loginError, retryAfterMs } from "./errors.ts";
import { boltLogger, clientOptions } from "./session.ts";
import { withRetry } from "../../src/lib/async.ts";

const FIRST_BACKOFF_MS = 500;
const MAX_BACKOFF_MS = 60_000;
const MAX_CLOCK_SKEW_MS = 300_000;

/** How events reach Bolt. */
export interface Transport {
  receiver: Receiver;
  handleRequest: RequestListener | null;
  open(): Promise<void>;
  isConnected(): boolean;
  close(): Promise<void>;
}

export function socketTransport(appToken: string, apiUrl: string | null, log: Log): Transport {
  const receiver = new SocketModeReceiver({
    appToken,
    ...(hasProxy() && { dispatcher: createDispatcher({ proxyTunnel: true }) }),
    logger: boltLogger(log),
    // The receiver ignores the app's options, and would otherwise always call slack.com.
    installerOptions: { clientOptions: clientOptions(apiUrl, log) },
    // When Bolt's own reconnection fails it rejects unhandled, which ends the process.
    autoReconnectEnabled: false,
  });
  let connected = false;
  const closing = new AbortController();

  async function reconnect(): Promise<void> {
    let backoffMs = 0;
    const pauseMs = (error: unknown): number | null => {
      if (closing.signal.aborted) return null;
      log.error({ err: loginError("SLACK_APP_TOKEN", error) }, "Could not reconnect to Slack");
      const wantedMs = Math.max(backoffMs * 2, retryAfterMs(error) ?? 0, FIRST_BACKOFF_MS);
      backoffMs = Math.min(wantedMs, MAX_BACKOFF_MS);
      return backoffMs;
    };
    // The client must finish with the old socket before it opens another.
    await sleep(0, null, { signal: closing.signal });
    await withRetry(() => receiver.start(), pauseMs, closing.signal);
  }

  let reconnecting: Promise<unknown> | null = null;
  function replaceSocket(): void {
    reconnecting ??= reconnect()
      // Reconnecting rejects only when we are closing.
      .catch(() => null)
      .finally(() => (reconnecting = null));
  }

  onRefresh(receiver.client, replaceSocket);
  receiver.client.on("connected", () => {
    connected = true;
  });
  receiver.client.on("disconnected", () => {
    if (connected) replaceSocket();
    connected = false;
  });

  return {
    receiver,
    handleRequest: null,
    async open() {
      await receiver.start().catch((error: unknown) => {
        throw loginError("SLACK_APP_TOKEN", error ?? "the socket closed");
      });
    },
    isConnected: () => connected && !closing.signal.aborted,
    async close() {
      closing.abort();
      await receiver.stop();
    },
  };
}

export function httpTransport(signingSecret: string, log: Log): Transport {
  const receiver = new HTTPReceiver({ signingSecret, logger: boltLogger(log) });
  let listening = false;
  return {
    receiver,
    handleRequest(request, response) {
      // Bolt would ack an event that nobody hears. After a 503, Slack sends it again.
      if (!listening) return void response.writeHead(503).end();
      // Bolt refuses only old requests, so one dated ahead could be replayed until that date.
      const signedAtMs = Number(request.headers["x-slack-request-timestamp"]) * 1000;
      if (signedAtMs > Date.now() + MAX_CLOCK_SKEW_MS) return void response.writeHead(401).end();
      try {
        receiver.requestListener(request, response);
      } catch {
        // Bolt throws on anything but a POST to /slack/events.
        response.writeHead(404).end();
      }
    },
    async open() {
      listening = true;
    },
    isConnected: () => listening,
    async close() {
      listening = false;
    },
  };
}

/** A person's words cannot match, since their quotation marks arrive escaped. */
const REFRESH = /^(?=.*"type":\s*"disconnect")(?=.*"reason":\s*"(warning|refresh_requested)")/s;

/**
 * Slack gives notice before it closes a socket. With its own reconnection off, the client would
 * hang up at once and leave a gap, so the notice goes to `replace` instead, once for each socket.
 */
function onRefresh(client: SocketModeReceiver["client"], replace: () => void): void {
  const listeners = client.listeners("ws_message");
  const noticed = new WeakSet<object>();
  client.removeAllListeners("ws_message");
  client.on("ws_message", (data: unknown, isBinary: boolean, socket: object) => {
    if (!REFRESH.test(String(data))) {
      for (const listener of listeners) listener(data, isBinary, socket);
    } else if (!noticed.has(socket)) {
      noticed.add(socket);
      replace();
    }
  });
}

export type Ack = () => void;

/**
 * Bolt acks an event before any listener sees it, so a crash in between would lose the message.
 * This app acks when a listener says so, or else when all of them have finished.
 */
export class LateAckApp extends App {
  override async processEvent(event: ReceiverEvent): Promise<void> {
    if (event.body.type !== "event_callback") return super.processEvent(event);
    let sent: Promise<void> | undefined;
    // An ack fails when its socket has closed, and Slack then sends the event again.
    const ack = (): Promise<void> => (sent ??= event.ack().catch(() => {}));
    const customProperties = { ...event.customProperties, lateAck: ack };
    await super.processEvent({ ...event, ack: () => Promise.resolve(), customProperties });
    await ack();
  }
}

export function ackIn(context: Context): Ack {
  return context.lateAck as Ack;
}
