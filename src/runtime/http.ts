import { once } from "node:events";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import type { Config } from "../config/config.ts";
import { errorMessage, UsageError } from "../lib/errors.ts";
import type { Log } from "../lib/log.ts";
import type { Metrics } from "./metrics.ts";
import type { ChatHandler } from "../chat/contract.ts";
import { InFlight, within } from "../lib/async.ts";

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

/** Enough to read a thread. A message that takes longer is in the inbox, for the next process. */
const SETTLE_MS = 4_000;

/** What people have asked of this process and it has not yet dealt with. */
export class InFlightRequests {
  readonly #requests = new InFlight();
  #deadline: number | undefined;

  watch(handler: ChatHandler): ChatHandler {
    return {
      onMessage: (message) => this.#requests.track(handler.onMessage(message)),
      onCommand: (command) => this.#requests.track(handler.onCommand(command)),
      onPress: (press) => this.#requests.track(handler.onPress(press)),
      onSubmit: (submission, onKept) => this.#requests.track(handler.onSubmit(submission, onKept)),
      onJoin: (joining) => this.#requests.track(handler.onJoin(joining)),
      onHome: (visit) => this.#requests.track(handler.onHome(visit)),
    };
  }

  /** Resolves when none is left. All calls share one deadline, which the first sets. */
  async settled(): Promise<void> {
    this.#deadline ??= Date.now() + SETTLE_MS;
    await within(Math.max(0, this.#deadline - Date.now()), this.#requests.settled());
  }
}
