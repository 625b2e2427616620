import { findSettledRound } from "../../debate/settled.ts";
import { latestRuling, playedBy } from "../../engine/record/record.ts";
import { isRefereeKey } from "../../engine/phases.ts";
import { councilStatus, hasEnded, isBlindRoundClosed } from "../../engine/steps.ts";
import { seatName } from "../../engine/record/charter.ts";
import { isPasted, isSameModel, type Model } from "../../engine/record/model.ts";
import { findCutPrompts } from "../../debate/verdict/cut-prompts.ts";
import { plural } from "../../text/text.ts";
import { present } from "../../view/sections.ts";
import type { Presentation } from "./presentation.ts";

// The small print: whatever about this council should change how far a reader trusts it.

export const SIMULATED_NOTE =
  "A simulated seat applies published ideas. It does not speak for their author.";
export const REPLAY_NOTE = "Recorded replies, written by one model; none was called now";

const FLOW_NOTES = {
  parallel: null,
  debate: "A debate: the models were told to argue as advocates.",
  sequential: "Sequential: each model read those before it.",
  dual: "Dual: the two groups were blind to each other, but not within themselves.",
  guided: "Guided: a model restated the question, and a person opened each phase.",
};

export function flowNotes(shown: Presentation): string[] {
  const { record } = shown;
  const { flow, rounds, verdict, summaryWords } = record.charter;
  const settled = isBlindRoundClosed(record) ? findSettledRound(record) : null;
  const cuts = new Set(record.attempts.flatMap((attempt) => attempt.cuts ?? []));
  const facts = record.endedPauses.filter(({ fact }) => fact).length;
  return present([
    cutPromptNote(shown),
    FLOW_NOTES[flow],
    facts > 0 && `People added ${plural(facts, "fact")} along the way.`,
    settled !== null &&
      `Round ${settled} changed nothing, so ${rounds - settled === 1 ? "the last was" : `the last ${rounds - settled} were`} skipped.`,
    cuts.size > 0 &&
      `The bridge's size cap cut ${plural(cuts.size, "statement")}; the full record names them.`,
    summaryWords !== null && "The models read only a summary of the context.",
    verdict === "map" && "No recommendation was asked for.",
    verdict === "none" && "No referee was asked for.",
    hasEnded(record) && councilStatus(record) === "running" && "The referee is trying again.",
  ]);
}

/** The note is one line, however many prompts were cut, and gives the figures of the worst. */
function cutPromptNote({ record, wording, isForOutsiders }: Presentation): string | null {
  const [worst, ...others] = findCutPrompts(record).toSorted(
    (a, b) => a.reportedTokens / a.sentTokens - b.reportedTokens / b.sentTokens,
  );
  if (!worst) return null;
  const { model, reportedTokens, sentTokens } = worst;
  const about = Number(sentTokens.toPrecision(2)).toLocaleString("en-US");
  const more =
    others.length > 0 ? ` The same goes for ${plural(others.length, "other prompt")}.` : "";
  const remedy = isForOutsiders
    ? ""
    : " Raise that server's context window, or lower contextTokens in council.yaml.";
  return wording.sayWhole(
    `A prompt was probably cut: ${model.provider} counted ${reportedTokens.toLocaleString("en-US")} tokens of about ${about} sent to ${model.id}, which may have missed the question.${more}${remedy}`,
  );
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
  const whoWasPasted =
    pasted.length === answered.length
      ? "Every answer was"
      : `${wording.models(pasted)} ${pasted.length > 1 ? "were" : "was"}`;
  return present([
    pasted.length === 0 &&
      samenessNote(
        shown,
        answered.map((seat) => playedBy(record, seat)),
      ),
    pasted.length > 0 && `${whoWasPasted} pasted in, so blindness is unverified.`,
    answered.some(({ lens }) => lens?.simulated) && SIMULATED_NOTE,
    ...standInNotes(shown, inFull),
    prose.length > 0 &&
      `${wording.models(prose)} replied to the others in prose, which marks no line. The full record has it.`,
    latestRuling(record)?.map?.remarks &&
      "The referee answered in prose that cites nothing. The full record has the rest of it.",
  ]);
}

function samenessNote(
  { record, wording }: Presentation,
  [first, ...others]: Model[],
): string | null {
  if (!first || others.length === 0 || record.charter.replay) return null;
  if (others.every((model) => isSameModel(model, first)))
    return `One model (${wording.say(first.id)}) wrote every answer.`;
  return others.every(({ family }) => family === first.family)
    ? `Every answer is by a ${wording.say(first.family)} model.`
    : null;
}

function standInNotes(
  { record, wording, isForOutsiders }: Presentation,
  inFull: boolean,
): string[] {
  const { seats, referee } = record.charter;
  const replaced = seats.filter((seat) => !isSameModel(playedBy(record, seat), seat.model));
  const notes = inFull
    ? replaced.map(
        (seat) =>
          `${playedBy(record, seat).id} stood in as ${seatName(seat)}: ${seat.model.id} was not found.`,
      )
    : present([
        replaced.length > 0 && `Other models stood in for ${plural(replaced.length, "seat")}.`,
      ]);

  const refereed = playedBy(record, null);
  if (isSameModel(refereed, referee)) return notes;
  const failure = record.attempts.find((it) => isRefereeKey(it.step))?.result?.failure;
  const cause = (!isForOutsiders && failure?.message) || `${referee.id} gave no usable reply.`;
  return [...notes, wording.say(`${refereed.id} stood in as referee: ${cause}`)];
}
