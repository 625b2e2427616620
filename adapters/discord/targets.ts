import {
  type APIInteraction,
  ApplicationCommandType,
  type Client,
  GatewayDispatchEvents,
  InteractionType,
} from "discord.js";
import { LRUCache } from "lru-cache";
import type { RawMessage } from "./messages.ts";

/** Long enough to fill in a form, and shorter than the life of an attachment's signed address. */
const TARGET_TTL_MS = 3_600_000;

/** Gives the whole of a message that arrived blank, unless it has been edited since. */
export type Targets = (blank: RawMessage) => RawMessage | undefined;

/**
 * The message command carries its target whole, even without the Message Content intent, but its
 * form's submission does not. The copy stays in memory, so an abandoned form leaves nothing stored.
 */
export function keepTargets(client: Client): Targets {
  const copies = new LRUCache<string, RawMessage>({ max: 500, ttl: TARGET_TTL_MS });
  client.ws.on(GatewayDispatchEvents.InteractionCreate, ({ type, data }: APIInteraction) => {
    if (type !== InteractionType.ApplicationCommand) return;
    if (data.type !== ApplicationCommandType.Message) return;
    copies.set(data.target_id, data.resolved.messages[data.target_id]);
  });
  return ({ id, edited_timestamp }) => {
    const copy = copies.get(id);
    return copy?.edited_timestamp === edited_timestamp ? copy : undefined;
  };
}
