import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { ProviderSettings } from "../../src/config/providers.ts";

export const KEY = "sk-secret-key";

interface VendorRequest {
  url: string;
  headers: IncomingHttpHeaders;
  body: unknown;
}

export type Respond = (response: ServerResponse, request: VendorRequest) => void;

/** A loopback server that keeps each raw request and answers as told. It closes with the test. */
export async function startVendor(type: ProviderSettings["type"], respond: Respond) {
  const requests: VendorRequest[] = [];
  const server = createServer((incoming, response) => {
    void text(incoming).then((raw) => {
      const body: unknown = raw === "" ? null : JSON.parse(raw);
      const request = { url: incoming.url ?? "", headers: incoming.headers, body };
      requests.push(request);
      return respond(response, request);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = server.address();
  const baseUrl = `http://127.0.0.1:${typeof address === "object" ? address?.port : ""}/v1`;
  const close = async () => {
    server.closeAllConnections();
    await new Promise((resolve) => {
      server.close(resolve);
    });
  };
  onTestFinished(close);
  const provider: ProviderSettings = {
    name: type,
    type,
    baseUrl,
    apiKey: KEY,
    apiKeyEnv: "THE_KEY",
  };
  return { provider, requests, close };
}

export function json(status: number, body: unknown, headers = {}): Respond {
  return (response) => {
    response.writeHead(status, { "content-type": "application/json", ...headers });
    response.end(JSON.stringify(body));
  };
}

export function events(list: unknown[], ending: "close" | "cut" | "hang" = "close"): Respond {
  return (response) => {
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.write(list.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""), () => {
      if (ending === "close") response.end();
      if (ending === "cut") response.socket?.end();
    });
  };
}

/** One event of a Chat Completions stream. */
export function chunk(delta: object, finishReason: string | null = null, usage?: object) {
  const choices = [{ index: 0, delta, finish_reason: finishReason }];
  return { id: "c1", created: 1, model: "answering-model", choices, usage };
}
