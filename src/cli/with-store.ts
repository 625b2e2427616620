import { loadStoreSettings } from "../config/store-settings.ts";
import { openStore } from "../store/store.ts";
import type { RecordService } from "../service/service.ts";

/** For the commands that need no settings and no queue. The bot's reconciler updates the chat. */
export async function withStore(use: (service: RecordService) => Promise<void>): Promise<void> {
  const store = await openStore(loadStoreSettings(process.env, process.cwd()));
  try {
    await use({ store, config: null, advance: async () => {} });
  } finally {
    await store.close();
  }
}
