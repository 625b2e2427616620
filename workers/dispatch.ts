import { lookUpStage } from "../src/engine/look-ups.ts";
import { isPasted } from "../src/engine/record/model.ts";
import type { Step } from "../src/engine/phases.ts";
import {
  stepAttempts,
  type CouncilRecord,
  inFlight,
  isAnnounced,
} from "../src/engine/record/record.ts";
import { planNextAttempt } from "../src/engine/retries.ts";
import { dueSteps, isBlindRoundClosed, isInProgress, phasesSoFar } from "../src/engine/steps.ts";
import type { Log } from "../src/lib/log.ts";
import { OTHER_LANE, platformLane, type TurnRouter } from "./lanes.ts";
import type { Queue } from "./queue/queue.ts";

/** Turns that end within this of one another show in one edit of the status. */
const PROGRESS_DELAY_MS = 400;

/** Turns what a record calls for into jobs. Their ids are derived, so asking twice adds nothing. */
export class Dispatcher {
  readonly #queue: Queue;
  readonly #router: TurnRouter;
  readonly #log: Log;

  constructor(queue: Queue, router: TurnRouter, log: Log) {
    this.#router = router;
    this.#queue = queue;
    this.#log = log;
  }

  /** Never rejects: what could not be queued is still due, and the reconciler will find it. */
  async advance(
    record: CouncilRecord,
    isTaken = (step: Step): boolean =>
      inFlight(record, step.key) !== undefined || lookUpStage(record, step.key) === "running",
  ): Promise<void> {
    const due = isAnnounced(record) ? dueSteps(record) : [];
    const steps = due.filter((step) => !isPasted(step.model) && !isTaken(step));
    try {
      await Promise.all([
        ...steps.map((step) => this.#addTurn(record, step)),
        this.#addPosts(record),
      ]);
    } catch (error) {
      this.#log.warn({ err: error, council: record.charter.id }, "could not queue its next steps");
    }
  }

  belongsIn(lane: string, provider: string): boolean {
    return this.#router.belongsIn(lane, provider);
  }

  async #addTurn(record: CouncilRecord, step: Step): Promise<void> {
    const councilId = record.charter.id;
    const lookUps = lookUpStage(record, step.key);
    if (lookUps) {
      // They call no model, so they take no place in a provider's lane.
      const id = `${councilId}.${step.key}.${lookUps}`;
      return this.#queue.add(OTHER_LANE, { id, councilId, step: step.key }, 0);
    }
    const lost = inFlight(record, step.key);
    const next = lost ? null : planNextAttempt(record, step);
    const { provider } = (lost ?? next ?? step).model;
    const lane = await this.#router.laneFor(provider);
    const stage = `${stepAttempts(record, step.key).length}${lost ? "-lost" : ""}`;
    const job = { id: `${councilId}.${step.key}.${stage}`, councilId, step: step.key };
    await this.#queue.add(lane, job, Math.max(0, (next?.notBefore ?? 0) - Date.now()));
  }

  async #addPosts(record: CouncilRecord): Promise<void> {
    const { id: councilId, place, needsPosts } = record.charter;
    if (!needsPosts) return;
    const isProgress = isAnnounced(record) && isInProgress(record) && !hasFirstAnswers(record);
    const id = `${councilId}.${isProgress ? "progress" : `posts.${record.revision}`}`;
    const delayMs = isProgress ? PROGRESS_DELAY_MS : 0;
    await this.#queue.add(platformLane(place.platform), { id, councilId, step: null }, delayMs);
  }
}

/** The blind round has just closed. People are waiting for its bottom lines, so that edit is not put off. */
function hasFirstAnswers(record: CouncilRecord): boolean {
  const begun = new Set(record.attempts.map(({ step }) => step));
  const laterSteps = phasesSoFar(record)
    .flatMap(({ steps }) => steps)
    .filter(({ round }) => round > 1);
  return isBlindRoundClosed(record) && !laterSteps.some(({ key }) => begun.has(key));
}
