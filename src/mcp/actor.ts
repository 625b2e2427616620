import { commandActor, operator, TERMINAL } from "../../adapters/terminal/identity.ts";
import type { Config } from "../config/config.ts";
import type { Place } from "../engine/record/place.ts";
import type { Actor } from "../service/service.ts";

/** One thread for every run, so that a repeated question is known after a restart. */
const AGENTS: Place = { ...TERMINAL, channel: "mcp", thread: null };

/** The name comes from the login and not from the client, which could change it to escape the cap. */
export function agentActor({ mcp }: Config): Actor {
  return {
    ...commandActor(`${operator().name}'s agent`),
    place: AGENTS,
    reach: { channels: [AGENTS.channel, TERMINAL.channel, ...mcp.channels] },
    capped: true,
  };
}
