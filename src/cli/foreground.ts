import { commandActor } from "../../adapters/terminal/identity.ts";
import { createProgress } from "../../adapters/terminal/progress.ts";
import type { Config } from "../config/config.ts";
import { isBusy, councilStatus } from "../engine/steps.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import { createLog } from "../lib/log.ts";
import { Runtime } from "../runtime/runtime.ts";
import { stop } from "../service/actions/steer.ts";
import type { Service } from "../service/service.ts";
import { statusView } from "../messages/status.ts";
import { councilLanguage } from "../debate/language.ts";
import { inLanguage } from "../words/words.ts";

const POLL_MS = 100;

/** Runs councils for someone who sits at the terminal and watches. */
export class Foreground {
  readonly runtime: Runtime;
  readonly service: Service;
  readonly #progress = createProgress(process.stderr);
  #changed: string | null = null;
  #watched: string | null = null;

  static async run(config: Config, use: (foreground: Foreground) => Promise<void>): Promise<void> {
    // The card names each failure, so the log would only repeat it.
    const runtime = await Runtime.open(config, createLog(config.logLevel ?? "error"));
    try {
      await runtime.workTurnsIfAlone();
      await use(new Foreground(runtime));
    } finally {
      await runtime.close();
    }
  }

  private constructor(runtime: Runtime) {
    this.runtime = runtime;
    this.service = { ...runtime.service, advance: (record) => this.#advance(record) };
    runtime.every(runtime.context.timing.reconcileMs, "reconciling", async () => {
      if (!this.#watched) return;
      await runtime.workTurnsIfAlone();
      await runtime.reconcile(this.#watched);
    });
  }

  get isWatching(): boolean {
    return this.#watched !== null;
  }

  /** The council that the last thing done has changed, if it changed one. */
  takeChanged(): string | null {
    const id = this.#changed;
    this.#changed = null;
    return id;
  }

  /** Shows progress until the council has come to rest. Ctrl-C stops the council. */
  async watch(id: string): Promise<CouncilRecord> {
    const { councils } = this.service.store;
    const interrupt = (): void =>
      void stop(this.runtime.service, commandActor(), id).catch(() => null);
    process.on("SIGINT", interrupt);
    this.#watched = id;
    try {
      let record = await councils.load(id);
      // A question changes nothing in the status, and Ctrl-C has no council to stop.
      const showsStatus = councilStatus(record) === "running";
      if (!showsStatus) process.off("SIGINT", interrupt);
      while (isBusy(record)) {
        await councils.nextChange(id, POLL_MS);
        record = await councils.load(id);
        if (showsStatus) this.#showStatus(record);
      }
      return record;
    } finally {
      this.#watched = null;
      this.#progress.done();
      process.off("SIGINT", interrupt);
    }
  }

  #showStatus(record: CouncilRecord): void {
    this.#progress.show(inLanguage(councilLanguage(record), () => statusView(record)));
  }

  /** The status is printed before anything is queued: that is the terminal's announcement. */
  async #advance(record: CouncilRecord): Promise<void> {
    const isOpen = councilStatus(record) === "running" || councilStatus(record) === "waiting";
    if (isOpen) this.#showStatus(record);
    if (isOpen || !this.#changed) this.#changed = record.charter.id;
    await this.runtime.service.advance(record);
  }
}
