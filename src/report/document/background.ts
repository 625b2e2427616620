// What the council was given, who sat on it, and what should change how far a reader trusts it.
import { totalSpend } from "../../engine/ceiling.ts";
import { isRefereeKey } from "../../engine/phases.ts";
import { whyAttemptFailed } from "../../engine/retries.ts";
import { sealEndsAt } from "../../engine/seal.ts";
import { councilStatus, hasEnded, isBlindRoundClosed } from "../../engine/steps.ts";
import { isPasted } from "../../engine/record/model.ts";
import {
  type Attempt,
  type CouncilRecord,
  playedBy,
  stepAttempts,
} from "../../engine/record/record.ts";
import { contextSummary } from "../../engine/record/topic.ts";
import { rewordedQuestion, topicAsAsked } from "../../debate/verdict/title.ts";
import { isoTime } from "../../text/dates.ts";
import { oneLine } from "../../text/text.ts";
import { precedentNote, turnLabel } from "../full-record/transcripts.ts";
import { castingNotes, flowNotes } from "../presentation/caveats.ts";
import { present } from "../../view/sections.ts";
import { childText, costText, parentText } from "../wording.ts";
import { type Block, group, linked, list, paragraph, quoted } from "./blocks.ts";
import type { Presentation } from "../presentation/presentation.ts";
import { inWords, phrase, type Phrase, t } from "../../words/words.ts";
import { failureCause } from "../../engine/retries.ts";

const STAGES = {
  running: phrase("The council is still running."),
  waiting: phrase("The council is waiting for a person."),
  stopped: phrase("The council was stopped before its end."),
  failed: phrase("The council failed: no model answered."),
  forgotten: phrase("The council has been forgotten."),
  finished: null,
};

/** A stored cause tells an admin what to set. These say only what happened. */
const PLAIN_CAUSES: Partial<Record<ReturnType<typeof whyAttemptFailed>["kind"], Phrase>> = {
  refused: phrase("it declined to answer"),
  timeout: phrase("it did not answer in time"),
  aborted: phrase("it did not answer in time"),
  blank: phrase("its reply was empty"),
  "cut-off": phrase("its reply was cut off"),
  unparsed: phrase("its reply could not be used"),
};

const PURPOSES = {
  retry: phrase("retry"),
  repair: phrase("repair"),
  "stand-in": phrase("stand-in"),
};

export function questionBlocks({ record, title }: Presentation): Block[] {
  const { question } = topicAsAsked(record);
  return [
    ...quoted(question),
    ...paragraph(!question && t("No question was asked. The council was on: {title}", { title })),
    ...quoted(rewordedQuestion(record), t("It was put to the models in a model's words")),
  ];
}

export function contextBlocks({ record }: Presentation): Block[] {
  return [
    ...quoted(topicAsAsked(record).context, t("The context")),
    ...quoted(contextSummary(record), t("A summary, which the models read instead")),
    ...record.endedPauses.flatMap(({ by, fact }) =>
      quoted(
        fact,
        record.charter.place.platform === "terminal"
          ? t("Added by the team")
          : t("Added by {name}", { name: by.name }),
      ),
    ),
  ];
}

/** Quotations keep the labels that the models saw. */
export function legendBlocks({ record }: Presentation): Block[] {
  return list(
    record.charter.aliases.map(({ label, name }) => t("{label} is {name}", { label, name })),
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
      const who = wording.credits([seat.id]);
      return isPasted(seat.model)
        ? t("{who}: pasted in; its blindness is unverified", { who })
        : t("{who}: {model} through {provider}", { who, model: id, provider });
    }),
    record.charter.verdict !== "none" &&
      t("Referee ({family}): {model} through {provider}", {
        family: referee.family,
        model: referee.id,
        provider: referee.provider,
      }),
  ]);
}

export function wasRefereeCalled({ attempts, turns }: CouncilRecord): boolean {
  return [...attempts, ...turns].some(({ step }) => isRefereeKey(step));
}

/** How far the council got, if it has not simply finished. */
export function stageNotes({ record }: Presentation): string[] {
  const stage = STAGES[councilStatus(record)];
  return present([stage && inWords(stage), !isBlindRoundClosed(record) && withheldNote(record)]);
}

function withheldNote(record: CouncilRecord): string {
  const at = sealEndsAt(record);
  if (at === null) return t("No answer is shown until the first round closes.");
  return t("No answer is shown until {name} opens it, or {time} UTC at the latest.", {
    name: oneLine(record.charter.asker.name),
    time: isoTime(at).slice(0, 16).replace("T", " "),
  });
}

/** Each turn that is missing, and why. */
export function gapNotes({ record, verdict, wording, isForOutsiders }: Presentation): string[] {
  const why = (cause: Phrase): string =>
    isForOutsiders ? plainCause(record, cause) : inWords(cause);
  const heard = new Set([...verdict.statements, ...verdict.absences].map(({ seat }) => seat));
  const unheard = record.charter.seats.map(({ id }) => id).filter((id) => !heard.has(id));
  return present([
    ...verdict.absences.map(({ seat, round, kind, cause }) =>
      kind === "aside"
        ? t("{who} stepped aside in round {round}: {cause}", {
            who: wording.credits([seat]),
            round,
            cause,
          })
        : t("{who} is missing from round {round}: {cause}", {
            who: wording.credits([seat]),
            round,
            cause: why(cause),
          }),
    ),
    ...verdict.stepFailures.map(({ who, cause }) =>
      t("{who} failed: {cause}", { who, cause: why(cause) }),
    ),
    verdict.refereeFailure &&
      t("The referee failed: {cause}", { cause: why(verdict.refereeFailure) }),
    hasEnded(record) &&
      isBlindRoundClosed(record) &&
      unheard.length > 0 &&
      t("No answer from {who}.", { who: wording.credits(unheard) }),
  ]);
}

function plainCause(record: CouncilRecord, cause: Phrase): string {
  const turn = record.turns.findLast((it) => it.kind === "failed" && it.cause === cause);
  if (turn?.kind === "failed" && turn.late) return t("it did not answer in time");
  const attempt = stepAttempts(record, turn?.step ?? "").at(-1);
  if (!attempt) return t("it was not asked");
  const plain = PLAIN_CAUSES[whyAttemptFailed(attempt).kind];
  return plain ? inWords(plain) : t("its provider could not be used");
}

export function caveatNotes(shown: Presentation): string[] {
  const { record, verdict } = shown;
  const { replay, precedent } = record.charter;
  return present([
    replay && t("A demonstration. Recorded replies, written by one model; none was called now."),
    verdict.outcome === "one-opinion" && t("Only one model answered: this is its opinion alone."),
    verdict.outcome === "not-compared" && t("Not compared: no model checked another's answer."),
    ...flowNotes(shown),
    ...castingNotes(shown),
    precedent && wasRefereeCalled(record) && precedentNote(precedent),
    t("A citation shows where a point came from, not that it is true."),
  ]);
}

export function costBlocks({ attempts, lookUps }: CouncilRecord): Block[] {
  const spend = totalSpend(attempts, lookUps);
  const rows = attempts.map((attempt) => {
    const { step, purpose, result, endedAt } = attempt;
    const { usage, failure } = result ?? {};
    const facts = present([
      respondentText(attempt),
      attempt.cuts?.[0] && t("cut to fit the bridge: {ids}", { ids: attempt.cuts.join(", ") }),
      purpose !== "first" && inWords(PURPOSES[purpose]),
      usage &&
        t("{input} tokens in, {output} out", {
          input: usage.inputTokens,
          output: usage.outputTokens,
        }),
      costText(totalSpend([attempt])),
      failure && inWords(failureCause(failure)),
      !result && (endedAt ? t("lost in a restart") : t("in flight")),
    ]);
    return `${turnLabel(step)}: ${facts.join(" · ")}`;
  });
  return group(t("Cost"), [
    paragraph(
      [
        t("{count, plural, one {# call} other {# calls}}", { count: spend.calls }),
        t("{count, plural, one {# token} other {# tokens}}", { count: spend.tokens }),
        costText(spend),
      ].join(" · "),
    ),
    list(rows),
  ]);
}

function respondentText({ pastedBy, model, result }: Attempt): string {
  if (!pastedBy) return `${model.provider}/${model.id}`;
  const { name } = pastedBy;
  return result?.answeredBy
    ? t("pasted by {name}, from {model}", { name, model: result.answeredBy })
    : t("pasted by {name}, from a model that they did not name", { name });
}
