import { type Phrase, phrase } from "../../words/words.ts";

/** Why a search gave no pages. */
export type SearchTrouble =
  | "no-key"
  | "bad-key"
  | "no-credit"
  | "rate-limited"
  | "json-off"
  | "engines-down"
  | "not-searched"
  | "rejected"
  | "wrong-address"
  | "unreachable"
  | "unavailable"
  | "malformed"
  | "too-large"
  | "too-slow"
  | "pages-unread"
  | "pages-behind-proxy";

export function describeTrouble(trouble: SearchTrouble, service: string): Phrase {
  const sentences: Record<SearchTrouble, Phrase> = {
    "no-key": phrase("There is no key for {service}. Ask an admin to set one.", { service }),
    "bad-key": phrase("{service} refused the key. Ask an admin to check it.", { service }),
    "no-credit": phrase(
      "The credits at {service} are used up. Ask an admin to add more, or to raise the limit.",
      { service },
    ),
    "rate-limited": phrase("{service} is limiting searches. Try again in a minute.", { service }),
    "json-off": phrase(
      "SearXNG refused to answer in JSON. Ask an admin to add JSON to its search formats.",
    ),
    "engines-down": phrase(
      "SearXNG found nothing, and some of its search engines did not answer. Try again later.",
    ),
    "not-searched": phrase(
      "The model at {service} did not search. Try again, or ask an admin to choose another model.",
      { service },
    ),
    rejected: phrase(
      "{service} would not take the search. Ask an admin to check that the account, and any model chosen, may search the web.",
      { service },
    ),
    "wrong-address": phrase(
      "{service} has no search at the address that is set. Ask an admin to check the address, and any model chosen.",
      { service },
    ),
    unreachable: phrase(
      "{service} could not be reached. Ask an admin to check its address and the network.",
      { service },
    ),
    unavailable: phrase("{service} had a server error. Try again later.", { service }),
    malformed: phrase(
      "{service} sent a reply that could not be read. Try again, or ask an admin to check its address.",
      { service },
    ),
    "too-large": phrase("{service} sent too large a reply. Try a narrower question.", { service }),
    "too-slow": phrase("{service} did not answer in time. Try again later.", { service }),
    "pages-unread": phrase(
      "{service} found pages, but none could be read. Paste the text that matters into the thread.",
      { service },
    ),
    "pages-behind-proxy": phrase(
      "{service} found pages, but through a proxy only hosts listed by name are read. Ask an admin to list them, or to search with Tavily or OpenRouter.",
      { service },
    ),
  };
  return sentences[trouble];
}
