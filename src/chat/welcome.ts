import { isServed } from "../service/access.ts";
import { shortHash } from "../service/ids.ts";
import { doOnce } from "../service/inbox.ts";
import type { Service } from "../service/service.ts";
import { welcomeView } from "../messages/notices.ts";
import { type Chat, ChatError, type Joining } from "./contract.ts";
import { inLanguage } from "../words/words.ts";
import { configFor } from "../config/channels.ts";

/** Says hello once, however often the bot is added and however many processes hear of it. */
export async function welcome(
  service: Service,
  chat: Chat,
  { id, places, locale }: Joining,
): Promise<void> {
  const place = places.find((it) => isServed(service.config, it, false));
  if (!place) return;
  const marker = shortHash(`welcome:${chat.platform}:${id}`);
  const language = configFor(service.config, place).language ?? locale;
  await doOnce(
    service,
    `welcome.${marker}`,
    () => inLanguage(language, () => chat.post(place, welcomeView(), marker)),
    // After any other failure, the post may have arrived.
    (error) => error instanceof ChatError && error.retryAfterMs === null,
  );
}
