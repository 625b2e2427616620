import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LLMock } from "@copilotkit/aimock";
import { stringify } from "yaml";
import { fenced, kindOf, lensOf, replyTo, type Script } from "./panel/replies.ts";

export { replyTo, SAID } from "./panel/replies.ts";

const price = { input: 2, output: 10 };
const MODELS = [
  { provider: "anthropic", id: "claude-sonnet-5-5", price },
  { provider: "openai", id: "gpt-6.1-sol", price },
  { provider: "google", id: "gemini-3.8-flash", price },
];
const REFEREE = { provider: "anthropic", id: "claude-opus-5-5", price };

interface Call {
  kind: string;
  /** Null for the referee. */
  lens: string | null;
  model: string;
  question: string;
  context: string;
  /** What the reader was given to read. */
  message: string;
  prompt: string;
  receivedAt: number;
}

/** Picks calls: by a test of its own, or by text that the named fields contain. */
type Match = Partial<Record<keyof Call, string>> | ((call: Call) => boolean);
/** The model's text, an HTTP error, or nothing for the usual reply. */
type Reply = string | { status: number; message?: string } | undefined;

interface PanelOptions extends Script {
  /** Laid over the council.yaml that the panel writes. */
  settings?: object;
  onReply?: (reply: Reply) => void;
}

/** Three vendors on loopback. `env` points the product at them. */
export async function startPanel({ settings, onReply, ...script }: PanelOptions = {}) {
  const calls: Call[] = [];
  const readings = new Map<string, object>();
  const rules = new Set<{ match: Match; answer: (call: Call) => Reply | Promise<Reply> }>();

  async function respond(request) {
    const call = toCall(request);
    calls.push(call);
    for (const { answer } of [...rules].filter(({ match }) => matches(call, match)).toReversed()) {
      const reply = await answer(call);
      if (reply !== undefined) return send(call, reply);
    }
    if (call.kind === "reader") return send(call, readingOf(call));
    return send(call, replyTo(call.prompt, script));
  }

  /** A message that no test has scripted fails, so that nothing here guesses at language. */
  function readingOf({ message }: Call): NonNullable<Reply> {
    const reading = readings.get(withoutMention(message));
    if (!reading) return { status: 400, message: `No reading is scripted for: ${message}` };
    return JSON.stringify({ sure: true, language: "en", ...reading });
  }

  function send(call: Call, reply: NonNullable<Reply>) {
    onReply?.(reply);
    return toResponse(call, reply);
  }

  /** The latest override answers first. Returns the undo. */
  function override(match: Match, reply: Reply | ((call: Call) => Reply | Promise<Reply>)) {
    const rule = { match, answer: typeof reply === "function" ? reply : () => reply };
    rules.add(rule);
    return () => void rules.delete(rule);
  }

  const mock = new LLMock({ host: "127.0.0.1", port: 0, chunkSize: 400, journalMaxEntries: 1 });
  await mock.on({ predicate: () => true }, respond).start();
  const folder = await mkdtemp(join(tmpdir(), "council-panel-"));
  const configPath = join(folder, "council.yaml");
  await writeFile(configPath, toYaml(mock.url, settings));
  const releases = new Set<() => void>();

  return {
    env: { COUNCIL_CONFIG: configPath, PANEL_API_KEY: "fake-panel-key" },
    url: mock.url,
    /** What the vendors have received, in order, held calls included. The reader's only if asked for by kind. */
    calls: (match: Match = {}) => calls.filter((call) => matches(call, match)),
    /** Scripts the reader's reply to a message, as the reader sees it. Returns the message. */
    reads(message: string, reading: object) {
      readings.set(withoutMention(message), reading);
      return message;
    },
    /** Forgets the calls received so far. */
    clear: () => void calls.splice(0),
    override,
    /** Keeps matching calls waiting. Returns the function that lets them go. */
    hold(match: Match = {}) {
      const { promise, resolve } = Promise.withResolvers<undefined>();
      const undo = override(match, () => promise);
      const release = () => {
        undo();
        releases.delete(release);
        resolve(undefined);
      };
      releases.add(release);
      return release;
    },
    /** Drops every override and lets held calls go. */
    reset() {
      rules.clear();
      for (const release of releases) release();
    },
    async close() {
      this.reset();
      await Promise.all([mock.stop(), rm(folder, { recursive: true, force: true })]);
    },
  };
}

function toYaml(url: string, settings?: object): string {
  const at = (path) => ({ baseUrl: url + path, apiKeyEnv: "PANEL_API_KEY" });
  const providers = { anthropic: at("/v1"), openai: at("/v1"), google: at("/v1beta") };
  const file = { providers, models: MODELS, referee: REFEREE, ...settings };
  return stringify(file, { aliasDuplicateObjects: false });
}

function toCall({ model, messages }): Call {
  const { content } = messages.at(-1);
  const prompt = typeof content === "string" ? content : content.map(({ text }) => text).join("");
  return {
    kind: prompt.startsWith("You read one chat message") ? "reader" : kindOf(prompt),
    lens: lensOf(prompt),
    model,
    question: fenced(prompt, "question"),
    context: fenced(prompt, "context"),
    message: fenced(prompt, "message"),
    prompt,
    receivedAt: Date.now(),
  };
}

function withoutMention(message: string): string {
  return message.replace("@council", "").trim();
}

function matches(call: Call, match: Match): boolean {
  if (call.kind === "reader" && (typeof match === "function" || match.kind !== "reader"))
    return false;
  if (typeof match === "function") return match(call);
  return Object.entries(match).every(([field, text]) => call[field]?.includes(text));
}

function toResponse({ prompt }: Call, reply: NonNullable<Reply>) {
  if (typeof reply !== "string") {
    return { status: reply.status, error: { message: reply.message ?? "The vendor failed." } };
  }
  const [input, output] = [prompt, reply].map((text) => Math.ceil(text.length / 4));
  const gemini = { promptTokenCount: input, candidatesTokenCount: output };
  return { content: reply, usage: { input_tokens: input, output_tokens: output, ...gemini } };
}
