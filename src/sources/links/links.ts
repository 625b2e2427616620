import { combined, type Gathered } from "../../engine/record/source.ts";
import { sourceCharacters } from "../documents/contents.ts";
import { readDocument } from "../documents/document.ts";
import { formatOf, isBinaryFormat } from "../documents/format.ts";
import type { ReadingSettings } from "../files.ts";
import { NotRead, notRead } from "../not-read.ts";
import { type DownloadedBody, downloadLink } from "./download.ts";
import { citableLink, type Link, linksIn } from "./find.ts";
import { isListed, systemResolver } from "./guard.ts";
import { isSignInPage } from "./sign-in.ts";
import { phrase } from "../../words/words.ts";

const MOST_LINKS = 10;
/** For one link with its redirects. All are fetched at once, so it is also the whole wait. */
const TIMEOUT_MS = 15_000;

/** Every link in the texts ends among the sources or the unread. Together the sources fit `characters`. */
export async function readLinks(
  texts: string[],
  settings: ReadingSettings & { links: { hosts: string[] } },
  characters: number,
  { resolve = systemResolver, timeoutMs = TIMEOUT_MS } = {},
): Promise<Gathered> {
  const { hosts } = settings.links;
  let opened = 0;
  const open = async ({ url }: Link): Promise<DownloadedBody> => {
    if (hosts.length === 0) throw new NotRead("links-off");
    if (!url) throw new NotRead("unavailable", phrase("not a valid address"));
    if (!isListed(url, hosts)) throw new NotRead("host-not-listed");
    if (++opened > MOST_LINKS) throw new NotRead("too-many");
    return downloadLink(url, { hosts, resolve, signal: AbortSignal.timeout(timeoutMs) });
  };
  const fetched = await Promise.all(
    linksIn(texts).map(async (link) => ({ link, body: await open(link).catch(keepNotRead) })),
  );

  // One after another, so that the question's own links get the room first.
  const parts: Gathered[] = [];
  let room = characters;
  for (const { link, body } of fetched) {
    const part =
      body instanceof NotRead
        ? notRead(link.name, body.why.cause, body.why.detail)
        : await readLinkBody(link, body, settings, room);
    for (const source of part.sources) room -= sourceCharacters(source);
    parts.push(part);
  }
  return combined(parts);
}

export async function readLinkBody(
  { name, url }: Link,
  body: DownloadedBody,
  settings: ReadingSettings,
  characters: number,
): Promise<Gathered> {
  const document = { name, link: url && citableLink(url), ...body };
  const format = await formatOf(document, body.bytes);
  // The few images that a council pays for are kept for those that people attach.
  if (format === "image")
    return notRead(name, "unsupported", phrase("an image is read only if attached"));
  // Listing a host allows its pages, but not its documents.
  if (isBinaryFormat(format) && !settings.documents) {
    return notRead(name, "documents-off");
  }
  const { sources, unread } = await readDocument(document, characters);
  const text = sources.map((it) => it.text).join("");
  const isWhole = !unread.some(({ cause }) => cause === "too-large" || cause === "too-slow");
  if (format === "html" && isWhole && isSignInPage(body.bytes.toString(), text)) {
    return notRead(name, "sign-in");
  }
  return {
    sources: sources.map((it) => (it.kind === "file" ? { ...it, kind: "link" } : it)),
    unread,
  };
}

function keepNotRead(error: unknown): NotRead {
  if (error instanceof NotRead) return error;
  throw error;
}
