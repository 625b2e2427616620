import type { Charter } from "../engine/record/charter.ts";
import { workingTitle } from "../debate/verdict/working-title.ts";
import type { OpenThread, OpenedThread } from "../service/convene/convene.ts";
import type { ConveneRequest } from "../service/convene/request.ts";
import { shortHash } from "../service/ids.ts";
import { restoreNames } from "../text/aliases.ts";
import { clip, oneLine } from "../text/text.ts";
import { rootView } from "../messages/notices.ts";
import { type Chat, ChatError } from "./contract.ts";
import { t } from "../words/words.ts";

const TITLE_CHARACTERS = 90;

export function threadOpener(chat: Chat, isResumed = false): OpenThread {
  return (request, charter) => openThread(chat, request, charter, isResumed);
}

async function openThread(
  chat: Chat,
  { under, place, idempotencyKey }: ConveneRequest,
  charter: Charter,
  isResumed: boolean,
): Promise<OpenedThread> {
  if (!under) return { place, root: null };
  const asked = restoreNames(workingTitle(charter), charter.aliases);
  const title = clip(oneLine(t("Council: {title}", { title: asked })), TITLE_CHARACTERS);
  if (under !== "a new message")
    return { place: await chat.openThread(place, under.messageId, title), root: null };

  const marker = shortHash(idempotencyKey);
  const earlier = isResumed ? await chat.find(place, marker) : null;
  const messageId =
    earlier ??
    (await chat
      .post(place, rootView(charter.asker.name, asked), marker)
      .catch(async (error: unknown) => {
        const mayHaveArrived = error instanceof ChatError && error.retryAfterMs !== null;
        const found = mayHaveArrived ? await chat.find(place, marker) : null;
        if (found === null) throw error;
        return found;
      }));
  const root = { state: "posted" as const, messageId, link: chat.link(place, messageId) };
  return { place: await chat.openThread(place, messageId, title), root };
}
