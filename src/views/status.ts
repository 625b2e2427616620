import type { Seat } from "../council/charter.ts";
import { attemptsOf, type CouncilRecord, turnOf } from "../council/record.ts";
import { hasEnded, type Phase, phasesOf, statusOf } from "../council/steps.ts";
import { oneLine } from "../council/text.ts";
import { button } from "./actions.ts";
import { link, present, section, smallPrint } from "./sections.ts";
import type { View } from "./view.ts";
import { ceilingText, creditOf, receiptText, voiceOf } from "./words.ts";

const QUESTION_CHARACTERS = 300;

/** It shows who has answered, and never what. */
export function statusView(record: CouncilRecord): View {
  const { id, seats, sources, parent, referee, replay } = record.charter;
  const question = voiceOf(record, QUESTION_CHARACTERS).say(record.charter.question);
  const phases = phasesOf(record);
  const { card } = record.posts;
  return {
    title: `Council: ${question}`,
    sections: [
      ...section(question, [
        ...seats.map((seat) => `${markOf(record, phases, seat)} ${creditOf(record, seat)}`),
        [...phases.map((phase) => progressOf(record, phase)), ...endingOf(record)].join(" · "),
        card?.state === "refused" &&
          `The verdict is saved, but could not be posted: ${card.problem}`,
      ]),
      ...smallPrint([
        replay && "A replay of recorded replies. No model is called.",
        parent && link(`Follow-up to council ${parent.id}`, parent.link),
        [...sources, `Referee: ${referee.family}`, ceilingText(record)].join(" · "),
      ]),
    ],
    buttons: present([
      !hasEnded(record) && button("Stop", "stop", id),
      card?.state === "refused" && button("Post it again", "repost", id),
    ]),
  };
}

function markOf(record: CouncilRecord, phases: Phase[], seat: Seat): string {
  const step = phases.flatMap(({ steps }) => steps).findLast((it) => it.seat?.id === seat.id);
  const turn = step && turnOf(record, step.key);
  if (turn?.kind === "failed") return "✗";
  if (turn) return turn.kind === "aside" ? "–" : "✓";
  if (record.stop) return "–";
  return step && attemptsOf(record, step.key).some(({ endedAt }) => endedAt) ? "↻" : "…";
}

function progressOf(record: CouncilRecord, { name, steps }: Phase): string {
  const turns = steps.flatMap(({ key }) => turnOf(record, key) ?? []);
  if (turns.length === steps.length) {
    return `${name} ${turns.every(({ kind }) => kind === "failed") ? "✗" : "✓"}`;
  }
  return steps.length > 1 || record.stop ? `${name} ${turns.length}/${steps.length}` : `${name} …`;
}

function endingOf(record: CouncilRecord): string[] {
  if (record.stop) return [`Stopped by ${oneLine(record.stop.by.name)}`, receiptText(record)];
  if (statusOf(record) === "running") return [];
  return [statusOf(record) === "failed" ? "Failed" : "Done"];
}
