import type { Config } from "../config/config.ts";
import type { CouncilRecord } from "../council/record/record.ts";
import type { Log } from "../lib/log.ts";
import type { Catalog } from "../models/catalog.ts";
import type { Store } from "../store/store.ts";

/** What the things that a person can do are done with. */
export interface Service {
  config: Config;
  store: Store;
  log: Log;
  catalog(): Promise<Catalog>;
  /** Asks the providers again which models they have. */
  refreshCatalog(): Promise<Catalog>;
  /** Queues whatever the record now calls for. If it cannot, the reconciler will. */
  advance(record: CouncilRecord): Promise<void>;
}
