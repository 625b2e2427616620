// Pays for each piece of an evaluation once, within the team's budgets.
import { randomUUID } from "node:crypto";
import { configFor } from "../config/channels.ts";
import { overrun, worstCharge } from "../engine/budget.ts";
import {
  attemptCharge,
  NOTHING,
  type Spend,
  sumAmounts,
  tokensAtMost,
  totalSpend,
} from "../engine/ceiling.ts";
import type { Amount, Charter } from "../engine/record/charter.ts";
import type { Model } from "../engine/record/model.ts";
import type { Attempt } from "../engine/record/record.ts";
import { whyAttemptFailed } from "../engine/retries.ts";
import { isBusy } from "../engine/steps.ts";
import { Refusal } from "../lib/errors.ts";
import { packageVersion } from "../lib/package.ts";
import { modelName } from "../models/catalog.ts";
import { listCaps, reserveCharge } from "../service/convene/budget.ts";
import { shortHash } from "../service/ids.ts";
import type { Service } from "../service/service.ts";
import type { Store } from "../store/store.ts";
import { inWords } from "../words/words.ts";
import { type SeenAnswer, seenAlone, seenOnCard } from "./answers.ts";
import { type Arm, ARMS, plainPrompt, type PlannedCase } from "./arms.ts";
import type { EvalCase } from "./cases.ts";
import { JUDGED_ANSWER_TOKENS, judgedItems, judgePrompt, readJudgement } from "./judge.ts";
import { singleCall, singleCallCeiling } from "./single-call.ts";

export interface EvalContext {
  /** Its store is the evaluation's own, so the register never sees its councils. */
  service: Service;
  /** The team's own, for its budgets. */
  teamStore: Store;
  reconcile(councilId: string): Promise<void>;
  /** Once it aborts, no further piece is begun, and its reason is thrown. */
  signal: AbortSignal;
}

/** What one piece of paid work came to. */
export interface Paid<T> {
  value: T | null;
  spend: Spend;
  seconds: number;
  /** The model and the cause, for each call that gave nothing of use. */
  failures: string[];
}

export interface Trial {
  evalCase: EvalCase;
  arm: Arm;
  answer: Paid<SeenAnswer>;
  judgement: Paid<boolean[]> | null;
}

interface Work<T> {
  key: string;
  charter: Charter;
  chargeKey: string;
  worst: Amount;
  run(): Promise<{ value: T | null; attempts: Attempt[]; failed: Attempt[] }>;
}

const POLL_MS = 250;

/** The most that a case's unfinished work can cost. */
export async function mostLeftToPay(service: Service, planned: PlannedCase): Promise<Amount> {
  const { evalCase, threeSeats, panel } = planned;
  const judgeTokens = tokensAtMost(await judgePrompt(evalCase, "")) + JUDGED_ANSWER_TOKENS;
  const amounts: Amount[] = [];
  for (const arm of ARMS) {
    const key = trialKey(planned, arm);
    const answer = await service.store.offers.find<Paid<SeenAnswer>>("trial", key);
    if (!answer && arm === "alone")
      amounts.push(singleCharge(threeSeats, tokensAtMost(plainPrompt(threeSeats))));
    else if (!answer && arm !== "alone") amounts.push(worstCharge(planned[arm]));
    const needsJudge = judgedItems(evalCase).length > 0 && answer?.value !== null;
    if (needsJudge && !(await service.store.offers.find("trial", judgeKey(planned, arm))))
      amounts.push(singleCharge(panel, judgeTokens));
  }
  return sumAmounts(amounts);
}

export async function runCase(context: EvalContext, planned: PlannedCase): Promise<Trial[]> {
  const { evalCase, threeSeats, panel } = planned;
  const trials: Trial[] = [];
  for (const arm of ARMS) {
    const key = trialKey(planned, arm);
    const answer = await payOnce(
      context,
      arm === "alone"
        ? callWork(context, key, threeSeats, plainPrompt(threeSeats), (reply) =>
            seenAlone(reply, evalCase.choices),
          )
        : await councilWork(context, key, planned[arm]),
    );
    let judgement = null;
    if (answer.value && judgedItems(evalCase).length > 0) {
      const { text } = answer.value;
      const prompt = await judgePrompt(evalCase, text);
      const read = (reply: string): boolean[] | null => readJudgement(evalCase, text, reply);
      judgement = await payOnce(
        context,
        callWork(context, judgeKey(planned, arm), panel, prompt, read),
      );
    }
    trials.push({ evalCase, arm, answer, judgement });
  }
  return trials;
}

/** Changes with whatever would change the answer, so that only such work is paid for again. */
function trialKey(planned: PlannedCase, arm: Arm): string {
  const {
    question,
    sources,
    options,
    seats,
    referee,
    flow,
    rounds,
    effort,
    replyTokens,
    language,
  } = planned[arm === "panel" ? arm : "threeSeats"];
  const cast = [...seats.map(({ lens, model }) => [lens, modelName(model)]), modelName(referee)];
  const asked = [planned.evalCase.id, question, sources, options.choices, language];
  return shortHash(
    JSON.stringify([packageVersion(), arm, asked, cast, flow, rounds, effort, replyTokens]),
  );
}

function judgeKey(planned: PlannedCase, arm: Arm): string {
  const judged = [modelName(planned.panel.referee), judgedItems(planned.evalCase)];
  return shortHash(JSON.stringify([trialKey(planned, arm), judged]));
}

async function councilWork(
  context: EvalContext,
  key: string,
  planned: Charter,
): Promise<Work<SeenAnswer>> {
  const { councils } = context.service.store;
  // A council that was interrupted goes on from its record, under its first reservation.
  const charter = (await councils.convenedBy(key))?.charter ?? planned;
  const run: Work<SeenAnswer>["run"] = async () => {
    let record = (await councils.convenedBy(key)) ?? (await councils.create(charter, key));
    while (isBusy(record)) {
      await context.reconcile(record.charter.id);
      await councils.nextChange(record.charter.id, POLL_MS);
      record = await councils.load(record.charter.id);
    }
    const { attempts, turns } = record;
    const used = turns.flatMap(({ step, kind }) =>
      kind === "failed"
        ? []
        : attempts.findLast((it) => it.step === step && it.result?.failure === null),
    );
    return {
      value: seenOnCard(record),
      attempts,
      failed: attempts.filter((it) => !used.includes(it)),
    };
  };
  return { key, charter, chargeKey: charter.id, worst: worstCharge(charter), run };
}

function callWork<T>(
  { service }: EvalContext,
  key: string,
  charter: Charter,
  prompt: string,
  read: (reply: string) => T | null,
): Work<T> {
  const run: Work<T>["run"] = async () => {
    const { value, attempts } = await singleCall(service.callModel, charter, prompt, read);
    return { value, attempts, failed: value ? attempts.slice(0, -1) : attempts };
  };
  // Each try has its own charge, so one that a crash cut short stays counted.
  return {
    key,
    charter,
    chargeKey: randomUUID(),
    worst: singleCharge(charter, tokensAtMost(prompt)),
    run,
  };
}

async function payOnce<T>(
  { service, teamStore, signal }: EvalContext,
  work: Work<T>,
): Promise<Paid<T>> {
  const { offers } = service.store;
  const earlier = await offers.find<Paid<T>>("trial", work.key);
  if (earlier) return earlier;
  signal.throwIfAborted();

  const { place } = work.charter;
  const key = `eval:${work.chargeKey}`;
  const reservation = { ...work.worst, key, place, person: null, fingerprint: null };
  await reserveCharge({ ...service, store: teamStore }, reservation, (use) => {
    const cap = overrun(listCaps(configFor(service.config, place), use), work.worst);
    if (cap) throw new Refusal(`The next step could pass ${cap.setting} in council.yaml.`);
  });
  const { value, attempts, failed } = await work.run();
  const failures = failed.map(
    (it) => `${modelName(it.model)}: ${inWords(whyAttemptFailed(it).cause)}`,
  );
  const paid = { value, spend: totalSpend(attempts), seconds: secondsAtWork(attempts), failures };
  await offers.save("trial", work.key, place, paid);
  await teamStore.charges.settle(
    key,
    sumAmounts(attempts.map((it) => counted(it.model, attemptCharge(it)))),
  );
  return paid;
}

function singleCharge(charter: Charter, promptTokens: number): Amount {
  return counted(charter.referee, singleCallCeiling(charter, promptTokens));
}

/** A budget counts dollars where the price is known, and calls and tokens where it is not. */
function counted({ price }: Model, amount: Amount): Amount {
  return price ? { ...NOTHING, usd: amount.usd } : amount;
}

/** How long any call was under way, so that an interruption adds nothing. */
function secondsAtWork(attempts: Attempt[]): number {
  let [ms, until] = [0, 0];
  for (const { startedAt, endedAt, result } of attempts) {
    if (!result || !endedAt || endedAt <= until) continue;
    ms += endedAt - Math.max(startedAt, until);
    until = endedAt;
  }
  return ms / 1000;
}
