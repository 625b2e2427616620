import { z } from "zod";
import { json, type Respond } from "./vendor.ts";

// Shapes and errors as Ollama 0.24.0 sent them.

const chat = z.object({
  model: z.string(),
  messages: z.array(z.object({ content: z.string() })),
  think: z.unknown().optional(),
  truncate: z.boolean().default(true),
  options: z.object({ num_ctx: z.number().default(4096) }).prefault({}),
});

export function lines(list: unknown[], ending: "close" | "cut" = "close"): Respond {
  return (response) => {
    response.writeHead(200, { "content-type": "application/x-ndjson" });
    response.write(list.map((line) => `${JSON.stringify(line)}\n`).join(""), () =>
      ending === "close" ? response.end() : response.socket?.end(),
    );
  };
}

export function said(content: string) {
  return { model: "tiny", message: { role: "assistant", content }, done: false };
}

export function done(reason: string, promptTokens = 100) {
  const counts = { prompt_eval_count: promptTokens, eval_count: 20 };
  return { ...said(""), done: true, done_reason: reason, ...counts };
}

/** A model that cannot think, behind a window that cuts a prompt unless told not to. */
export function ollama({ trainedFor = 131_072, charactersPerToken = 4 } = {}): Respond {
  return (response, request) => {
    const { model, messages, think, truncate, options } = chat.parse(request.body);
    const window = Math.min(options.num_ctx, trainedFor);
    const tokens = Math.ceil((messages[0]?.content.length ?? 0) / charactersPerToken);
    const refuse = (error: string) => json(400, { error })(response, request);
    if (think) refuse(`"${model}" does not support thinking`);
    else if (tokens > window && !truncate) refuse("the input length exceeds the context length");
    else lines([said("Yes"), done("stop", Math.min(tokens, window))])(response, request);
  };
}
