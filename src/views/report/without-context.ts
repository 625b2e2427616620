import type { CouncilRecord, Dated } from "../../council/record/record.ts";
import type { Turn } from "../../council/record/turn.ts";
import { restoreNames } from "../../text/aliases.ts";

const LEFT_OUT = "[Left out.]";

/**
 * The record without the thread, its summary, the seats' quotations of it and the facts that people added.
 * Of the people, only those in the question keep their names. The prompts still hold everything.
 */
export function withoutContext(record: CouncilRecord): CouncilRecord {
  const { charter, turns, endedPauses } = record;
  const { question, aliases } = charter;
  return {
    ...record,
    charter: {
      ...charter,
      sources: [],
      unread: [],
      remarks: [],
      aliases: aliases.filter((alias) => restoreNames(question, [alias]) !== question),
    },
    turns: turns.map(withoutQuotations),
    endedPauses: endedPauses.map((pause) => ({ ...pause, fact: pause.fact && LEFT_OUT })),
  };
}

function withoutQuotations(turn: Dated<Turn>): Dated<Turn> {
  if (turn.kind === "summary") return { ...turn, summary: LEFT_OUT };
  if (turn.kind === "reading") return { ...turn, text: LEFT_OUT };
  return turn.kind === "opening" ? { ...turn, opening: { ...turn.opening, evidence: [] } } : turn;
}
