import type { Config } from "../config/config.ts";
import { type Catalog, discoverModels, type OnRefusal } from "./catalog.ts";

const FRESH_MS = 3_600_000;
/** A provider that was down at start-up should not stay off the panel for an hour. */
const FRESH_WITH_PROBLEMS_MS = 30_000;

/** Keeps the catalog. Nobody waits for a refresh while there are models to go on with. */
export class CatalogCache {
  readonly #config: Config;
  readonly #onRefusal: OnRefusal | undefined;
  #catalog: Catalog | null = null;
  #staleAt = 0;
  #refreshing: Promise<Catalog> | null = null;

  constructor(config: Config, onRefusal?: OnRefusal) {
    this.#onRefusal = onRefusal;
    this.#config = config;
  }

  async catalog(): Promise<Catalog> {
    if (!this.#catalog?.models.length) return this.refresh();
    if (Date.now() > this.#staleAt) void this.refresh();
    return this.#catalog;
  }

  refresh(): Promise<Catalog> {
    this.#refreshing ??= discoverModels(this.#config, this.#onRefusal).then((catalog) => {
      this.#catalog = catalog;
      this.#staleAt =
        Date.now() + (catalog.problems.length > 0 ? FRESH_WITH_PROBLEMS_MS : FRESH_MS);
      this.#refreshing = null;
      return catalog;
    });
    return this.#refreshing;
  }
}
