import { combined, type Gathered } from "../../council/record/source.ts";
import { readFiles, type ReadingSettings } from "../files.ts";
import { systemResolver } from "./connect.ts";
import { type Body, download } from "./download.ts";
import { citableLink, type Link, linksIn } from "./find.ts";
import { isListed } from "./guard.ts";
import { NotRead } from "./not-read.ts";
import { isSignInPage } from "./sign-in.ts";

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
  const open = async ({ url }: Link): Promise<Body> => {
    if (hosts.length === 0) throw new NotRead("links-off");
    if (!url) throw new NotRead("unavailable", "not a valid address");
    if (!isListed(url, hosts)) throw new NotRead("host-not-listed");
    if (++opened > MOST_LINKS) throw new NotRead("too-many");
    return download(url, { hosts, resolve, signal: AbortSignal.timeout(timeoutMs) });
  };
  const fetched = await Promise.all(
    linksIn(texts).map(async (link) => ({ link, body: await open(link).catch(keepNotRead) })),
  );

  // One after another, so that the question's own links get the room first.
  const parts: Gathered[] = [];
  let room = characters;
  for (const { link, body } of fetched) {
    const part =
      body instanceof NotRead ? unread(link, body.why) : await read(link, body, settings, room);
    for (const { text } of part.sources) room -= text.length;
    parts.push(part);
  }
  return combined(parts);
}

async function read(
  link: Link,
  { mimeType, bytes }: Body,
  { documents, images }: ReadingSettings,
  characters: number,
): Promise<Gathered> {
  const isPage = mimeType === "text/html" || mimeType === "application/xhtml+xml";
  const file = {
    name: link.name,
    mimeType,
    sizeBytes: bytes.length,
    link: link.url && citableLink(link.url),
    download: async () => bytes,
  };
  // Listing a host allows its pages. Its PDFs and images still follow their own settings.
  const found = await readFiles([file], { documents: documents || isPage, images }, characters);
  const text = found.sources.map((it) => it.text).join("");
  const wasParsed = found.unread.every(({ cause }) => cause === "empty");
  if (isPage && wasParsed && isSignInPage(bytes.toString(), text)) {
    return unread(link, { cause: "sign-in" });
  }
  return {
    ...found,
    sources: found.sources.map((it) => (it.kind === "file" ? { ...it, kind: "link" } : it)),
  };
}

function unread({ name }: Link, why: NotRead["why"]): Gathered {
  return { sources: [], unread: [{ name, ...why }] };
}

function keepNotRead(error: unknown): NotRead {
  if (error instanceof NotRead) return error;
  throw error;
}
