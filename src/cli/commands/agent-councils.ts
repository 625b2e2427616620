import { agentActor } from "../../mcp/actor.ts";
import { takeOffer } from "../../service/convene/offers.ts";
import { Foreground } from "../foreground.ts";
import { readConfig } from "../read-config.ts";
import { watchToEnd, type WatchOptions } from "../watch.ts";

// The commands that run a council which an agent asked for.

/** The council stays the agent's, and counts toward the agent's cap. */
export function confirmCommand(offer: string, options: WatchOptions): Promise<void> {
  return Foreground.run(readConfig(), async (foreground) => {
    const { service } = foreground;
    const actor = { ...agentActor(service.config), reach: "own channel" as const };
    const { charter } = await takeOffer(service, actor, offer);
    await watchToEnd(foreground, charter.id, options);
  });
}

/** Unlike `resume`, `work` opens no phase that waits for a person. */
export function workCommand(id: string): Promise<void> {
  return Foreground.run(readConfig(), async (foreground) => {
    const { service } = foreground;
    await service.advance(await service.store.councils.load(id));
    await foreground.watch(id);
  });
}
