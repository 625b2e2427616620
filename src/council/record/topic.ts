import type { Topic } from "./charter.ts";
import type { CouncilRecord } from "./record.ts";

/** What the seats are asked when people point at a thread and ask nothing. */
export const NO_QUESTION = "What should the team do about the matter that this thread discusses?";

export const FACT_CHARACTERS = 2_000;

/**
 * What the seats are told: the charter's topic, reframed or summarised before the first round,
 * with the facts that people have added. Those come only between phases, so a phase sees one topic.
 */
export function topicOf({ charter, turns, openedGates }: CouncilRecord): Topic {
  const question = turns.find((turn) => turn.kind === "framing")?.question ?? charter.question;
  const context = turns.find((turn) => turn.kind === "summary")?.summary ?? charter.context;
  const facts = openedGates.flatMap(({ fact }) => (fact ? [`Added by the team: ${fact}`] : []));
  return { question, context: [context, ...facts].filter(Boolean).join("\n\n") };
}

/** The part of it that people wrote, which is all that may be quoted as theirs. */
export function peoplesWords({ charter, openedGates }: CouncilRecord): string[] {
  return [charter.question, charter.context, ...openedGates.map(({ fact }) => fact)];
}

/** The steps whose turns are part of the topic. */
export function topicSteps({ turns }: CouncilRecord): string[] {
  return turns
    .filter(({ kind }) => kind === "summary" || kind === "framing")
    .map(({ step }) => step);
}
