// What the council was given, who sat on it, and what should change how far a reader trusts it.
import { totalSpend } from "../../engine/ceiling.ts";
import { isRefereeKey } from "../../engine/phases.ts";
import { whyAttemptFailed } from "../../engine/retries.ts";
import { councilStatus, hasEnded, isBlindRoundClosed } from "../../engine/steps.ts";
import { isPasted } from "../../engine/record/model.ts";
import { type CouncilRecord, playedBy, stepAttempts } from "../../engine/record/record.ts";
import { contextSummary } from "../../engine/record/topic.ts";
import { rewordedQuestion, topicAsAsked } from "../../debate/verdict/title.ts";
import { plural } from "../../text/text.ts";
import { turnLabel } from "../full-record/transcripts.ts";
import { castingNotes, flowNotes, REPLAY_NOTE } from "../presentation/caveats.ts";
import { withheldUntil } from "../presentation/rounds.ts";
import { present } from "../../view/sections.ts";
import { childText, costText, parentText, precedentText } from "../wording.ts";
import { type Block, group, linked, list, paragraph, quoted } from "./blocks.ts";
import type { Presentation } from "../presentation/presentation.ts";
import { inWords } from "../../words/words.ts";

const STAGES = {
  running: "The council is still running.",
  waiting: "The council is waiting for a person.",
  stopped: "The council was stopped before its end.",
  failed: "The council failed: no model answered.",
  forgotten: "The council has been forgotten.",
  finished: null,
};

/** A stored cause tells an admin what to set. These say only what happened. */
const PLAIN_CAUSES: Partial<Record<ReturnType<typeof whyAttemptFailed>["kind"], string>> = {
  refused: "it declined to answer",
  timeout: "it did not answer in time",
  aborted: "it did not answer in time",
  blank: "its reply was empty",
  "cut-off": "its reply was cut off",
  unparsed: "its reply could not be used",
};

export function questionBlocks({ record, title }: Presentation): Block[] {
  const { question } = topicAsAsked(record);
  return [
    ...quoted(question),
    ...paragraph(!question && `No question was asked. The council was on: ${title}`),
    ...quoted(rewordedQuestion(record), "It was put to the models in a model's words"),
  ];
}

export function contextBlocks({ record }: Presentation): Block[] {
  return [
    ...quoted(topicAsAsked(record).context, "The context"),
    ...quoted(contextSummary(record), "A summary, which the models read instead"),
    ...record.endedPauses.flatMap(({ by, fact }) =>
      quoted(
        fact,
        `Added by ${record.charter.place.platform === "terminal" ? "the team" : by.name}`,
      ),
    ),
  ];
}

/** Quotations keep the labels that the models saw. */
export function legendBlocks({ record }: Presentation): Block[] {
  return list(
    record.charter.aliases.map(({ label, name }) => `${label} is ${name}`),
    "quiet",
  );
}

export function relatedBlocks({ record }: Presentation): Block[] {
  const { parent } = record.charter;
  return [
    ...(parent ? linked(parentText(parent), parent.link) : []),
    ...record.children.flatMap((child) => paragraph(childText(record, child))),
  ];
}

export function panelBlocks({ record, wording }: Presentation): Block[] {
  const referee = playedBy(record, null);
  return list([
    ...record.charter.seats.map((seat) => {
      const { provider, id } = playedBy(record, seat);
      const how = isPasted(seat.model)
        ? "pasted in; its blindness is unverified"
        : `${id} through ${provider}`;
      return `${wording.credits([seat.id])}: ${how}`;
    }),
    record.charter.verdict !== "none" &&
      `Referee (${referee.family}): ${referee.id} through ${referee.provider}`,
  ]);
}

export function wasRefereeCalled({ attempts, turns }: CouncilRecord): boolean {
  return [...attempts, ...turns].some(({ step }) => isRefereeKey(step));
}

/** How far the council got, if it has not simply finished. */
export function stageNotes({ record }: Presentation): string[] {
  return present([
    STAGES[councilStatus(record)],
    !isBlindRoundClosed(record) && `No answer is shown ${withheldUntil(record)}.`,
  ]);
}

/** Each turn that is missing, and why. */
export function gapNotes({ record, verdict, wording, isForOutsiders }: Presentation): string[] {
  const why = (cause: string): string => (isForOutsiders ? plainCause(record, cause) : cause);
  const heard = new Set([...verdict.statements, ...verdict.absences].map(({ seat }) => seat));
  const unheard = record.charter.seats.map(({ id }) => id).filter((id) => !heard.has(id));
  return present([
    ...verdict.absences.map(({ seat, round, kind, cause }) =>
      kind === "aside"
        ? `${wording.credits([seat])} stepped aside in round ${round}: ${cause}`
        : `${wording.credits([seat])} is missing from round ${round}: ${why(cause)}`,
    ),
    ...verdict.stepFailures.map(({ who, cause }) => `${inWords(who)} failed: ${why(cause)}`),
    verdict.refereeFailure && `The referee failed: ${why(verdict.refereeFailure)}`,
    hasEnded(record) &&
      isBlindRoundClosed(record) &&
      unheard.length > 0 &&
      `No answer from ${wording.credits(unheard)}.`,
  ]);
}

function plainCause(record: CouncilRecord, cause: string): string {
  const turn = record.turns.findLast((it) => it.kind === "failed" && it.cause === cause);
  if (turn?.kind === "failed" && turn.late) return "it did not answer in time";
  const attempt = stepAttempts(record, turn?.step ?? "").at(-1);
  if (!attempt) return "it was not asked";
  return PLAIN_CAUSES[whyAttemptFailed(attempt).kind] ?? "its provider could not be used";
}

export function caveatNotes(shown: Presentation): string[] {
  const { record, verdict } = shown;
  const { replay, precedent } = record.charter;
  return present([
    replay && `A demonstration. ${REPLAY_NOTE}.`,
    verdict.outcome === "one-opinion" && "Only one model answered: this is its opinion alone.",
    verdict.outcome === "not-compared" && "Not compared: no model checked another's answer.",
    ...flowNotes(shown),
    ...castingNotes(shown),
    precedent && wasRefereeCalled(record) && `${precedentText(precedent)}.`,
    "A citation shows where a point came from, not that it is true.",
  ]);
}

export function costBlocks({ attempts }: CouncilRecord): Block[] {
  const spend = totalSpend(attempts);
  const rows = attempts.map((attempt) => {
    const { step, purpose, model, result, endedAt } = attempt;
    const usage = result?.usage;
    const facts = present([
      attempt.pastedBy
        ? `pasted by ${attempt.pastedBy.name}, from ${result?.answeredBy ?? "a model that they did not name"}`
        : `${model.provider}/${model.id}`,
      attempt.cuts?.[0] && `cut to fit the bridge: ${attempt.cuts.join(", ")}`,
      purpose !== "first" && purpose,
      usage && `${usage.inputTokens} tokens in, ${usage.outputTokens} out`,
      costText(totalSpend([attempt])),
      result ? result.failure?.message : endedAt ? "lost in a restart" : "in flight",
    ]);
    return `${turnLabel(step)}: ${facts.join(" · ")}`;
  });
  return group("Cost", [
    paragraph(
      `${plural(spend.calls, "call")} · ${plural(spend.tokens, "token")} · ${costText(spend)}`,
    ),
    list(rows),
  ]);
}
