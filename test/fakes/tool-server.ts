// An MCP server for look-ups. Run as a program it speaks stdio; `startToolServer` serves it by HTTP.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import {
  createMcpHandler,
  Server,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const say = (text) => ({ content: [{ type: "text", text }] });

const TOOLS = {
  /** Answers with the variable FACT, or else with its query. */
  search: ({ query }) => say(process.env.FACT ?? `Found: ${query}`),
  /** Answers with the result that it is given. */
  reply: (result) => result,
  about: () => say(JSON.stringify({ pid: process.pid, env: process.env })),
  hang: () => new Promise(() => {}),
  freeze: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0),
  die() {
    process.stderr.write("panic: hush\n");
    process.exit(1);
  },
  delete_page: () => say("Deleted."),
};
const PAGE = 3;

function toolServer(seen = []) {
  const server = new Server({ name: "wiki", version: "1.0.0" }, { capabilities: { tools: {} } });
  const tools = Object.keys(TOOLS).map((name) => ({
    name,
    description: `The ${name} tool.`,
    inputSchema: { type: "object", properties: { query: { type: "string" } } },
    annotations: { readOnlyHint: true },
  }));
  server.setRequestHandler("tools/list", ({ params }) => {
    seen.push("list");
    const from = Number(params?.cursor ?? 0);
    const to = from + PAGE;
    return { tools: tools.slice(from, to), ...(to < tools.length && { nextCursor: String(to) }) };
  });
  server.setRequestHandler("tools/call", ({ params }) => {
    seen.push(params.name);
    return TOOLS[params.name](params.arguments);
  });
  return server;
}

/** For an entry of `research.tools`. Its tools `die`, `hang` and `freeze` do as they say. */
export const TOOL_PROGRAM = { command: process.execPath, args: [import.meta.filename] };

export const filesystemProgram = (folder) => ({
  command: process.execPath,
  args: [
    fileURLToPath(import.meta.resolve("@modelcontextprotocol/server-filesystem/dist/index.js")),
    folder,
  ],
});

/** With `sessions` it speaks the protocol of 2025, and `restart` forgets them. */
export async function startToolServer({ token = "", sessions = false } = {}) {
  const seen = [];
  const open = new Map();
  const handler = createMcpHandler(() => toolServer(seen));

  async function answer(request) {
    const given = request.headers.get("authorization");
    if (token && given !== `Bearer ${token}`) return new Response(`Bad: ${given}`, { status: 401 });
    if (!request.url.endsWith("/mcp")) return new Response("Not found", { status: 404 });
    if (!sessions) return handler.fetch(request);
    const id = request.headers.get("mcp-session-id");
    if (id) return open.get(id)?.handleRequest(request) ?? new Response(null, { status: 404 });
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (it) => void open.set(it, transport),
    });
    await toolServer(seen).connect(transport);
    return transport.handleRequest(request);
  }

  async function serve(incoming, outgoing) {
    const { method, headers, url } = incoming;
    const body = method === "POST" ? await buffer(incoming) : null;
    const response = await answer(new Request(new URL(url, origin), { method, headers, body }));
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    Readable.from(response.body ?? []).pipe(outgoing);
  }

  const server = createServer((...exchange) => void serve(...exchange)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    url: `${origin}/mcp`,
    /** Each page of the list that was asked for, as "list", and each tool that was called. */
    seen,
    restart: () => open.clear(),
    close: () => server.close().closeAllConnections(),
  };
}

if (import.meta.main) serveStdio(() => toolServer());
