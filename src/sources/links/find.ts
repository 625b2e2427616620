import { clip } from "../../text/text.ts";

/** Brackets belong to a link only in pairs, and closing punctuation belongs to the sentence. */
const LINK =
  /https?:\/\/(?:[^\s<>|"`“”，。（）()[\]]|\([^\s<>()]*\)|\[[^\s<>[\]]*\])+(?<![.,;:?!*~'’])/gi;
const NAME_CHARACTERS = 60;
/** A long run of letters and digits that is no word, such as the end of a webhook's address. */
const TOKEN = /(?=[a-z]{0,19}[A-Z\d])[A-Za-z\d]{20,}/g;
const SECRET_PARAMETER = /[?&;][^=&;]{0,40}(token|key|secret|sig|pass|pwd|auth|code|session)/i;

export interface Link {
  name: string;
  /** Without a user, a password or a fragment. Null if it is no valid address. */
  url: URL | null;
}

/** In the order of the texts, each once. */
export function linksIn(texts: string[]): Link[] {
  const links = new Map<string, Link>();
  for (const written of texts.join("\n").match(LINK) ?? []) {
    const url = parseAddress(written);
    const bare = url ? url.host + url.pathname : written.replace(/^.*?\/\/(.*@)?/, "");
    const name = bare.replace(/[?#;].*|\/$/g, "").replace(TOKEN, "…");
    links.set(url?.href ?? written, { name: clip(name, NAME_CHARACTERS), url });
  }
  return [...links.values()];
}

export function parseAddress(written: string, base?: URL): URL | null {
  const url = URL.parse(written, base?.href);
  if (!url || !/^https?:$/.test(url.protocol)) return null;
  return Object.assign(url, { username: "", password: "", hash: "" });
}

/** A source's link is stored and exported unmasked, so one that may be signed is not kept. */
export function citableLink(url: URL): string | null {
  return SECRET_PARAMETER.test(url.href) || url.search.match(TOKEN) ? null : url.href;
}
