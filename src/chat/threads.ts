import { restoreNames } from "../text/aliases.ts";
import type { Charter } from "../council/record/charter.ts";
import type { Place } from "../council/record/place.ts";
import type { Post } from "../council/record/record.ts";
import { clip, oneLine } from "../text/text.ts";
import { rootView } from "../views/forms/convene.ts";
import { type Chat, ChatError } from "./contract.ts";
import { shortHash } from "../service/ids.ts";
import type { ConveneRequest } from "../service/convene/request.ts";

/** Where a council sits, and the message that was posted for its thread to hang from. */
export interface Thread {
  place: Place;
  root: Post | null;
}

const TITLE_CHARACTERS = 90;

export async function openThreadFor(
  chat: Chat,
  { under, place, source }: ConveneRequest,
  { asker, question, aliases }: Charter,
): Promise<Thread> {
  if (!under) return { place, root: null };
  const asked = restoreNames(question, aliases);
  const title = clip(oneLine(`Council: ${asked}`), TITLE_CHARACTERS);
  if (under !== "a new message")
    return { place: await chat.openThread(place, under.messageId, title), root: null };

  const marker = shortHash(source);
  const messageId = await chat
    .post(place, rootView(asker.name, asked), marker)
    .catch(async (error: unknown) => {
      const mayHaveArrived = error instanceof ChatError && error.retryAfterMs !== null;
      const found = mayHaveArrived ? await chat.find(place, marker) : null;
      if (found === null) throw error;
      return found;
    });
  const root = { state: "posted" as const, messageId, link: chat.link(place, messageId) };
  return { place: await chat.openThread(place, messageId, title), root };
}
