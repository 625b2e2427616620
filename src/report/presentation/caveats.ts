import { findSettledRound } from "../../debate/settled.ts";
import { latestRuling, playedBy } from "../../engine/record/record.ts";
import { failureCause } from "../../engine/retries.ts";
import { isRefereeKey } from "../../engine/phases.ts";
import { councilStatus, hasEnded, isBlindRoundClosed } from "../../engine/steps.ts";
import { seatName } from "../../engine/record/charter.ts";
import { isPasted, isSameModel, type Model } from "../../engine/record/model.ts";
import { findCutPrompts } from "../../debate/verdict/cut-prompts.ts";
import { present } from "../../view/sections.ts";
import type { Presentation } from "./presentation.ts";
import { inWords, phrase, t } from "../../words/words.ts";

// The small print: whatever about this council should change how far a reader trusts it.

export function simulatedNote(): string {
  return t("A simulated seat applies published ideas. It does not speak for their author.");
}

export function replayNote(): string {
  return t("Recorded replies, written by one model; none was called now");
}

const FLOW_NOTES = {
  parallel: null,
  debate: phrase("A debate: the models were told to argue as advocates."),
  sequential: phrase("Sequential: each model read those before it."),
  dual: phrase("Dual: the two groups were blind to each other, but not within themselves."),
  guided: phrase("Guided: a model restated the question, and a person opened each phase."),
};

export function flowNotes(shown: Presentation): string[] {
  const { record } = shown;
  const { flow, rounds, verdict, summaryWords } = record.charter;
  const settled = isBlindRoundClosed(record) ? findSettledRound(record) : null;
  const cuts = new Set(record.attempts.flatMap((attempt) => attempt.cuts ?? []));
  const facts = record.endedPauses.filter(({ fact }) => fact).length;
  return present([
    cutPromptNote(shown),
    FLOW_NOTES[flow] && inWords(FLOW_NOTES[flow]),
    facts > 0 &&
      t("People added {count, plural, one {# fact} other {# facts}} along the way.", {
        count: facts,
      }),
    settled !== null &&
      t(
        "Round {round} changed nothing, so {skipped, plural, =1 {the last was} other {the last # were}} skipped.",
        { round: settled, skipped: rounds - settled },
      ),
    cuts.size > 0 &&
      t(
        "The bridge's size cap cut {count, plural, one {# statement} other {# statements}}; the full record names them.",
        { count: cuts.size },
      ),
    summaryWords !== null && t("The models read only a summary of the context."),
    verdict === "map" && t("No recommendation was asked for."),
    verdict === "none" && t("No referee was asked for."),
    hasEnded(record) && councilStatus(record) === "running" && t("The referee is trying again."),
  ]);
}

/** The note is one line, however many prompts were cut, and gives the figures of the worst. */
function cutPromptNote({ record, wording, isForOutsiders }: Presentation): string | null {
  const [worst, ...others] = findCutPrompts(record).toSorted(
    (a, b) => a.reportedTokens / a.sentTokens - b.reportedTokens / b.sentTokens,
  );
  if (!worst) return null;
  const { model, reportedTokens, sentTokens } = worst;
  const sentences = present([
    t(
      "A prompt was probably cut: {provider} counted {counted, number} tokens of about {sent, number} sent to {model}, which may have missed the question.",
      {
        provider: model.provider,
        counted: reportedTokens,
        sent: Number(sentTokens.toPrecision(2)),
        model: model.id,
      },
    ),
    others.length > 0 &&
      t("The same goes for {count, plural, one {# other prompt} other {# other prompts}}.", {
        count: others.length,
      }),
    !isForOutsiders &&
      t("Raise that server's context window, or lower contextTokens in council.yaml."),
  ]);
  return wording.sayWhole(sentences.join(" "));
}

export function castingNotes(shown: Presentation, inFull = true): string[] {
  const { record, verdict, wording } = shown;
  const answered = record.charter.seats.filter(({ id }) =>
    verdict.camps.some((camp) => camp.seats.includes(id)),
  );
  const pasted = answered.filter(({ model }) => isPasted(model)).map(({ id }) => id);
  const prose = record.turns.flatMap((turn) =>
    turn.kind === "critique" && turn.critique.remarks ? (turn.seat ?? []) : [],
  );
  const pastedNote =
    pasted.length === answered.length
      ? t("Every answer was pasted in, so blindness is unverified.")
      : t("{who} {count, plural, one {was} other {were}} pasted in, so blindness is unverified.", {
          who: wording.models(pasted),
          count: pasted.length,
        });
  return present([
    pasted.length === 0 &&
      samenessNote(
        shown,
        answered.map((seat) => playedBy(record, seat)),
      ),
    pasted.length > 0 && pastedNote,
    answered.some(({ lens }) => lens?.simulated) && simulatedNote(),
    ...standInNotes(shown, inFull),
    prose.length > 0 &&
      t(
        "{who} {count, plural, other {replied}} to the others in prose, which marks no line. The full record has it.",
        { who: wording.models(prose), count: new Set(prose).size },
      ),
    latestRuling(record)?.map?.remarks &&
      t("The referee answered in prose that cites nothing. The full record has the rest of it."),
  ]);
}

function samenessNote(
  { record, wording }: Presentation,
  [first, ...others]: Model[],
): string | null {
  if (!first || others.length === 0 || record.charter.replay) return null;
  if (others.every((model) => isSameModel(model, first)))
    return t("One model ({model}) wrote every answer.", { model: wording.say(first.id) });
  return others.every(({ family }) => family === first.family)
    ? t("Every answer is by a {family} model.", { family: wording.say(first.family) })
    : null;
}

function standInNotes(
  { record, wording, isForOutsiders }: Presentation,
  inFull: boolean,
): string[] {
  const { seats, referee } = record.charter;
  const replaced = seats.filter((seat) => !isSameModel(playedBy(record, seat), seat.model));
  const notes = inFull
    ? replaced.map((seat) =>
        t("{standIn} stood in as {seat}: {model} was not found.", {
          standIn: playedBy(record, seat).id,
          seat: seatName(seat),
          model: seat.model.id,
        }),
      )
    : present([
        replaced.length > 0 &&
          t("Other models stood in for {count, plural, one {# seat} other {# seats}}.", {
            count: replaced.length,
          }),
      ]);

  const refereed = playedBy(record, null);
  if (isSameModel(refereed, referee)) return notes;
  const failure = record.attempts.find((it) => isRefereeKey(it.step))?.result?.failure;
  const cause =
    (!isForOutsiders && failure && inWords(failureCause(failure))) ||
    t("{model} gave no usable reply.", { model: referee.id });
  return [
    ...notes,
    wording.say(t("{standIn} stood in as referee: {cause}", { standIn: refereed.id, cause })),
  ];
}
