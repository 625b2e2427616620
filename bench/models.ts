import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const recorded = (name) => readFileSync(new URL(`../demo/${name}.json`, import.meta.url), "utf8");
const REPLIES = new Map(
  [
    "referee",
    ...["r1", "r2"].flatMap((round) =>
      ["pragmatist", "visionary", "skeptic"].map((lens) => `${round}-${lens}`),
    ),
  ].map((step) => [step, recorded(step)]),
);
export const TOPIC = JSON.parse(recorded("topic"));
export const CONTEXT = TOPIC.sources.map(({ text }) => text).join("\n");

function replyTo(prompt: string): string {
  if (prompt.startsWith("You summarise")) return JSON.stringify({ summary: CONTEXT });
  const lens = /^Your lens: The (\w+)/m.exec(prompt)?.[1].toLowerCase();
  return REPLIES.get(
    lens ? `${prompt.includes("<your-answer>") ? "r2" : "r1"}-${lens}` : "referee",
  );
}

/** Four OpenAI-compatible providers that answer each call with a recorded reply, in one piece, after `delayMs`. */
export async function startModels(delayMs: number) {
  const server = createServer((request, response) => {
    const due = sleep(delayMs);
    void json(request).then(async ({ model, messages }) => {
      const prompt = messages.at(-1).content;
      const content = replyTo(prompt);
      const usage = { prompt_tokens: prompt.length >> 2, completion_tokens: content.length >> 2 };
      const chunk = {
        id: "c",
        created: 1,
        model,
        choices: [{ index: 0, delta: { content }, finish_reason: "stop" }],
        usage,
      };
      await due;
      response
        .writeHead(200, { "content-type": "text/event-stream" })
        .end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
    });
  });
  await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 4_096 }), "listening");
  const names = ["one", "two", "three", "four"];
  const provider = () => ({
    type: "openai-compatible",
    baseUrl: `http://127.0.0.1:${server.address().port}/v1`,
  });
  const models = names.map((name) => ({
    provider: name,
    id: name,
    price: { input: 2, output: 10 },
  }));
  return {
    settings: {
      providers: Object.fromEntries(names.map((name) => [name, provider()])),
      models: models.slice(0, 3),
      referee: models[3],
    },
    close: () => server.close().closeAllConnections(),
  };
}
