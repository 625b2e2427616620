import { clip, oneLine } from "../text/text.ts";
import { Refusal } from "../lib/errors.ts";
import { type Attachment, type Chat, ChatError } from "./contract.ts";
import { CONTEXT_CHARACTERS } from "../service/limits.ts";

/** `text` is null for a file that was not read. If it looked like text, `name` also says why. */
export interface ReadAttachment {
  name: string;
  text: string | null;
}

const TEXT_TYPE = /^text\/|[/+](json|xml|x?-?yaml|toml|sql|javascript|typescript|x-sh)\b/;
const TEXT_NAME =
  /\.(txt|md|markdown|csv|tsv|log|json|ya?ml|toml|ini|sql|diff|patch|[jt]sx?|py|go|rs|rb|java)$/i;
const MAX_FILES = 20;
const NAME_CHARACTERS = 60;

/** A file that the asker attached must be read. One from earlier in the thread may have gone. */
export async function readAttachments(
  chat: Chat,
  earlier: Attachment[],
  own: Attachment[],
): Promise<ReadAttachment[]> {
  const all = [...earlier, ...own];
  const texts = all.filter(isText);
  const bytes = texts.reduce((total, { sizeBytes }) => total + sizeBytes, 0);
  if (texts.length > MAX_FILES || bytes > CONTEXT_CHARACTERS) {
    throw new Refusal(
      `The text attachments come to ${texts.length} files and ${Math.ceil(bytes / 1000)} kB, and the limit is ${MAX_FILES} files and ${CONTEXT_CHARACTERS / 1000} kB. Ask in a new thread, with only the parts that matter.`,
    );
  }
  return Promise.all(all.map((it) => read(chat, it, own.includes(it))));
}

function isText({ mimeType, name }: Attachment): boolean {
  return !mimeType.startsWith("image/") && (TEXT_TYPE.test(mimeType) || TEXT_NAME.test(name));
}

async function read(
  chat: Chat,
  attachment: Attachment,
  isNeeded: boolean,
): Promise<ReadAttachment> {
  const name = clip(oneLine(attachment.name), NAME_CHARACTERS);
  if (!isText(attachment)) return { name, text: null };
  try {
    const text = new TextDecoder().decode(await chat.download(attachment));
    return text.includes("\0") ? { name: `${name} (not UTF-8 text)`, text: null } : { name, text };
  } catch (error) {
    if (isNeeded || !(error instanceof ChatError) || error.retryAfterMs !== null) throw error;
    return { name: `${name} (${error.message})`, text: null };
  }
}
