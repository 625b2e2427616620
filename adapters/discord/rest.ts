/** The REST client adds the version itself. Nothing is set for Discord's own address. */
export function apiOption(apiUrl: string | null): { api?: string } {
  return apiUrl ? { api: apiUrl.replace(/(\/v\d+)?\/*$/, "") } : {};
}

/** The REST client returns `unknown`, so this is where Discord's documented shapes are trusted. */
export async function trusted<T>(response: Promise<unknown>): Promise<T> {
  return (await response) as T;
}
