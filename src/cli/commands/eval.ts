import { join } from "node:path";
import { inert } from "../../../adapters/terminal/render.ts";
import { amountText } from "../../engine/budget.ts";
import { sumAmounts } from "../../engine/ceiling.ts";
import type { Model } from "../../engine/record/model.ts";
import { planCase, type PlannedCase } from "../../eval/arms.ts";
import { readCases, SHIPPED_CASES } from "../../eval/cases.ts";
import { judgedItems } from "../../eval/judge.ts";
import { costsOf, resultsOf } from "../../eval/results.ts";
import { type EvalContext, mostLeftToPay, runCase, type Trial } from "../../eval/run.ts";
import { type EvalReport, evalTable } from "../../eval/table.ts";
import { JSON_VERSION } from "../../exports/json-version.ts";
import { Refusal } from "../../lib/errors.ts";
import { modelName } from "../../models/catalog.ts";
import type { Service } from "../../service/service.ts";
import { openStore } from "../../store/store.ts";
import { inWords } from "../../words/words.ts";
import { Foreground } from "../foreground.ts";
import { print, printJson, remark } from "../output.ts";
import { readConfig } from "../read-config.ts";
import { askYesOrNo, fromTerminal, type WatchOptions } from "../watch.ts";

export interface EvalOptions extends WatchOptions {
  cases?: string;
  model?: string;
}

export async function evalCommand({ cases: path, model, yes, json }: EvalOptions): Promise<void> {
  const config = readConfig();
  const file = path ?? SHIPPED_CASES;
  const cases = readCases(file);
  // A store and a queue of its own keep it from the register, the notes and the bot's workers.
  const dataDir = join(config.dataDir, "eval");
  const apart = { ...config, dataDir, databaseUrl: null, redisUrl: null, notes: [] };
  await Foreground.run(apart, async ({ runtime }) => {
    const { service } = runtime;
    const planned: PlannedCase[] = [];
    for (const it of cases) planned.push(await planCase(service, fromTerminal(), it, model));
    await confirmCost(service, planned, yes);

    const teamStore = await openStore(config);
    const reconcile = (id: string): Promise<void> => runtime.reconcile(id);
    const { trials, finished, stopped } = await runCases(
      { service, teamStore, reconcile },
      planned,
    ).finally(() => teamStore.close());
    const judges = planned.filter(({ evalCase }) => judgedItems(evalCase).length > 0);
    const judge = namesOf(judges, ({ panel }) => [panel.referee]).join(", ");
    const report: EvalReport = {
      cases: { file, modelWritten: path === undefined, total: cases.length, finished },
      stopped,
      models: modelsOf(planned),
      judge: judge
        ? { model: judge, ...costsOf(trials.flatMap((it) => it.judgement ?? [])) }
        : null,
      ...resultsOf(trials),
    };
    if (json) printJson({ version: JSON_VERSION, ...report });
    else if (finished > 0) print(evalTable(report).split("\n").map(inert).join("\n"));
    remark(`Finished work is kept in ${dataDir}. Delete that folder to measure afresh.`);
    if (!stopped) return;
    remark(`${stopped} Run the same command again to go on.`);
    process.exitCode = 1;
  });
}

async function confirmCost(service: Service, planned: PlannedCase[], yes?: true): Promise<void> {
  const { usd, tokens } = sumAmounts(
    await Promise.all(planned.map((it) => mostLeftToPay(service, it))),
  );
  for (const problem of (await service.catalog()).problems) remark(problem);
  for (const { evalCase, panel } of planned)
    for (const warning of panel.warnings) remark(`Case ${evalCase.id}: ${inWords(warning)}`);
  if (usd === 0 && tokens === 0) return;
  const { alone, panel } = modelsOf(planned);
  const most = [
    usd > 0 && amountText("usd", Math.ceil(usd * 100) / 100),
    tokens > 0 && `${amountText("tokens", tokens)} at an unknown price`,
  ];
  const message = `This compares ${alone.join(", ")} with the panel of ${panel.join(", ")}. What is left to run could cost up to ${most.filter(Boolean).join(" and ")}, and stops at your budgets.`;
  if (yes) remark(message);
  else if (!(await askYesOrNo(`${message} Run it?`)))
    throw new Refusal(`${message} Add --yes to run it.`);
}

/** One after another, so that no arm's time is lengthened by another's. */
async function runCases(
  context: Omit<EvalContext, "signal">,
  planned: PlannedCase[],
): Promise<{ trials: Trial[]; finished: number; stopped: string | null }> {
  const interruption = new AbortController();
  const interrupt = (): void => {
    remark("Stopping once the calls under way are saved. Ctrl-C again leaves at once.");
    interruption.abort(new Refusal("It was interrupted."));
  };
  process.once("SIGINT", interrupt);
  const done: Trial[][] = [];
  let stopped = null;
  try {
    for (const it of planned) {
      remark(`Case ${done.length + 1} of ${planned.length}: ${it.evalCase.id}`);
      done.push(await runCase({ ...context, signal: interruption.signal }, it));
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    stopped = error.message;
  } finally {
    process.off("SIGINT", interrupt);
  }
  return { trials: done.flat(), finished: done.length, stopped };
}

function modelsOf(planned: PlannedCase[]): EvalReport["models"] {
  const alone = namesOf(planned, ({ threeSeats }) => [threeSeats.referee]);
  const panel = namesOf(planned, (it) => it.panel.seats.map(({ model }) => model));
  return { alone, threeSeats: alone, panel };
}

function namesOf(planned: PlannedCase[], pick: (planned: PlannedCase) => Model[]): string[] {
  return [...new Set(planned.flatMap(pick).map(modelName))];
}
