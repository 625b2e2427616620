import { randomUUID } from "node:crypto";
import { isServed } from "../service/access.ts";
import { shortHash } from "../service/ids.ts";
import type { Service } from "../service/service.ts";
import { welcomeView } from "../messages/notices.ts";
import { type Chat, ChatError, type Joining } from "./contract.ts";

const TEN_YEARS_MS = 3650 * 86_400_000;

/** Says hello once, however often the bot is added and however many processes hear of it. */
export async function welcome(
  service: Service,
  chat: Chat,
  { id, places }: Joining,
): Promise<void> {
  const place = places.find((it) => isServed(service.config, it, false));
  if (!place) return;
  const { leases } = service.store;
  const marker = shortHash(`welcome:${chat.platform}:${id}`);
  const [key, owner] = [`welcome.${marker}`, randomUUID()];
  if (!(await leases.acquire(key, owner, TEN_YEARS_MS))) return;
  try {
    await chat.post(place, welcomeView(), marker);
  } catch (error) {
    // After any other failure, the post may have arrived.
    if (error instanceof ChatError && error.retryAfterMs === null) await leases.release(key, owner);
    throw error;
  }
}
