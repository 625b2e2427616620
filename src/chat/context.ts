import { channelKey } from "../council/record/place.ts";
import type { Actor } from "../service/actor.ts";
import type { Service } from "../service/service.ts";
import type { Chat, Incoming } from "./contract.ts";

/** What one message, command, press or submission is answered with. */
export interface ChatContext {
  service: Service;
  chat: Chat;
  actor: Actor;
}

/** The same each time that the platform delivers the event. */
export function idempotencyKeyOf({ place, id }: Pick<Incoming, "place" | "id">): string {
  return `${channelKey(place)}:${id}`;
}
