import { latestStatement } from "../debate/statements.ts";
import { laterSteps } from "../engine/later-work.ts";
import { type ListedLookUp, listLookUps } from "../engine/look-ups.ts";
import type { Phase, Step } from "../engine/phases.ts";
import {
  councilStatus,
  hasCard,
  hasEnded,
  isBlindRoundClosed,
  pausedPhase,
  phasesSoFar,
  slowSteps,
} from "../engine/steps.ts";
import { type Seat, seatName } from "../engine/record/charter.ts";
import { isPasted } from "../engine/record/model.ts";
import {
  type CouncilRecord,
  findTurn,
  stepAttempts,
  wasNeverStarted,
} from "../engine/record/record.ts";
import { councilTitle } from "../debate/verdict/title.ts";
import { computeVerdict } from "../debate/verdict/verdict.ts";
import { clip, oneLine } from "../text/text.ts";
import { button } from "../view/buttons.ts";
import { BOTTOM_LINE_CHARACTERS } from "../report/presentation/headline.ts";
import { lookUpText } from "../report/presentation/look-ups.ts";
import { readingLines, remedyLine } from "../report/presentation/sources.ts";
import { bullet, link, present, section, smallPrint } from "../view/sections.ts";
import type { Button, Section, View } from "../view/view.ts";
import {
  ceilingText,
  costLine,
  councilWording,
  inQuotes,
  parentText,
  seatCredit,
} from "../report/wording.ts";
import { pauseButtons, pauseSections } from "./pauses.ts";
import { sealButtons, sealSections, unsealedText } from "./seal.ts";
import { inWords, phrase, t } from "../words/words.ts";

const FIRST_ANSWER_CHARACTERS = 60;
/** Searches, tools and refusals each share this much, so that many refusals hide no query that was sent. */
const LOOK_UP_CHARACTERS = 600;
const LOOK_UP_MARKS = { running: "…", done: "✓", failed: "✗", refused: "✗" };

const FLOW_LABELS = {
  parallel: null,
  debate: phrase("Debate"),
  sequential: phrase("Sequential, not blind"),
  dual: phrase("Dual, blind between its groups"),
  guided: phrase("Guided"),
};

/** The status shows who has answered. What they said shows once the blind round has closed. */
export function statusView(record: CouncilRecord): View {
  const { id, seats, remarks, summaryWords, parent, precedent, referee, replay, flow, verdict } =
    record.charter;
  const title = councilWording(record).say(councilTitle(record));
  const phases = withLatestReferee(record, phasesSoFar(record));
  const { card } = record.posts;
  if (hasCard(record) && card?.state !== "refused") return finishedStatus(record);
  const [slow, ...others] = slowSteps(record);
  const flowLabel = FLOW_LABELS[flow];
  // An older record already has the note on its summary among its remarks.
  const notes = new Set([
    summaryWords !== null && t("Too long to send whole, so it is summarised first"),
    ...remarks.map(inWords),
  ]);
  return {
    title: t("Council: {title}", { title }),
    sections: [
      ...section(title, [
        ...seats.map((seat) => `${progressMark(record, phases, seat)} ${seatCredit(record, seat)}`),
        [...phaseProgress(record, phases), ...endingWords(record)].join(" · "),
        ...record.charter.warnings.map(inWords),
        wasNeverStarted(record) &&
          t("I could not post here at first, so nothing was spent. Ask again."),
        card?.state === "refused" &&
          t("The verdict is saved, but could not be posted: {problem}", { problem: card.problem }),
      ]),
      ...lookUpSection(record),
      ...sealSections(record),
      ...bottomLineSection(record),
      ...pauseSections(record),
      ...smallPrint([
        replay && t("A replay of recorded replies. No model is called."),
        precedent &&
          link(
            t("A like question was decided on {date}, in council {id}. Only the referee is told.", {
              date: precedent.decidedOn,
              id: precedent.id,
            }),
            precedent.link,
          ),
        parent && link(parentText(parent), parent.link),
        ...readingLines(record).map(councilWording(record).say),
        remedyLine(record),
        present([
          flowLabel && inWords(flowLabel),
          ...notes,
          verdict !== "none" && t("Referee: {model}", { model: referee.family }),
          ceilingText(record),
        ]).join(" · "),
      ]),
    ],
    buttons: present([
      ...sealButtons(record),
      ...pauseButtons(record),
      slow &&
        button(
          others.length > 0 ? t("Continue without them") : t("Continue without it"),
          "skip",
          id,
          slow.key,
        ),
      !hasEnded(record) && button(t("Stop"), "stop", id),
      card?.state === "refused" && button(t("Post it again"), "repost", id),
      ...earlierButton(record),
    ]),
  };
}

/** The status as one line, once the card is up. It keeps the warnings that the card lacks. */
function finishedStatus(record: CouncilRecord): View {
  const { seats, warnings, remarks } = record.charter;
  const text = present([
    ...endingWords(record),
    councilStatus(record) === "running" && t("The referee is trying again"),
    councilWording(record).credits(seats.map(({ id }) => id)),
    unsealedText(record),
    ...warnings.map(inWords),
    ...remarks.map(inWords),
    remedyLine(record),
  ]).join(" · ");
  return { title: text, sections: smallPrint([text]), buttons: earlierButton(record) };
}

/** Discord has no private reply to a message. Every new question gets the button, so it reveals nothing. */
function earlierButton({ charter: { id, place, parent }, stop }: CouncilRecord): Button[] {
  const isInServer = place.platform === "discord" && place.workspace !== "";
  return isInServer && !parent && !stop ? [button(t("Decided before?"), "earlier", id)] : [];
}

function lookUpSection(record: CouncilRecord): Section[] {
  const lookUps = listLookUps(record);
  const groupOf = ({ kind, state }: ListedLookUp): string => (state === "refused" ? state : kind);
  const lines = lookUps.map((lookUp) => {
    const sharing = lookUps.filter((it) => groupOf(it) === groupOf(lookUp)).length;
    const text = lookUpText(lookUp, Math.floor(LOOK_UP_CHARACTERS / sharing));
    return `${LOOK_UP_MARKS[lookUp.state]} ${text}`;
  });
  return section(null, lines);
}

/** A stop cuts the blind round short, so a council stopped in it shows none. */
export function showsBottomLines(record: CouncilRecord): boolean {
  return !record.forgotten && isBlindRoundClosed(record.stop ? { ...record, stop: null } : record);
}

/** Each seat's latest bottom line, and its first if it has moved. */
function bottomLineSection(record: CouncilRecord): Section[] {
  if (!showsBottomLines(record)) return [];
  const { positions, moves } = computeVerdict(record);
  const { say } = councilWording(record, BOTTOM_LINE_CHARACTERS);
  const lines = record.charter.seats.flatMap((seat) => {
    const first = positions.find((it) => it.seat === seat.id);
    const latest = latestStatement(positions, seat.id, "position");
    if (!first || !latest) return [];
    const hasMoved =
      first.bottomLine !== latest.bottomLine &&
      moves.some((it) => it.seat === seat.id && it.kind === "moved");
    const [name, bottomLine] = [seatName(seat), say(latest.bottomLine)];
    return bullet(
      hasMoved
        ? t("{name}: “{bottomLine}” (at first “{first}”)", {
            name,
            bottomLine,
            first: clip(say(first.bottomLine), FIRST_ANSWER_CHARACTERS),
          })
        : `${name}: ${inQuotes(bottomLine)}`,
    );
  });
  return section(
    hasEnded(record) && !record.stop ? t("Bottom lines") : t("Bottom lines so far"),
    lines,
  );
}

/** A retry of the referee shows in the first try's place. */
function withLatestReferee(record: CouncilRecord, phases: Phase[]): Phase[] {
  const retry = laterSteps(record).findLast(({ kind }) => kind === "referee");
  return phases.map((it) =>
    retry && it.steps[0]?.kind === "referee" ? { ...it, steps: [retry] } : it,
  );
}

function progressMark(record: CouncilRecord, phases: Phase[], seat: Seat): string {
  const begun = phases.filter((phase) => phase !== pausedPhase(record));
  const step = begun.flatMap(({ steps }) => steps).findLast((it) => it.seat?.id === seat.id);
  const turn = step && findTurn(record, step.key);
  if (turn?.kind === "failed") return "✗";
  if (turn) return turn.kind === "aside" ? "–" : "✓";
  if (record.stop) return "–";
  if (!step) return "·";
  if (isPasted(step.model)) return "✎";
  return stepAttempts(record, step.key).some(({ endedAt }) => endedAt) ? "↻" : "…";
}

function phaseProgress(record: CouncilRecord, phases: Phase[]): string[] {
  const begun = phases.filter((phase) => phase !== pausedPhase(record));
  // Each seat of a sequential round is a phase of its own, under one name.
  return [...Map.groupBy(begun, ({ name }) => inWords(name))].map(([name, alike]) =>
    phaseCount(
      record,
      name,
      alike.flatMap(({ steps }) => steps),
    ),
  );
}

function phaseCount(record: CouncilRecord, name: string, steps: Step[]): string {
  const turns = steps.flatMap(({ key }) => findTurn(record, key) ?? []);
  if (turns.length === steps.length) {
    return `${name} ${turns.every(({ kind }) => kind === "failed") ? "✗" : "✓"}`;
  }
  return steps.length > 1 || record.stop ? `${name} ${turns.length}/${steps.length}` : `${name} …`;
}

function endingWords(record: CouncilRecord): string[] {
  if (record.stop)
    return [t("Stopped by {name}", { name: oneLine(record.stop.by.name) }), costLine(record)];
  if (councilStatus(record) === "running" || councilStatus(record) === "waiting") return [];
  return [councilStatus(record) === "failed" ? t("Failed") : t("Done")];
}
