// Earlier releases stored some turns in other shapes. They are brought up to date as they are read,
// so that the rules see one shape and what is stored never changes.
import type { Event } from "../engine/record/record.ts";
import type { Critique, Opening, RefereeMap, Review, Turn } from "../engine/record/turn.ts";

type TurnHead = Pick<Turn, "step" | "seat" | "round" | "model">;
type Outline = Omit<Opening, "answer" | "lines"> & { claims: string[] };
type OutlineReview = Omit<Review, "missed"> & { missed: string };
type StoredTurn =
  | Turn
  | (TurnHead & { kind: "opening"; opening: Outline })
  | (TurnHead & {
      kind: "critique";
      critique: Omit<Critique, "reviews"> & { reviews: OutlineReview[] };
    })
  | (TurnHead & { kind: "map"; map: RefereeMap & { title?: string } });

export function upgradeEvent(event: Event): Event {
  if (event.type === "turn") return { ...event, turn: upgradeTurn(event.turn) };
  if (event.type !== "redacted") return event;
  const turns = event.record.turns.map((turn) => ({ ...upgradeTurn(turn), at: turn.at }));
  return { ...event, record: { ...event.record, turns } };
}

function upgradeTurn(turn: StoredTurn): Turn {
  switch (turn.kind) {
    case "opening":
      return { ...turn, opening: "claims" in turn.opening ? asAnswer(turn.opening) : turn.opening };
    case "critique": {
      const reviews = turn.critique.reviews.map((it) => ({ ...it, missed: [it.missed].flat() }));
      return { ...turn, critique: { ...turn.critique, reviews } };
    }
    case "map":
      return { ...turn, kind: "ruling", title: turn.map.title ?? "", best: null, add: [] };
    default:
      return turn;
  }
}

/** Each claim becomes a line, so every statement keeps its id. */
function asAnswer({ claims, ...outline }: Outline): Opening {
  return {
    ...outline,
    isOutline: true,
    answer: claims.map((claim) => `- ${claim}`).join("\n"),
    lines: claims.map((text) => ({ kind: "item", text })),
  };
}
