import { PostSyncer } from "../../workers/sync-posts.ts";
import type { WorkerContext } from "../../workers/context.ts";
import { Dispatcher } from "../../workers/dispatch.ts";
import { OTHER_LANE, platformLane, providerLane, TurnRouter } from "../../workers/lanes.ts";
import { LeaseKeeper } from "../../workers/lease-keeper.ts";
import { hasLookUpsLeft, runLookUps } from "../../workers/look-up.ts";
import { createMemoryQueue } from "../../workers/queue/memory.ts";
import type { Limits, Processor, Queue } from "../../workers/queue/queue.ts";
import { repeat, within } from "../lib/async.ts";
import { type Answerer, takeTurn } from "../../workers/take-turn.ts";
import type { Config } from "../config/config.ts";
import type { Log } from "../lib/log.ts";
import { type CallModel, createCaller, preload } from "../models/call.ts";
import { providerConcurrency } from "../models/ollama.ts";
import { CatalogCache } from "../models/catalog-cache.ts";
import { missingKey } from "../models/failure.ts";
import type { Chat } from "../chat/contract.ts";
import { ToolServers } from "../research/tools.ts";
import { replay, REPLAYED } from "../service/demo.ts";
import type { Service } from "../service/service.ts";
import { openStore, type Store } from "../store/store.ts";
import { reconcile } from "../../workers/reconcile.ts";
import { deliverAlerts } from "../../workers/deliver-alerts.ts";
import type { Failure } from "../engine/record/model.ts";
import { alertOfFailure } from "../service/alerts.ts";

const POSTS_AT_ONCE = 32;
/** Once told to hand back, a turn only has to hang up and store that it did. */
const HAND_BACK_MS = 5_000;

/** The store, the queue and the processors of one process, wired together. */
export class Runtime {
  readonly service: Service;
  readonly context: WorkerContext;
  readonly queue: Queue;
  readonly #closing = new AbortController();
  readonly #tasks: Promise<void>[] = [];
  #worksTurns = false;

  static async open(config: Config, log: Log): Promise<Runtime> {
    const store = await openStore(config);
    try {
      return new Runtime(config, store, await openQueue(config, log), log);
    } catch (error) {
      await store.close();
      throw error;
    }
  }

  private constructor(config: Config, store: Store, queue: Queue, log: Log) {
    // Without Redis there is no other worker to wait for.
    const router = new TurnRouter(queue, config.redisUrl ? config.timing.restartMs : 0);
    const dispatcher = new Dispatcher(queue, router, log);
    const callModel = createCaller(config.providers);
    const alert = async (name: string, failure: Failure): Promise<void> => {
      const provider = config.providers.find((it) => it.name === name);
      if (provider) await alertOfFailure({ store, log }, provider, failure);
    };
    const catalogs = new CatalogCache(config, alert);
    this.queue = queue;
    const keeper = new LeaseKeeper(store.leases, config.timing, log);
    this.context = { store, queue, dispatcher, keeper, timing: config.timing, log };
    this.service = {
      config,
      store,
      log,
      async callModel(request) {
        const result = await callModel(request);
        if (result.failure) await alert(request.model.provider, result.failure);
        return result;
      },
      tools: new ToolServers(config.research.tools),
      catalog: () => catalogs.catalog(),
      refreshCatalog: () => catalogs.refresh(),
      advance: (record) => dispatcher.advance(record),
    };
  }

  /** `watch` wraps each call to a vendor, as the metrics do. */
  async workTurns(watch = (call: CallModel): CallModel => call): Promise<void> {
    if (this.#worksTurns) return;
    this.#worksTurns = true;
    const { providers, workerConcurrency: concurrency } = this.service.config;
    const usable = providers.filter((provider) => !missingKey(provider));
    await preload(usable);
    const callModel = watch(this.service.callModel);
    const answer: Answerer = (request, step) =>
      request.model.provider === REPLAYED.provider ? replay(step) : callModel(request);
    const work = (lane: string, limits: Limits): Promise<void> => {
      const processor: Processor = async ({ councilId, step }) => {
        if (!step) return;
        if (await hasLookUpsLeft(this.context, councilId, step))
          await runLookUps(this.context, this.service, councilId, step);
        else await takeTurn(this.context, answer, councilId, step, lane);
      };
      return this.queue.work(lane, processor, limits);
    };
    await Promise.all([
      work(OTHER_LANE, { concurrency }),
      ...usable.map((provider) =>
        work(providerLane(provider.name), {
          concurrency,
          totalConcurrency: providerConcurrency(provider),
          perMinute: provider.perMinute,
        }),
      ),
    ]);
  }

  /** A short command would leave mid-turn, so it takes turns only where no other worker does. */
  async workTurnsIfAlone(): Promise<void> {
    if (!(await this.queue.workedLanes()).includes(OTHER_LANE)) await this.workTurns();
  }

  /** Queues whatever is due and not queued: for one council, or for all. */
  reconcile(councilId?: string): Promise<void> {
    return reconcile(this.context, councilId);
  }

  async workPosts(chat: Chat): Promise<void> {
    const syncer = new PostSyncer(this.context, chat);
    const processor: Processor = ({ councilId }) => syncer.deliver(councilId);
    await this.queue.work(platformLane(chat.platform), processor, { concurrency: POSTS_AT_ONCE });
    if (chat.platform === "terminal") return;
    const { config } = this.service;
    this.every(config.timing.reconcileMs, "telling administrators", () =>
      deliverAlerts(this.context, config, chat),
    );
  }

  every(pauseMs: number, name: string, task: () => Promise<void>): void {
    this.#tasks.push(
      repeat(task, { name, pauseMs, signal: this.#closing.signal, log: this.context.log }),
    );
  }

  /** Lets running turns finish for `graceMs`, then hands the rest back for another process. */
  async drain(graceMs: number): Promise<void> {
    this.#closing.abort();
    const drained = Promise.all([this.queue.drain(), ...this.#tasks]);
    await within(graceMs, drained);
    this.context.keeper.abortAll();
    await within(HAND_BACK_MS, drained);
  }

  async close(): Promise<void> {
    await this.drain(0);
    this.context.keeper.close();
    await this.service.tools.close();
    await this.queue.close();
    await this.context.store.close();
  }
}

async function openQueue({ redisUrl, timing }: Config, log: Log): Promise<Queue> {
  if (!redisUrl) return createMemoryQueue(log);
  return (await import("../../workers/queue/redis.ts")).connectRedisQueue(redisUrl, timing, log);
}
