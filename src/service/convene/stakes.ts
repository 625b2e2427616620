import { configFor } from "../../config/channels.ts";
import { NO_QUESTION } from "../../engine/record/topic.ts";
import { readMessage } from "../read-message.ts";
import type { Actor, Service } from "../service.ts";
import type { AdmittedRequest } from "./request.ts";

/** `tier: auto` goes by the stakes, so the reader weighs a question that it has not yet seen. */
export async function withStakes(
  service: Service,
  actor: Actor,
  request: AdmittedRequest,
): Promise<AdmittedRequest> {
  const { options, place, question, stakes } = request;
  const isAuto = (options.tier ?? configFor(service.config, place).tier) === "auto";
  // A paste-in council sends nothing to any model.
  if (!isAuto || stakes || options.paste || !question || question === NO_QUESTION) return request;
  const { reading } = await readMessage(
    service,
    { ...actor, place, capped: request.capped },
    {
      text: `convene a council: ${question}`,
      mentions: [],
      isInThread: false,
      council: null,
      vocabulary: { lenses: [], panels: [] },
    },
  );
  return reading && "options" in reading.intent
    ? { ...request, stakes: reading.intent.stakes }
    : request;
}
