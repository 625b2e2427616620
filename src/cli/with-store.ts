import { loadStoreSettings } from "../config/store-settings.ts";
import { openStore, type Store } from "../store/store.ts";

/** For the commands that need only the record. */
export async function withStore(use: (store: Store) => Promise<void>): Promise<void> {
  const store = await openStore(loadStoreSettings(process.env, process.cwd()));
  try {
    await use(store);
  } finally {
    await store.close();
  }
}

/** For a command that changes the record and has no queue. The bot's reconciler updates the chat. */
export function offline(store: Store): { store: Store; advance(): Promise<void> } {
  return { store, advance: async () => {} };
}
