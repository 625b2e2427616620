// A step whose turn is a plan stays due until each look-up in that plan has ended.
import { type Phrase, phrase } from "../words/words.ts";
import {
  type LookUpRequest,
  type LookUpResult,
  type LookUpTarget,
  lookUpQuery,
  type ToolCall,
} from "./record/look-up.ts";
import type { CharterDraft } from "./record/charter.ts";
import { type CouncilRecord, type Event, findTurn } from "./record/record.ts";
import { allSources } from "./record/topic.ts";

/** A look-up, as people are told of it. */
export interface ListedLookUp {
  kind: "web" | "tool";
  /** A server's name, if its tools could not be listed. Empty if the planning itself failed. */
  query: string;
  state: "running" | "done" | "failed" | "refused";
  problem: Phrase | null;
  /** Ids, such as `S7`. */
  sources: string[];
  repeats?: number | undefined;
}

export const PLAN_STEP = "look-ups";
export const FURTHER_STEP = "look-ups-further";

export const INTERRUPTED = phrase("It was cut short by a stop or a restart.");

export function isLookUpStep(step: string): boolean {
  return step === PLAN_STEP || step === FURTHER_STEP;
}

export function plannedTargets(record: CouncilRecord, step: string): LookUpTarget[] {
  const turn = findTurn(record, step);
  if (turn?.kind !== "plan") return [];
  return [
    ...turn.webQueries.map((query) => ({ kind: "web" as const, query })),
    ...turn.toolCalls.map((call) => ({ kind: "tool" as const, ...call })),
  ];
}

/** Null if the step has planned none, or all have ended. */
export function lookUpStage(record: CouncilRecord, step: string): "planned" | "running" | null {
  if (!record.charter.research) return null;
  const begun = record.lookUps.filter((it) => it.step === step);
  if (begun.length === 0) return plannedTargets(record, step).length > 0 ? "planned" : null;
  return begun.some(({ endedAt }) => endedAt === null) ? "running" : null;
}

/** A step's look-ups begin together and only once, so none is ever sent again. */
export function beginLookUps(
  record: CouncilRecord,
  step: string,
  requests: LookUpRequest[],
): Event[] {
  if (record.stop || lookUpStage(record, step) !== "planned") return [];
  return requests.map((request) => ({ type: "look-up-begun", request }));
}

/**
 * One that has ended stays as it is, so nothing is saved after a lost lease or into a forgotten record.
 * A page that several searches found is stored once, or it would pass for several that agree.
 */
export function endLookUp(record: CouncilRecord, index: number, found: LookUpResult): Event[] {
  if (record.lookUps[index]?.endedAt !== null) return [];
  const earlier = record.lookUps.flatMap(({ result }) => result?.sources ?? []);
  const sources = found.sources.filter(
    ({ link, text }) => !earlier.some((it) => it.link === link && it.text === text),
  );
  const repeats = found.sources.length - sources.length;
  const result = { ...found, sources, ...(repeats > 0 && { repeats }) };
  return [{ type: "look-up-ended", index, result }];
}

/** For those whose worker is gone. */
export function endLostLookUps(record: CouncilRecord): Event[] {
  const lost = { sources: [], problem: INTERRUPTED, costUsd: null };
  return record.lookUps.flatMap((_, index) => endLookUp(record, index, lost));
}

/** Whether a call's server has another tool, which could open what the call finds. */
export function mayLeadFurther({ research }: CharterDraft, { server, tool }: ToolCall): boolean {
  return research?.tools.some((it) => it.server === server && it.tool !== tool) ?? false;
}

export function resultsToReadFurther({
  charter,
  lookUps,
}: CouncilRecord): { call: { kind: "tool" } & ToolCall; text: string }[] {
  return lookUps.flatMap(({ step, target, result }) =>
    step === PLAN_STEP && target.kind === "tool" && mayLeadFurther(charter, target)
      ? (result?.sources ?? []).map(({ text }) => ({ call: target, text }))
      : [],
  );
}

export function listLookUps(record: CouncilRecord): ListedLookUp[] {
  const { research } = record.charter;
  if (!research) return [];
  const failed = (kind: "web" | "tool", query: string, problem: Phrase): ListedLookUp => ({
    kind,
    query,
    state: "failed",
    problem,
    sources: [],
  });
  const unplanned = [PLAN_STEP, FURTHER_STEP].flatMap((step) => {
    const turn = findTurn(record, step);
    if (turn?.kind !== "failed") return [];
    const { cause } = turn;
    const problem =
      step === PLAN_STEP
        ? phrase("Could not look things up. The model that plans look-ups failed: {cause}", {
            cause,
          })
        : phrase(
            "Could not open what a tool found. The model that chooses what to open failed: {cause}",
            { cause },
          );
    return failed(research.web && step === PLAN_STEP ? "web" : "tool", "", problem);
  });
  return [
    ...research.unreachable.map(({ server, problem }) => failed("tool", server, problem)),
    ...listBegun(record),
    ...unplanned,
  ];
}

function listBegun(record: CouncilRecord): ListedLookUp[] {
  const ids = allSources(record)
    .slice(record.charter.sources.length)
    .flatMap(({ id, origin }) => (origin ? id : []));
  return record.lookUps.map(({ target, refusal, result }): ListedLookUp => {
    const sources = ids.splice(0, result?.sources.length ?? 0);
    const { kind } = target;
    const listed = { kind, query: lookUpQuery(target), sources, repeats: result?.repeats };
    if (refusal) return { ...listed, state: "refused", problem: refusal };
    const problem = result ? result.problem : record.stop && INTERRUPTED;
    if (problem) return { ...listed, state: "failed", problem };
    return { ...listed, state: result ? "done" : "running", problem: null };
  });
}
