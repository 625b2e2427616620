import type { ProviderSettings } from "../config/providers.ts";
import { vendorFetch } from "../lib/vendor-fetch.ts";

/** The packages add a path to the end of the address, so its query has to be put back after that. */
export function fetchFor({ query }: ProviderSettings): typeof fetch {
  if (query === undefined) return vendorFetch;
  return (input, init) => {
    const url = new URL(input instanceof Request ? input.url : input);
    for (const [name, value] of new URLSearchParams(query)) url.searchParams.set(name, value);
    return vendorFetch(url, init);
  };
}
