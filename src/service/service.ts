import type { Config } from "../config/config.ts";
import type { CouncilRecord } from "../council/record/record.ts";
import type { Log } from "../lib/log.ts";
import type { Catalog } from "../models/catalog.ts";
import type { Store } from "../store/store.ts";

/** Enough for the actions that only read or add to the record. */
export interface RecordService {
  /** Null in a command that opens only the store, and so serves only a trusted actor. */
  config: Config | null;
  store: Store;
  /** Queues whatever the record now calls for. If it cannot, the reconciler will. */
  advance(record: CouncilRecord): Promise<void>;
}

/** What actions depend on. Each takes this and an `Actor`, and checks that actor's rights. */
export interface Service extends RecordService {
  config: Config;
  log: Log;
  catalog(): Promise<Catalog>;
  /** Asks the providers again which models they have. */
  refreshCatalog(): Promise<Catalog>;
}
