import type { Timing } from "../src/config/timing.ts";
import type { Log } from "../src/lib/log.ts";
import type { Store } from "../src/store/store.ts";
import type { Dispatcher } from "./dispatch.ts";
import type { LeaseKeeper } from "./lease-keeper.ts";
import type { Queue } from "./queue/queue.ts";

/** What every job needs. */
export interface WorkerContext {
  store: Store;
  queue: Queue;
  dispatcher: Dispatcher;
  keeper: LeaseKeeper;
  timing: Timing;
  log: Log;
}
