import type { CallToolResult, Client, Tool, Transport } from "@modelcontextprotocol/client";
import type { ToolServerSettings } from "../config/research.ts";
import { packageVersion } from "../lib/package.ts";

/** Under the limit that `doctor` puts on a check. */
const START_MS = 15_000;
const PING_MS = 3_000;
/** Unless the server says how long its list of tools holds. */
const LISTING_MS = 10 * 60_000;
const STDERR_CHARACTERS = 4_000;
/** A shorter value is a setting, such as `true`, and masking it would spoil results. */
const SHORTEST_SECRET = 8;

/** One run of a server's program, or one session with its address. */
export class ToolConnection {
  readonly #settings: ToolServerSettings;
  readonly #client: Promise<Client>;
  #transport: Transport | undefined;
  #stderr = "";
  #isClosed = false;

  /** `onEnd` is called when it fails to start, or ends. */
  constructor(settings: ToolServerSettings, onEnd = (): void => {}) {
    this.#settings = settings;
    this.#client = this.#open(onEnd);
    this.#client.catch(onEnd);
  }

  /** The end of what the program wrote to standard error. For the operator, never for the chat. */
  get stderr(): string {
    return this.withoutSecrets(this.#stderr);
  }

  /** Every page of the list, allowed or not. */
  async listTools(): Promise<Tool[]> {
    return (await (await this.#client).listTools(undefined, { timeout: START_MS })).tools;
  }

  async callTool(
    name: string,
    args: Record<string, unknown>,
    signal: AbortSignal,
  ): Promise<CallToolResult> {
    return (await this.#client).callTool({ name, arguments: args }, { signal });
  }

  /** By a listing, since the protocol's latest version has no ping. */
  async ping(): Promise<void> {
    await (await this.#client).listTools(undefined, { timeout: PING_MS, cacheMode: "bypass" });
  }

  withoutSecrets(text: string): string {
    return Object.values(this.#settings.variables)
      .map((value) => value?.replace(/^(Bearer|Basic|Token) /i, "") ?? "")
      .filter((value) => value.length >= SHORTEST_SECRET)
      .reduce((rest, value) => rest.replaceAll(value, "[secret masked]"), text);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#transport?.close();
  }

  async #open(onEnd: () => void): Promise<Client> {
    const { transport: to, variables } = this.#settings;
    const unsetVariable = Object.keys(variables).find((name) => variables[name] === null);
    if (unsetVariable) throw Object.assign(new Error("A variable is not set."), { unsetVariable });
    const [{ Client, StreamableHTTPClientTransport }, { StdioClientTransport }] = await Promise.all(
      [import("@modelcontextprotocol/client"), import("@modelcontextprotocol/client/stdio")],
    );
    if (this.#isClosed) throw new Error("The connection was closed before it opened.");
    let transport: Transport;
    if ("url" in to) {
      const requestInit = { headers: to.headers };
      transport = new StreamableHTTPClientTransport(new URL(to.url), { requestInit });
    } else {
      const program = new StdioClientTransport({ ...to, stderr: "pipe" });
      program.stderr?.on("data", (chunk: Buffer) => {
        this.#stderr = (this.#stderr + chunk.toString()).slice(-STDERR_CHARACTERS);
      });
      transport = program;
    }
    // The client closes a failed transport without waiting, and a second close would return at once.
    const close = transport.close.bind(transport);
    let closing: Promise<void> | undefined;
    transport.close = () => (closing ??= Promise.resolve().then(close));
    this.#transport = transport;

    const client = new Client(
      { name: "council", version: packageVersion() },
      // Asking a program for its version of the protocol would start it twice.
      {
        defaultCacheTtlMs: LISTING_MS,
        versionNegotiation: { mode: "url" in to ? "auto" : "legacy" },
      },
    );
    await client.connect(transport, { timeout: START_MS });
    // oxlint-disable-next-line unicorn/prefer-add-event-listener -- the client has only this hook
    client.onclose = onEnd;
    return client;
  }
}
