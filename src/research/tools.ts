import type { CallToolResult } from "@modelcontextprotocol/client";
import type { ToolServerSettings } from "../config/research.ts";
import { InFlight } from "../lib/async.ts";
import { clip, printable } from "../text/text.ts";
import { phrase } from "../words/words.ts";
import { LookUpFailed } from "./failure.ts";
import { ToolConnection } from "./tools-connection.ts";
import { describeToolTrouble, toolTrouble } from "./tools-trouble.ts";

export interface ToolListing {
  tool: string;
  description: string;
  inputSchema: object;
}

const RESULT_CHARACTERS = 200_000;

/** The company's MCP servers. Each is started at its first use. Every failure is a `LookUpFailed`. */
export class ToolServers {
  readonly #servers: Map<string, ToolServerSettings>;
  readonly #connections = new Map<string, ToolConnection>();
  readonly #closing = new InFlight();
  #isClosed = false;

  constructor(servers: Record<string, ToolServerSettings>) {
    this.#servers = new Map(Object.entries(servers));
  }

  /** The allowed tools that the server has. */
  async list(server: string, signal?: AbortSignal): Promise<ToolListing[]> {
    const allowed = this.#servers.get(server)?.allow ?? [];
    if (allowed.length === 0) return [];
    const tools = await this.#use(server, signal, (it) => it.listTools());
    return tools
      .filter(({ name }) => allowed.includes(name))
      .map(({ name, description = "", inputSchema }) => ({ tool: name, description, inputSchema }));
  }

  async call(
    server: string,
    tool: string,
    args: Record<string, unknown>,
    signal: AbortSignal,
  ): Promise<string> {
    if (!this.#servers.get(server)?.allow.includes(tool)) {
      throw new LookUpFailed(phrase("That tool is not allowed. Ask an admin if it should be."));
    }
    return this.#use(server, signal, async (connection) => {
      const result = await connection.callTool(tool, args, signal);
      // A tool's own words stay out of the failure, which is posted in the thread.
      if (result.isError) {
        throw new LookUpFailed(
          phrase("{server} could not do what {tool} was asked.", { server, tool }),
        );
      }
      return resultText(connection.withoutSecrets(wholeText(result)));
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const [server, connection] of this.#connections) this.#drop(server, connection);
    await this.#closing.settled();
  }

  async #use<T>(
    server: string,
    signal: AbortSignal | undefined,
    work: (connection: ToolConnection) => Promise<T>,
    mayRenew = true,
  ): Promise<T> {
    const settings = this.#servers.get(server);
    if (!settings || this.#isClosed || signal?.aborted) {
      throw new LookUpFailed(
        phrase("{server} was not asked: the look-up was stopped.", { server }),
      );
    }
    const connection = this.#connect(server, settings);
    try {
      return await untilAborted(work(connection), signal);
    } catch (error) {
      if (signal?.aborted) {
        // One slow call is no reason to cut off the others, but a stuck server must be replaced.
        connection.ping().catch(() => this.#drop(server, connection));
        throw new LookUpFailed(describeToolTrouble("too-slow", server));
      }
      if (error instanceof LookUpFailed) throw error;
      const trouble = toolTrouble(error);
      // The server may have restarted, and so have turned the old session away unheard.
      if (trouble === "wrong-address" && mayRenew) {
        this.#drop(server, connection);
        return this.#use(server, signal, work, false);
      }
      throw new LookUpFailed(describeToolTrouble(trouble, server));
    }
  }

  #connect(server: string, settings: ToolServerSettings): ToolConnection {
    const open = this.#connections.get(server);
    if (open) return open;
    const connection = new ToolConnection(settings, () => this.#drop(server, connection));
    this.#connections.set(server, connection);
    return connection;
  }

  #drop(server: string, connection: ToolConnection): void {
    if (this.#connections.get(server) !== connection) return;
    this.#connections.delete(server);
    void this.#closing.track(connection.close());
  }
}

/** A start and a listing are shared by all callers, so one who leaves only stops waiting. */
function untilAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  const { promise, reject } = Promise.withResolvers<never>();
  signal?.addEventListener("abort", reject);
  return Promise.race([work, promise]).finally(() => signal?.removeEventListener("abort", reject));
}

// The notes in a result are for the seats, and so in English.

function wholeText({ content, structuredContent }: CallToolResult): string {
  const parts = content.map((part) => {
    if (part.type === "text") return part.text;
    if (part.type === "resource_link") return `[Not read: a link to ${part.name}, ${part.uri}]`;
    if (part.type !== "resource") return `[Not read: ${part.type}, ${part.mimeType}]`;
    return "text" in part.resource ? part.resource.text : `[Not read: ${part.resource.uri}]`;
  });
  if (structuredContent !== undefined && !content.some(({ type }) => type === "text")) {
    parts.push(JSON.stringify(structuredContent));
  }
  return parts.join("\n\n");
}

function resultText(whole: string): string {
  const note = whole.length > RESULT_CHARACTERS ? "\n\n[Not read: the rest of a long result]" : "";
  return printable(clip(whole, RESULT_CHARACTERS)) + note;
}
