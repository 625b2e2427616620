import type { Person } from "./place.ts";
import type { CouncilRecord } from "./record.ts";

const PRECEDENT = /<earlier-decision>[\s\S]*<\/earlier-decision>/;

/** What is left of a council: who convened it, when and where, and which models were paid what. */
export function forgotten(record: CouncilRecord, by: Person, at: number): CouncilRecord {
  const { charter, attempts } = record;
  const { parent } = charter;
  return {
    ...record,
    charter: {
      ...charter,
      question: "",
      context: "",
      aliases: [],
      sources: [],
      precedent: null,
      parent:
        parent?.relation === "inversion"
          ? { ...parent, upshot: { question: "", camps: [] } }
          : parent,
    },
    attempts: attempts.map((attempt) => ({
      ...attempt,
      prompt: "",
      endedAt: attempt.endedAt ?? at,
      result: attempt.result && { ...attempt.result, raw: "" },
    })),
    turns: [],
    openedGates: [],
    decisions: [],
    outcomeReviews: [],
    stop: record.stop ?? { by, at },
    forgotten: record.forgotten ?? { by, at },
  };
}

/** A later council, less what its referee was told of one that has been forgotten. */
export function withoutPrecedent(record: CouncilRecord): CouncilRecord {
  const attempts = record.attempts.map((attempt) => ({
    ...attempt,
    prompt: attempt.prompt.replace(
      PRECEDENT,
      "(An earlier decision stood here. It has been forgotten.)",
    ),
  }));
  return { ...record, charter: { ...record.charter, precedent: null }, attempts };
}
