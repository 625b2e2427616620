import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { MAIN } from "../support/bot.ts";

/** The official client, which starts the command elsewhere and points it at `cwd`. */
export async function connectAgent({ env, cwd, main = MAIN, args = [] }) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [main, "mcp", "--dir", cwd, ...args],
      env,
      cwd: "/",
    }),
  );
  onTestFinished(() => client.close());
  return {
    client,
    call: async (name, input, options) => {
      const result = await client.callTool({ name, arguments: input }, options);
      const { isError = false, content, structuredContent } = result;
      return { isError, text: content[0].text, data: structuredContent };
    },
  };
}
