import type { Config } from "../config/config.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import type { Log } from "../lib/log.ts";
import type { CallModel } from "../models/call.ts";
import type { Catalog } from "../models/catalog.ts";
import type { ToolServers } from "../research/tools.ts";
import type { Store } from "../store/store.ts";
import type { Person, Place } from "../engine/record/place.ts";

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
  /** For the reader. A council's calls are made by the workers. */
  callModel: CallModel;
  tools: ToolServers;
  catalog(): Promise<Catalog>;
  /** Asks the providers again which models they have. */
  refreshCatalog(): Promise<Catalog>;
}

/** What a front end says of everyone who comes through it. */
export interface Terms {
  /** These people can edit the settings, so no access rule binds them. */
  trusted: boolean;
  /** The daily cap for one person, and the guard against a repeated question, apply to them. */
  capped: boolean;
  /** Their councils are shown by posts, and start only once one has announced them. */
  needsPosts: boolean;
}

/** Whoever asks the service for something. */
export interface Actor extends Terms {
  person: Person;
  place: Place;
  /** The councils that they can read and act on. A list gives channels' ids. */
  reach: "own channel" | "every channel" | { channels: string[] };
  direct: boolean;
  outsider: boolean;
  /** Whether they are in any of these groups, as council.yaml names them. */
  isInGroup(groups: string[]): Promise<boolean>;
  /** Whether that is an open channel which they can read now, by the platform's own word. */
  canRead(place: Place): Promise<boolean>;
  /** Whether people from another organisation can read their channel. In doubt, true. */
  isShared(): Promise<boolean>;
  /** The person's own time zone, where the front end knows it. */
  timeZone?(): Promise<string | null>;
}
