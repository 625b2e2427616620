import { once } from "node:events";
import type { WebSettings } from "../../config/research.ts";
import { proxyFor } from "../../lib/proxies.ts";
import { downloadLink } from "../../sources/links/download.ts";
import { parseAddress } from "../../sources/links/find.ts";
import { systemResolver } from "../../sources/links/guard.ts";
import { readLinkBody } from "../../sources/links/links.ts";
import { clip, oneLine, printable } from "../../text/text.ts";
import { MOST_RESULTS, type SearchResult } from "./services.ts";
import type { SearchTrouble } from "./trouble.ts";

/** All pages are fetched at once, so this is also the whole wait. */
const DOWNLOAD_MS = 8_000;
const PAGE_CHARACTERS = 200_000;
const TITLE_CHARACTERS = 100;

export interface WebPage {
  title: string;
  url: string;
  text: string;
}

/** The first results that have text. On an abort, those read so far are kept. */
export async function readResults(
  results: SearchResult[],
  settings: WebSettings,
  signal: AbortSignal,
): Promise<WebPage[] | SearchTrouble> {
  const chosen = distinctResults(results).slice(0, MOST_RESULTS);
  // A download ends with the signal, but a parser does not.
  const timeUp = signal.aborted ? Promise.resolve("") : once(signal, "abort").then(() => "");
  const pages = await Promise.all(
    chosen.map(async ({ url, title, text }) => {
      const whole = text || (await Promise.race([fetchPageText(url, settings, signal), timeUp]));
      return {
        title: clip(oneLine(title) || url.host, TITLE_CHARACTERS),
        url: url.href,
        text: printable(clip(whole, PAGE_CHARACTERS)).trim(),
      };
    }),
  );
  const read = pages.filter(({ text }) => text !== "");
  if (read.length > 0 || results.length === 0) return read;
  return chosen.some(({ url }) => proxyFor(url)) ? "pages-behind-proxy" : "pages-unread";
}

/** Each web address once, with all the excerpts that were given for it. */
function distinctResults(results: SearchResult[]): { url: URL; title: string; text: string }[] {
  const byAddress = Map.groupBy(results, ({ url }) => parseAddress(url)?.href);
  return [...byAddress].flatMap(([href, same]) => {
    if (!href) return [];
    const excerpts = new Set(same.map(({ text }) => text?.trim()).filter(Boolean));
    const title = same.find((it) => it.title)?.title ?? "";
    return { url: new URL(href), title, text: [...excerpts].join("\n[…]\n") };
  });
}

/** Empty if the page cannot be read. A private address is reached only if its host is named. */
async function fetchPageText(
  url: URL,
  { reading }: WebSettings,
  signal: AbortSignal,
): Promise<string> {
  const access = {
    hosts: ["*", ...reading.hosts],
    resolve: systemResolver,
    signal: AbortSignal.any([signal, AbortSignal.timeout(DOWNLOAD_MS)]),
  };
  const body = await downloadLink(url, access).catch(() => null);
  if (!body) return "";
  const link = { name: url.host + url.pathname, url };
  const { sources } = await readLinkBody(
    link,
    body,
    { ...reading, images: false },
    PAGE_CHARACTERS,
  );
  return sources.map(({ text }) => text).join("\n\n");
}
