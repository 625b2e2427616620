import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import type { CallModel } from "../models/call.ts";
import { probe } from "../lib/async.ts";
import type { Gateway } from "../chat/contract.ts";
import type { Store } from "../store/store.ts";

/** Counting every council would read the whole table on each scrape. */
const LATEST_COUNCILS = 1_000;
/** The default of 10 ms would wake an idle process a hundred times a second. */
const EVENT_LOOP_SAMPLE_MS = 100;
const BY_MODEL = ["provider", "model"];

/** What /metrics shows. No label names a question, a person or a channel. */
export class Metrics {
  readonly #registry = new Registry();
  readonly contentType: string = this.#registry.contentType;
  readonly #calls = this.#counter("calls", "Requests to models", "outcome");
  readonly #tokens = this.#counter("tokens", "Tokens, as the vendor counted them", "direction");
  readonly #cost = this.#counter("cost_usd", "Dollars spent on calls whose cost is known");
  readonly #unpriced = this.#counter("unpriced_calls", "Calls whose cost is not known");
  readonly #duration = new Histogram({
    name: "council_model_call_duration_seconds",
    help: "Time from a request to the end of its reply",
    labelNames: BY_MODEL,
    buckets: [1, 2.5, 5, 10, 20, 40, 80, 160],
    registers: [this.#registry],
  });

  constructor(store: Store, gateways: Gateway[]) {
    const register = this.#registry;
    collectDefaultMetrics({ register, eventLoopMonitoringPrecision: EVENT_LOOP_SAMPLE_MS });
    register.registerMetric(councilsGauge(store));
    register.registerMetric(platformsGauge(gateways));
  }

  watch(call: CallModel): CallModel {
    return async (request) => {
      const labels = { provider: request.model.provider, model: request.model.id };
      const stopClock = this.#duration.startTimer(labels);
      const result = await call(request);
      stopClock();
      const { usage, costUsd, failure } = result;
      this.#calls.inc({ ...labels, outcome: failure?.kind ?? "ok" });
      if (usage) {
        add(this.#tokens, { ...labels, direction: "input" }, usage.inputTokens);
        add(this.#tokens, { ...labels, direction: "output" }, usage.outputTokens);
      }
      if (costUsd === null) this.#unpriced.inc(labels);
      else add(this.#cost, labels, costUsd);
      return result;
    };
  }

  read(): Promise<string> {
    return this.#registry.metrics();
  }

  #counter(name: string, help: string, ...labelNames: string[]): Counter {
    return new Counter({
      name: `council_model_${name}_total`,
      help,
      labelNames: [...BY_MODEL, ...labelNames],
      registers: [this.#registry],
    });
  }
}

/** The amount is the vendor's word. A counter throws on a bad one, which would lose a paid reply. */
function add(counter: Counter, labels: Record<string, string>, amount: number): void {
  if (Number.isFinite(amount) && amount >= 0) counter.inc(labels, amount);
}

function councilsGauge(store: Store): Gauge {
  const latest = probe(() => store.queries.latest(LATEST_COUNCILS));
  return new Gauge({
    name: "council_councils",
    help: `The latest ${LATEST_COUNCILS} councils in the record, by status`,
    labelNames: ["status"],
    registers: [],
    async collect() {
      const councils = await latest();
      this.reset();
      // With the database away there is no figure, and the other metrics are still served.
      if (!councils) return;
      this.set({ status: "running" }, 0);
      for (const { status } of councils) this.inc({ status });
    },
  });
}

function platformsGauge(gateways: Gateway[]): Gauge {
  return new Gauge({
    name: "council_platform_connected",
    help: "1 while this process is connected to the platform",
    labelNames: ["platform"],
    registers: [],
    collect() {
      for (const it of gateways) this.set({ platform: it.chat.platform }, Number(it.isConnected()));
    },
  });
}
