import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { completion } from "../fakes/vendor-bodies.ts";
import { fenced, kindOf, lensOf, replyTo } from "../fakes/panel/replies.ts";
import { listen } from "../fakes/slack/delivery.ts";
import { planFor } from "./look-ups.ts";

/** High, so that one call left out of a card's cost shows in its cents. */
const PRICE = { input: 20, output: 100 };
export const PROVIDERS = ["north", "south", "west"];

export const NO_KEY = "a process without a key";
export const VENDOR_FAULTS = ["429", "402", "500", "junk", "half a stream", "hang"];

export interface Received {
  /** The process that sent it, known by its key. */
  sender: string;
  provider: string;
  model: string;
  question: string;
  /** The same for every attempt at one step of one question. */
  step: string;
  prompt: string;
  fault?: string;
  openedAt: number;
  /** Null while the sender is still waiting. */
  closedAt: number | null;
  billedUsd: number;
}

export const stepOf = (prompt: string) =>
  `${fenced(prompt, "question")} ${kindOf(prompt)} ${lensOf(prompt) ?? ""}`.trim();

const usualReply = (prompt: string) =>
  kindOf(prompt) === "plan" ? planFor(fenced(prompt, "question")) : replyTo(prompt);

/** Three Chat Completions vendors that note who asked for what, and for how long. */
export async function startVendors(fateOf: (it: Received) => { delayMs: number; fault?: string }) {
  const received: Received[] = [];
  /** The providers that answer every request with a 503. */
  const down = new Set<string>();
  async function serve(request, response) {
    const { model, messages, stream } = await json(request);
    const prompt = messages.at(-1).content;
    const it: Received = {
      sender: request.headers.authorization?.replace("Bearer ", "") ?? NO_KEY,
      provider: request.url.split("/")[1],
      model,
      question: fenced(prompt, "question"),
      step: stepOf(prompt),
      prompt,
      openedAt: Date.now(),
      closedAt: null,
      billedUsd: 0,
    };
    received.push(it);
    const close = () => (it.closedAt ??= Date.now());
    response.on("close", close);
    const { delayMs, fault } = down.has(it.provider) ? { delayMs: 20, fault: "503" } : fateOf(it);
    const text = fault === "junk" ? '}{ <html>\u0000 "position": [[[' : usualReply(prompt);
    const [prompt_tokens, completion_tokens] = [prompt, text].map((it) => Math.ceil(it.length / 4));
    if (!Number(fault))
      it.billedUsd = (prompt_tokens * PRICE.input + completion_tokens * PRICE.output) / 1e6;
    await sleep(delayMs);
    it.fault = fault;
    if (fault === "hang") return;
    close();
    answer(response, { fault, text, stream, usage: { prompt_tokens, completion_tokens } });
  }
  const server = createServer({ keepAliveTimeout: 120_000 }, (request, response) => {
    serve(request, response).catch((error) => {
      // A process that is killed in mid-request has asked for nothing.
      if (request.complete) throw error;
    });
  });
  const url = `http://127.0.0.1:${await listen(server)}`;
  const at = (name) => ({
    type: "openai-compatible",
    baseUrl: `${url}/${name}/v1`,
    apiKeyEnv: "VENDOR_KEY",
  });
  return {
    received,
    down,
    /** For council.yaml. Each process names itself in VENDOR_KEY. */
    settings: {
      providers: Object.fromEntries(PROVIDERS.map((name) => [name, at(name)])),
      models: PROVIDERS.map((it) => ({ provider: it, id: `${it}-1`, family: it, price: PRICE })),
      referee: { provider: PROVIDERS[0], id: "referee-1", price: PRICE },
    },
    open: () => received.filter(({ closedAt }) => closedAt === null),
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}

function answer(response, { fault, text, stream, usage }) {
  if (Number(fault)) {
    const wait = fault === "429" && { "retry-after": "1" };
    response.writeHead(Number(fault), { "content-type": "application/json", ...wait });
    return response.end(JSON.stringify({ error: { message: "The vendor failed." } }));
  }
  if (!stream) {
    const body = JSON.stringify(completion({ content: text }, "stop", usage));
    response.writeHead(200, { "content-type": "application/json" });
    if (fault !== "half a stream") return response.end(body);
    return response.write(body.slice(0, body.length / 2), () => response.destroy());
  }
  const event = (delta, finish_reason, more) =>
    `data: ${JSON.stringify({ id: "c1", choices: [{ index: 0, delta, finish_reason }], ...more })}\n\n`;
  response.writeHead(200, { "content-type": "text/event-stream" });
  if (fault === "half a stream") {
    const half = event({ content: text.slice(0, text.length / 2) }, null);
    return response.write(half, () => response.destroy());
  }
  response.end(`${event({ content: text }, null)}${event({}, "stop", { usage })}data: [DONE]\n\n`);
}
