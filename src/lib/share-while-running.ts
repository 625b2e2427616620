/** Callers who ask for one key at the same time share one call. Its answer is not kept. */
export function shareWhileRunning<T>(
  ask: (key: string) => Promise<T>,
): (key: string) => Promise<T> {
  const running = new Map<string, Promise<T>>();
  return (key) => {
    const call = running.get(key) ?? ask(key).finally(() => running.delete(key));
    running.set(key, call);
    return call;
  };
}
