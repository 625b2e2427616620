/** Tries each way to reach a person until one works. If none does, rejects as the last did. */
export async function byAnyRoute(routes: (() => Promise<unknown>)[]): Promise<void> {
  for (const [index, route] of routes.entries()) {
    try {
      await route();
      return;
    } catch (error) {
      if (index === routes.length - 1) throw error;
    }
  }
}
