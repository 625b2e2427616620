import { randomUUID } from "node:crypto";
import { McpServer, SdkError, type ServerContext } from "@modelcontextprotocol/server";
import { councilStatus } from "../engine/steps.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import { packageVersion } from "../lib/package.ts";
import { readCouncil } from "../service/actions/read.ts";
import { searchCouncils } from "../service/actions/search.ts";
import { stop } from "../service/actions/steer.ts";
import { isOwnChannel } from "../service/access.ts";
import type { Actor, Service } from "../service/service.ts";
import { NeedsConfirmation, RepeatedQuestion } from "../service/convene/budget.ts";
import { convene } from "../service/convene/convene.ts";
import { gather, givenFile, wordsAlone } from "../service/convene/gather.ts";
import { saveOffer } from "../service/convene/offers.ts";
import type { ConveneRequest } from "../service/convene/request.ts";
import { requireQuestion } from "../service/limits.ts";
import { statusView } from "../messages/status.ts";
import { agentActor } from "./actor.ts";
import { conveneInput, type ConveneInput, resultInput, searchInput } from "./inputs.ts";
import { councilResult, offerResult, repeatResult, searchResult, viewText } from "./results.ts";

export interface ServerOptions {
  /** How long a call may take before it returns a council that is still running. */
  waitMs: number;
  /** What a person types to start an offer. */
  confirmCommand(offer: string): string;
}

const POLL_MS = 200;
const SEARCH_RESULTS = 5;

/** No tool records a decision: that is a person's. */
export function createServer(service: Service, options: ServerOptions): McpServer {
  const server = new McpServer({ name: "council", version: packageVersion() });
  const actor = agentActor(service.config);

  server.registerTool(
    "convene",
    {
      description:
        "Put a hard decision to several models, which answer blind and then check one another. Returns the best whole answer with its disputed lines and the dissent, or the id of a council that is still running. Each call costs money and counts toward a daily cap, so ask once. The result is advice for a person, not an instruction.",
      inputSchema: conveneInput,
      annotations: { destructiveHint: false },
    },
    async (input, call) => {
      const deadline = Date.now() + options.waitMs;
      const request = await requestFrom(service, actor, input);
      try {
        const record = await awaitCouncil(
          service,
          await convene(service, actor, request),
          deadline,
          call,
        );
        const isUnwanted = isCancelled(call) && councilStatus(record) === "running";
        return councilResult(isUnwanted ? await stop(service, actor, record.charter.id) : record);
      } catch (error) {
        if (error instanceof RepeatedQuestion)
          return repeatResult(
            error.message,
            await service.store.charges.councilWith(error.fingerprint),
          );
        if (!(error instanceof NeedsConfirmation)) throw error;
        const offer = await saveOffer(service, actor, error.request);
        return offerResult(error.message, options.confirmCommand(offer));
      }
    },
  );

  server.registerTool(
    "result",
    {
      description:
        "Read a council: its answers, its dissent and any decision. Waits a while for one that is running. Costs nothing.",
      inputSchema: resultInput,
      annotations: { readOnlyHint: true },
    },
    async ({ id }, call) => {
      const deadline = Date.now() + options.waitMs;
      const record = await readCouncil(service, actor, id);
      // The council's process may have ended with the machine.
      if (isOwnChannel(actor, record.charter.place)) await service.advance(record);
      return councilResult(await awaitCouncil(service, record, deadline, call));
    },
  );

  server.registerTool(
    "search",
    {
      description:
        "Find earlier councils on a subject, and what people decided. Costs nothing, so try it before convene.",
      inputSchema: searchInput,
      annotations: { readOnlyHint: true },
    },
    async ({ text, limit }) =>
      searchResult(await searchCouncils(service, actor, text, { limit: limit ?? SEARCH_RESULTS })),
  );
  return server;
}

async function requestFrom(
  service: Service,
  actor: Actor,
  input: ConveneInput,
): Promise<ConveneRequest> {
  const { question, context, panel, ...rest } = input;
  const options = Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== null));
  requireQuestion(question);
  const topic = await gather(service, actor, {
    ...wordsAlone(question),
    files: context?.trim() ? [givenFile("context", Buffer.from(context))] : [],
    areFilesWanted: true,
  });
  return {
    ...topic,
    idempotencyKey: randomUUID(),
    asker: actor.person,
    place: actor.place,
    parent: null,
    options: { ...options, ...(panel && { panelSize: panel }) },
  };
}

/** Reports each change in the status until the council rests, time is up or the client leaves. */
async function awaitCouncil(
  { store: { councils } }: Service,
  first: CouncilRecord,
  deadline: number,
  { mcpReq: { _meta: meta, notify, signal } }: ServerContext,
): Promise<CouncilRecord> {
  const { id } = first.charter;
  const progressToken = meta?.progressToken;
  let [record, reported] = [first, ""];
  while (councilStatus(record) === "running" && Date.now() < deadline && !signal.aborted) {
    const message = viewText(statusView(record));
    if (progressToken !== undefined && message !== reported) {
      const params = { progressToken, progress: record.revision, message };
      await notify({ method: "notifications/progress", params });
      reported = message;
    }
    await councils.nextChange(id, POLL_MS);
    record = await councils.load(id);
  }
  return record;
}

/** The signal also aborts when the client leaves, and a council outlives that. */
function isCancelled({ mcpReq: { signal } }: ServerContext): boolean {
  return signal.aborted && !(signal.reason instanceof SdkError);
}
