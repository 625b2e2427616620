import { once } from "node:events";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import type { Config } from "../config/config.ts";
import { errorMessage, UsageError } from "../lib/errors.ts";
import type { Log } from "../lib/log.ts";
import type { Metrics } from "./metrics.ts";

interface Site {
  config: Config;
  log: Log;
  slackEvents: RequestListener | null;
  /** The names of the parts that keep this process from being ready. */
  failing: () => Promise<string[]>;
  metrics: Metrics;
}

/** Returns the function that stops serving. */
export async function serve(site: Site): Promise<() => void> {
  const { config, log, slackEvents } = site;
  const server = createServer((request, response) => {
    const [path] = (request.url ?? "").split("?");
    if (path === "/slack/events" && slackEvents) slackEvents(request, response);
    else {
      answer(site, path, response).catch((err: unknown) => {
        log.error({ err, path }, "could not answer a request");
        response.writeHead(500).end();
      });
    }
  });
  try {
    await once(server.listen(config.port, config.host), "listening");
  } catch (error) {
    const problem = `Cannot listen on ${config.host}:${config.port} (${errorMessage(error)}). Set PORT to a free port.`;
    if (slackEvents) throw new UsageError(problem, { cause: error });
    log.warn(`${problem} Running without health checks.`);
  }
  return () => server.close().closeAllConnections();
}

async function answer(
  { failing, metrics }: Site,
  path: string | undefined,
  response: ServerResponse,
): Promise<void> {
  const send = (status: number, body: string, type = "text/plain"): void =>
    void response.writeHead(status, { "content-type": type }).end(body);
  if (path === "/healthz") return send(200, "ok\n");
  if (path === "/metrics") return send(200, await metrics.read(), metrics.contentType);
  if (path !== "/readyz") return send(404, "");
  const parts = await failing();
  return parts.length === 0 ? send(200, "ok\n") : send(503, `not ready: ${parts.join(", ")}\n`);
}
