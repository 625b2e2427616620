import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { Config } from "../config/config.ts";
import { messageOf, UsageError } from "../errors.ts";
import type { Log } from "../log.ts";

interface Site {
  config: Config;
  log: Log;
  slackEvents: RequestListener | null;
}

/** Returns the function that stops serving. */
export async function serve({ config, log, slackEvents }: Site): Promise<() => void> {
  const server = createServer((request, response) => {
    const [path] = (request.url ?? "").split("?");
    if (path === "/slack/events" && slackEvents) slackEvents(request, response);
    else if (path === "/healthz") response.end("ok\n");
    else response.writeHead(404).end();
  });
  try {
    await once(server.listen(config.port, config.host), "listening");
  } catch (error) {
    const problem = `Cannot listen on ${config.host}:${config.port} (${messageOf(error)}). Set PORT to a free port.`;
    if (slackEvents) throw new UsageError(problem, { cause: error });
    log.warn(`${problem} Running without health checks.`);
  }
  return () => server.close().closeAllConnections();
}
