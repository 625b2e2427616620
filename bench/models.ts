import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { packageRoot } from "../src/lib/package.ts";
import { completion } from "../test/fakes/vendor-bodies.ts";

/** How often a streamed reply sends the pieces that are due. */
const TICK_MS = 20;

const recorded = (root, name) => readFileSync(join(root, "demo", `${name}.json`), "utf8");
export const TOPIC = JSON.parse(recorded(packageRoot, "topic"));
export const CONTEXT = TOPIC.sources.map(({ text }) => text).join("\n");

function stepOf(prompt: string): string {
  if (prompt.startsWith("You summarise")) return "summary";
  const lens = /^Your lens: The (\w+)/m.exec(prompt)?.[1].toLowerCase();
  return lens ? `${prompt.includes("<your-answer>") ? "r2" : "r1"}-${lens}` : "referee";
}

const eventOf = (fields) =>
  `data: ${JSON.stringify({ id: "c", object: "chat.completion.chunk", created: 1, model: "m", ...fields })}\n\n`;

function piecesOf(reply: string, count: number): string[] {
  const edge = (index) => Math.round((index * reply.length) / count);
  return Array.from({ length: count }, (_, index) => {
    const delta = { content: reply.slice(edge(index), edge(index + 1)) };
    return eventOf({ choices: [{ index: 0, delta, finish_reason: null }] });
  });
}

/** Spreads the pieces evenly from `start` over `callMs`. */
async function stream(response, pieces: string[], start: number, callMs: number) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  const leftMs = () => Math.max(0, start + callMs - performance.now());
  for (let sent = 0; sent < pieces.length;) {
    await sleep(Math.min(TICK_MS, leftMs()));
    const due = Math.floor(pieces.length * (1 - (leftMs() && leftMs() / callMs)));
    while (sent < due) response.write(pieces[sent++]);
  }
}

/** Four OpenAI-compatible providers. They answer with the demo's replies from the checkout at `root`. */
export async function startModels({ root, callMs, pieces }) {
  const replies = new Map();
  const replyTo = (step) => {
    if (!replies.has(step)) {
      const text = step === "summary" ? JSON.stringify({ summary: CONTEXT }) : recorded(root, step);
      replies.set(step, { text, tokens: text.length >> 2, pieces: piecesOf(text, pieces) });
    }
    return replies.get(step);
  };
  const requests = new Map();
  const server = createServer((request, response) => {
    const start = performance.now();
    void json(request).then(async (body) => {
      const prompt = body.messages.at(-1).content;
      const step = stepOf(prompt);
      requests.set(step, body);
      const reply = replyTo(step);
      const usage = { prompt_tokens: prompt.length >> 2, completion_tokens: reply.tokens };
      if (!body.stream) {
        await sleep(Math.max(0, start + callMs - performance.now()));
        response.writeHead(200, { "content-type": "application/json" });
        response.end(JSON.stringify(completion({ content: reply.text }, "stop", usage)));
        return;
      }
      await stream(response, reply.pieces, start, callMs);
      const last = eventOf({ choices: [{ index: 0, delta: {}, finish_reason: "stop" }], usage });
      response.end(`${last}data: [DONE]\n\n`);
    });
  });
  await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 4_096 }), "listening");
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  const names = ["one", "two", "three", "four"];
  const models = names.map((name) => ({
    provider: name,
    id: name,
    price: { input: 2, output: 10 },
  }));
  return {
    baseUrl,
    /** The latest request's body for each step. */
    requests,
    settings: {
      providers: Object.fromEntries(
        names.map((name) => [name, { type: "openai-compatible", baseUrl }]),
      ),
      models: models.slice(0, 3),
      referee: models[3],
    },
    close: () => server.close().closeAllConnections(),
  };
}
