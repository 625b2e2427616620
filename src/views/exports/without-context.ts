import type { CouncilRecord } from "../../council/record/record.ts";
import { restoreNames } from "../../text/aliases.ts";

const LEFT_OUT = "[Left out.]";
const THREAD_LEFT_OUT = "[The thread is left out. The models' words may still quote it.]";

/**
 * The record without the thread, its summary, its list of sources and the facts that people added.
 * Of the people, only those in the question keep their names. The prompts still hold everything.
 */
export function withoutContext(record: CouncilRecord): CouncilRecord {
  const { charter, turns, openedGates } = record;
  const { question, context, aliases } = charter;
  return {
    ...record,
    charter: {
      ...charter,
      context: context && THREAD_LEFT_OUT,
      sources: [],
      aliases: aliases.filter((alias) => restoreNames(question, [alias]) !== question),
    },
    turns: turns.map((turn) => (turn.kind === "summary" ? { ...turn, summary: LEFT_OUT } : turn)),
    openedGates: openedGates.map((gate) => ({ ...gate, fact: gate.fact && LEFT_OUT })),
  };
}
