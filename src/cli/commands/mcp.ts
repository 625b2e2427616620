import { spawn } from "node:child_process";
import { once } from "node:events";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { councilStatus } from "../../engine/steps.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import { createLog } from "../../lib/log.ts";
import { createServer } from "../../mcp/server.ts";
import { Runtime } from "../../runtime/runtime.ts";
import { readConfig } from "../read-config.ts";

export interface McpOptions {
  wait: number;
}

export async function mcpCommand({ wait }: McpOptions): Promise<void> {
  const config = readConfig();
  const runtime = await Runtime.open(config, createLog(config.logLevel ?? "error"));
  const service = { ...runtime.service, advance: inOwnProcess() };
  const folder = `'${process.cwd().replaceAll("'", String.raw`'\''`)}'`;
  const server = serveStdio(() =>
    createServer(service, {
      waitMs: wait * 1000,
      confirmCommand: (offer) => `cd ${folder} && council confirm ${offer}`,
    }),
  );
  await once(process.stdin, "close");
  await server.close();
  await runtime.close();
}

/** A client kills its server when it leaves, so each council gets a process that outlives both. */
function inOwnProcess(): (record: CouncilRecord) => Promise<void> {
  const working = new Set<string>();
  return async (record) => {
    const { id } = record.charter;
    if (councilStatus(record) !== "running" || working.has(id)) return;
    const command = [...process.execArgv, ...process.argv.slice(1, 2), "work", id];
    const child = spawn(process.execPath, command, { detached: true, stdio: "ignore" });
    working.add(id);
    child.once("close", () => working.delete(id)).unref();
    await once(child, "spawn");
  };
}
