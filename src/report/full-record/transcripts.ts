import { isQuestionKey, laterSteps } from "../../engine/later-work.ts";
import { isRefereeKey } from "../../engine/phases.ts";
import { isBlindRoundClosed, phasesSoFar } from "../../engine/steps.ts";
import type { Precedent } from "../../engine/record/charter.ts";
import type { Attempt, CouncilRecord } from "../../engine/record/record.ts";
import { joinWithAnd } from "../../text/text.ts";
import { type Block, group, list, paragraph } from "../document/blocks.ts";
import { inWords, phrase, t } from "../../words/words.ts";
import { failureCause } from "../../engine/retries.ts";

/** What was sent for one turn, and what came back. */
export interface Transcript {
  /** Such as `council-r2-skeptic`. */
  label: string;
  who: string;
  /** The labels of the turns that its prompt contained, in the order shown. */
  saw: string[];
  attempts: AttemptTranscript[];
}

export interface AttemptTranscript extends Pick<Attempt, "number" | "purpose" | "model"> {
  /** Exactly as sent and received. Both are null while the blind round is open. */
  prompt: string | null;
  reply: string | null;
  /** Such as `answered`, or the cause of its failure. Only the folder and the command line show it. */
  ending: string;
}

export function turnLabel(step: string): string {
  return `council-${step}`;
}

/** A transcript for each turn that has been asked for, in the protocol's order. */
export function turnTranscripts(record: CouncilRecord): Transcript[] {
  const steps = [...phasesSoFar(record).flatMap((phase) => phase.steps), ...laterSteps(record)];
  const ranks = new Map(steps.map(({ key }, index) => [key, index]));
  // Forgetting keeps the attempts and drops their steps. Of those, the referee's and the answers go last.
  const rank = (key: string): number =>
    ranks.get(key) ?? (isRefereeKey(key) || isQuestionKey(key) ? steps.length : -1);
  return [...Map.groupBy(record.attempts, ({ step }) => step)]
    .toSorted(([a], [b]) => rank(a) - rank(b))
    .map(([key, attempts]) => ({
      label: turnLabel(key),
      who: inWords(steps[rank(key)]?.who ?? phrase("Referee")),
      saw: (attempts.at(-1)?.saw ?? []).map(turnLabel),
      attempts: attempts.map((attempt) =>
        attemptTranscript(record, attempt, attempt === attempts.at(-1)),
      ),
    }));
}

export function whoSawWhat(record: CouncilRecord): Block[] {
  const rows = turnTranscripts(record).map(({ label, who, saw }) =>
    saw.length > 0
      ? t("{turn} ({who}) saw {turns}", { turn: label, who, turns: joinWithAnd(saw) })
      : t("{turn} ({who}) saw no other turn", { turn: label, who }),
  );
  const { precedent } = record.charter;
  return group(t("Who saw what, besides the question and the context"), [
    list(rows),
    paragraph(precedent && precedentNote(precedent)),
  ]);
}

export function precedentNote({ id }: Precedent): string {
  return t("Only the referee was told the decision of council {id}.", { id });
}

function attemptTranscript(
  record: CouncilRecord,
  attempt: Attempt,
  isLast: boolean,
): AttemptTranscript {
  const { number, purpose, model, prompt, result } = attempt;
  const isShown = isBlindRoundClosed(record);
  return {
    number,
    purpose,
    model,
    prompt: isShown ? prompt : null,
    reply: isShown ? (result?.raw ?? "") : null,
    ending: howAttemptEnded(
      attempt,
      isLast && !record.turns.some((it) => it.step === attempt.step && it.kind === "failed"),
    ),
  };
}

function howAttemptEnded({ result, endedAt }: Attempt, wasUsed: boolean): string {
  if (!result) return endedAt === null ? "in flight" : "lost in a restart";
  if (result.failure) return inWords(failureCause(result.failure));
  return wasUsed ? "answered" : "its reply could not be used";
}
