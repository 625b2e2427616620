import { createHmac, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocketServer } from "ws";
import { SIGNING_SECRET, type Workspace } from "./workspace.ts";

const ACK_DEADLINE_MS = 3000;
const RETRY_MS = 100;
/** Socket Mode drops a frame of this size without a word. */
const DROPPED_FRAME_BYTES = 20_480;

export async function listen(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = server.address();
  if (typeof address !== "object" || !address) throw new Error("The server has no port");
  return address.port;
}

export function sign(body: string, { secret = SIGNING_SECRET, ageSeconds = 0 } = {}) {
  const timestamp = String(Math.floor(Date.now() / 1000) - ageSeconds);
  const digest = createHmac("sha256", secret).update(`v0:${timestamp}:${body}`).digest("hex");
  return { "x-slack-request-timestamp": timestamp, "x-slack-signature": `v0=${digest}` };
}

/** `send` resolves to the ack's payload, or to null if the bot is away or goes before it acks. */
export function socketWire(server: Server) {
  const sockets = new WebSocketServer({ server });
  const waiting = new Map();
  let turn = 0;
  sockets.on("connection", (socket) => {
    socket.on("error", () => socket.terminate());
    socket.on("message", (data: Buffer) => {
      if (data.length >= DROPPED_FRAME_BYTES) return;
      const { envelope_id, payload } = JSON.parse(String(data));
      waiting.get(envelope_id)?.resolve(payload ?? {});
    });
    socket.on("close", () => {
      for (const envelope of waiting.values())
        if (envelope.socket === socket) envelope.resolve(null);
    });
    socket.send(JSON.stringify({ type: "hello" }));
  });
  const open = () => [...sockets.clients].filter((socket) => socket.readyState === socket.OPEN);
  return {
    env: {},
    isUp: async () => open().length > 0,
    /** Gives notice that the sockets will close. Returns a count of those that are open. */
    refresh() {
      for (const socket of open())
        for (const reason of ["warning", "refresh_requested"])
          socket.send(JSON.stringify({ type: "disconnect", reason }));
      return () => open().length;
    },
    drop: () => sockets.clients.forEach((socket) => socket.terminate()),
    async send(type, payload, retry_attempt) {
      // Slack spreads envelopes over an app's connections.
      const socket = open()[(turn += 1) % open().length];
      if (!socket) return null;
      const envelope_id = randomUUID();
      const { promise, resolve } = Promise.withResolvers();
      waiting.set(envelope_id, { socket, resolve });
      const timer = setTimeout(() => resolve("late"), ACK_DEADLINE_MS);
      socket.send(JSON.stringify({ envelope_id, type, payload, retry_attempt }));
      return promise.finally(() => {
        clearTimeout(timer);
        waiting.delete(envelope_id);
      });
    },
  };
}

export async function httpWire() {
  const placeholder = createServer();
  const port = await listen(placeholder);
  await once(placeholder.close(), "close");

  async function send(type, payload, attempt) {
    const json = JSON.stringify(payload);
    const isEvent = type === "events_api";
    const body = isEvent
      ? json
      : new URLSearchParams(type === "slash_commands" ? payload : { payload: json }).toString();
    const headers = {
      "content-type": isEvent ? "application/json" : "application/x-www-form-urlencoded",
      ...(attempt > 0 && { "x-slack-retry-num": String(attempt) }),
      ...sign(body),
    };
    const signal = AbortSignal.timeout(ACK_DEADLINE_MS);
    try {
      const url = `http://127.0.0.1:${port}/slack/events`;
      const response = await fetch(url, { method: "POST", body, headers, signal });
      const text = await response.text();
      return response.ok ? JSON.parse(text || "{}") : null;
    } catch {
      return signal.aborted ? "late" : null;
    }
  }

  const challenge = { type: "url_verification", challenge: randomUUID() };
  return {
    env: { HOST: "127.0.0.1", PORT: String(port) },
    isUp: async () => (await send("events_api", challenge, 0))?.challenge === challenge.challenge,
    drop() {},
    send,
  };
}

export function createDelivery(workspace: Workspace, wire) {
  let closed = false;
  const ackTimesMs: number[] = [];

  /** Repeats until acked. Slack would give up on an event after three retries, on a press at once. */
  async function deliver(type, payload) {
    for (let attempt = 0; ; attempt += 1) {
      if (closed) return { ack: {}, ackMs: Infinity };
      const sentAt = performance.now();
      const ack = await wire.send(type, payload, attempt);
      const ackMs = performance.now() - sentAt;
      if (ack === "late")
        workspace.violations.push(`${payload.type ?? type} was not acked within 3 s`);
      else if (ack) {
        ackTimesMs.push(ackMs);
        return { ack, ackMs };
      }
      if (ack === "late" && type !== "events_api") return { ack: {}, ackMs };
      await sleep(RETRY_MS);
    }
  }

  return {
    deliver,
    ackTimesMs,
    async connected() {
      while (!(await wire.isUp())) {
        if (closed) throw new Error("The fake Slack closed before the bot connected");
        await sleep(20);
      }
    },
    close() {
      closed = true;
      wire.drop();
    },
  };
}
