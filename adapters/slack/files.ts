import type { Person, Place } from "../../src/engine/record/place.ts";
import { type Attachment, ChatError } from "../../src/chat/contract.ts";
import { readAtMost } from "../download.ts";
import type { OutFile } from "../../src/view/view.ts";
import { slackErrorCode } from "./errors.ts";
import { toAttachment } from "./messages.ts";
import { pageKind, standardHtml } from "./pages.ts";
import { AS_WRITTEN, renderBlocks, renderNotification } from "./render.ts";
import { placeIn, type Session, TIMEOUT_MS } from "./session.ts";
import { phrase } from "../../src/words/words.ts";

const GONE = new Set(["file_not_found", "file_deleted"]);

/** Gives the file's id. */
export async function upload(
  { client }: Session,
  place: Place,
  file: OutFile,
): Promise<string | null> {
  const content = { file: Buffer.from(file.content), filename: file.name };
  const { files: completions } = await client.filesUploadV2(
    place.thread === null
      ? { ...content, channel_id: place.channel }
      : { ...content, channel_id: place.channel, thread_ts: place.thread },
  );
  return completions[0]?.files?.[0]?.id ?? null;
}

export async function removeFile({ client }: Session, id: string): Promise<void> {
  try {
    await client.files.delete({ file: id });
  } catch (error) {
    if (!GONE.has(slackErrorCode(error) ?? "")) throw error;
  }
}

/** An upload needs the conversation's id. Posting to a user reveals it without `im:write`. */
export async function uploadPrivately(
  session: Session,
  to: Person,
  title: string,
  file: OutFile,
): Promise<void> {
  const view = { title, sections: [], buttons: [] };
  const { channel } = await session.client.chat.postMessage({
    channel: to.id,
    text: renderNotification(view),
    blocks: renderBlocks(view, null),
    ...AS_WRITTEN,
  });
  if (!channel) throw new Error("the reply named no conversation");
  await upload(session, placeIn(session, channel, null), file);
}

export async function downloadSlackFile(
  { client }: Session,
  attachment: Attachment,
  maxBytes: number,
): Promise<Uint8Array> {
  const { name } = attachment;
  const { file } = await client.files.info({ file: attachment.ref });
  const url = URL.parse(file?.url_private ?? "");
  // A linked document's address is another company's, which must not be sent the token.
  if (!file || !url || !isSlack(url, client.slackApiUrl)) {
    throw new ChatError(
      phrase("{name} is not stored in Slack. Upload a copy of it.", { name }),
      null,
    );
  }
  const response = await fetch(url, {
    headers: { authorization: `Bearer ${client.token}` },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const isPage = response.headers.get("content-type")?.startsWith("text/html") ?? false;
  if (response.ok && (!isPage || toAttachment(file).mimeType === "text/html")) {
    const bytes = await readAtMost(response, name, maxBytes);
    if (pageKind(file)) {
      const page = standardHtml(file, bytes.toString());
      if (page !== null) return Buffer.from(page);
    } else if (!isPage || bytes.length === attachment.sizeBytes) {
      // Only its size tells an attached page from the sign-in page.
      return bytes;
    }
  } else {
    await response.body?.cancel();
  }
  if (response.status === 429 || response.status >= 500) throw new Error(`HTTP ${response.status}`);
  throw new ChatError(
    phrase(
      "Slack sent {status, select, 200 {a sign-in page} other {HTTP {status}}} in place of {name}. Check that the app has the files:read scope, and reinstall it.",
      { status: response.status, name },
    ),
    null,
  );
}

function isSlack(url: URL, apiUrl: string): boolean {
  const isSlackHost = url.protocol === "https:" && url.hostname.endsWith(".slack.com");
  return isSlackHost || url.origin === new URL(apiUrl).origin;
}
