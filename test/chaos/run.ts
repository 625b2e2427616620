import { setTimeout as sleep } from "node:timers/promises";
import { LEASE_SECONDS } from "../../src/config/timing.ts";
import { leaseKey } from "../../src/store/leases.ts";
import { createDice } from "./dice.ts";
import { Faults, ROUND_SECONDS, vendorFates } from "./faults.ts";
import { Judge } from "./judge.ts";
import { type Ask, People } from "./people.ts";
import { openStage, type Stage } from "./stage.ts";
import { Troubles } from "./troubles.ts";
import { until } from "./until.ts";

const WAVE = { most: 60, least: 12, spanMs: 5_000 };
/** Waves beyond those planned, for a kind of fault that has not fired yet. */
const SPARE_WAVES = 4;
const PATIENCE_MS = 45_000;

export interface RunOptions {
  mode: "servers" | "embedded";
  seed: number;
  councils: number;
  sabotage?: "lease" | "duplicates";
  resumeLimitMs: number;
  onWave?: (line: string) => void;
}

/** Councils come in waves. Each wave is struck, and the next waits until work has resumed. */
export async function runChaos(options: RunOptions) {
  const { mode, seed, councils, sabotage } = options;
  await using stack = new AsyncDisposableStack();
  const settings = () => ({ roundSeconds: ROUND_SECONDS });
  const stage = await openStage(stack, {
    mode,
    sabotage,
    settings,
    fateOf: vendorFates(seed),
    withKeyless: true,
    withLookUps: true,
  });
  const people = new People(stage);
  const troubles = new Troubles(stage, people);
  const faults = new Faults(stage, troubles, seed);
  const judge = new Judge(stage, people, faults.outages, troubles);
  const dice = createDice(seed, "people");
  const unfired = () => Object.entries(faults.fired()).flatMap(([kind, n]) => (n > 0 ? [] : kind));
  const missing = () => councils - people.asks.length;

  let slowestResumeMs = 0;
  for (
    let wave = 1, spare = SPARE_WAVES;
    missing() > 0 || (unfired().length > 0 && spare--);
    wave++
  ) {
    const size = Math.max(WAVE.least, Math.min(WAVE.most, Math.ceil(councils / 2), missing()));
    const [kinds] = await Promise.all([
      faults.strike(WAVE.spanMs),
      send(size, people, faults, dice),
    ]);
    const resumeMs = await timeToResume(stage, people);
    slowestResumeMs = Math.max(slowestResumeMs, resumeMs);
    const line = `wave ${wave} (${kinds.join(", ")}): resumed in ${(resumeMs / 1000).toFixed(1)} s`;
    judge.check(resumeMs < Math.min(options.resumeLimitMs, PATIENCE_MS), "slow to resume", line);
    options.onWave?.(line);
    // What is stuck now would hold up every later wave as long.
    if (resumeMs >= PATIENCE_MS) break;
  }

  await people.decided();
  // Once every council rests and the inbox is empty, nothing is left that could post or call.
  const isAtRest = async () =>
    people.asks.every((ask) => people.isOver(ask)) &&
    (await unrested(stage.store)).length === 0 &&
    (await stage.inbox()).every(({ message }) => message === null);
  judge.check(await until(isAtRest, PATIENCE_MS, 250), "left running", "it never came to rest");
  await judge.judgeAll();
  for (const kind of unfired()) judge.check(false, "fault never fired", kind);
  judge.check(judge.counts["decisions recorded"], "nothing to judge", "no decision was recorded");
  for (const fault of ["searches that hung", "tool servers that died"])
    judge.check(judge.counts[fault], "fault never fired", fault);
  const logs = stage.members.flatMap(({ bots }) => bots).map(({ name, logs }) => ({ name, logs }));
  const { problems, counts } = judge;
  return { problems, counts, fired: faults.fired(), slowestResumeMs, logs };
}

/** With those that the reconciler would leave alone for a few seconds more. */
const unrested = (store) => store.queries.awake(Date.now() + 60_000);

async function send(size: number, people: People, faults: Faults, dice) {
  const disturbances = [];
  // Enough for each platform to meet each of its faults.
  const share = Math.min(1, 16 / size);
  for (let sent = 0; sent < size; sent++) {
    const { platform, id } = people.ask();
    if (dice.chance(share)) disturbances.push(faults.disturb(platform, id, dice.between(0, 1_500)));
    if (dice.chance(0.5)) people.decide();
    await sleep(WAVE.spanMs / size);
  }
  await Promise.all(disturbances);
}

/** Until every open council has moved on, and none still waits for an attempt from before now. */
async function timeToResume({ store }: Stage, people: People): Promise<number> {
  const from = Date.now();
  const isOpen = (ask: Ask) => !people.isOver(ask);
  let waiting = people.asks.filter(isOpen);
  async function allHaveResumed() {
    const moved = new Set();
    const held = await store.leases.held();
    for (const id of await unrested(store)) {
      const { charter, attempts, lookUps } = await store.councils.load(id);
      const isStale = ({ startedAt, endedAt }) => startedAt < from && endedAt === null;
      const hasMoved = attempts.some((it) => it.startedAt >= from) && !attempts.some(isStale);
      // A search that hangs is rightly waited for, as long as a worker holds it and its time is not up.
      const isSearching = lookUps.some(
        ({ step, startedAt, endedAt }) =>
          endedAt === null &&
          Date.now() < startedAt + charter.research.limitMs &&
          Date.now() > from + LEASE_SECONDS * 1_000 &&
          held.has(leaseKey(id, step)),
      );
      if (hasMoved || isSearching) moved.add(charter.question);
    }
    waiting = waiting.filter((ask) => !moved.has(ask.question) && isOpen(ask));
    return waiting.length === 0;
  }
  await until(allHaveResumed, PATIENCE_MS, 250);
  return Date.now() - from;
}
