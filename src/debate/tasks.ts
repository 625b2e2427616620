import type { z } from "zod";
import { flowRules } from "../engine/flows.ts";
import { hideNames } from "../text/aliases.ts";
import { holdingsAfter } from "./holdings.ts";
import { needsMap } from "./camps.ts";
import { type Debate, debateIn } from "./debate.ts";
import { disputesAgainst } from "./standings.ts";
import { positionsByRound, type Statement, numberStatements } from "./statements.ts";
import { anonymiser } from "./prompts/anonymise.ts";
import { shownStatements } from "./prompts/answers.ts";
import { critiquePrompt } from "./prompts/critique.ts";
import { arbiterPrompt, freethinkerPrompt, grounderPrompt } from "./prompts/dual.ts";
import { criticLabels, refereeLabels, relayLabels } from "./prompts/labels.ts";
import { openingPrompt, relayPrompt } from "./prompts/opening.ts";
import { type DatedTopic, datedTopic, type SeatRole } from "./prompts/parts.ts";
import { framingPrompt, imagePrompt, inversionPrompt, summaryPrompt } from "../prepare/prompts.ts";
import { earlierExchanges, questionPrompt, statementsFor } from "./prompts/question.ts";
import { refereePrompt } from "./prompts/referee.ts";
import type { Seat } from "../engine/record/charter.ts";
import { type CouncilRecord, findTurn } from "../engine/record/record.ts";
import { peoplesWords, allSources, topicSteps } from "../engine/record/topic.ts";
import { type TurnContent, stepKey } from "../engine/record/turn.ts";
import { keptToChoices } from "./replies/choices.ts";
import { unquoteOutsideCode } from "./prose-checks.ts";
import { readCritique } from "./replies/read-critique.ts";
import { groupStepKey, type Step } from "../engine/phases.ts";
import * as prose from "./replies/read-prose.ts";
import * as replies from "./replies/read-json.ts";
import * as schemas from "./replies/schemas.ts";

/** What a step asks for, and how its reply is read. */
export interface Task {
  prompt(): string;
  /** The steps whose turns the prompt contains, in the order shown. */
  saw: string[];
  schema: z.ZodType;
  read: (reply: string) => TurnContent | null;
  readProse: (reply: string) => TurnContent | null;
}

const NOTES = {
  schema: schemas.notesSchema,
  read: replies.readGroupNotes,
  readProse: prose.proseNotes,
};
const FRAMING = { saw: [], read: replies.readFraming, readProse: prose.proseFraming };

export function taskForStep(record: CouncilRecord, step: Step): Task {
  const task = ownTask(record, step);
  const check = checkFor(record, step);
  return {
    ...task,
    saw: step.kind === "image" ? [] : [...topicSteps(record), ...task.saw],
    read: (reply) => mapTexts(withinChoices(record, step, reply, task.read(reply)), check),
    readProse: (reply) => mapTexts(task.readProse(reply), check),
  };
}

/** What may be taken for a real person's words must be in the topic, or in the lens's quote bank. */
function checkFor(
  record: CouncilRecord,
  { seat, round, kind }: Step,
): ((text: string) => string) | null {
  if (kind === "image") return (text) => hideNames(text, record.charter.aliases);
  if (round > 0 && !seat?.lens?.simulated) return null;
  const quotable = [...peoplesWords(record), ...(seat?.lens?.quotes ?? [])];
  // A summary or a reworded question goes to every seat, so it must not say who wrote it either.
  const anonymise = seat ? String : anonymiser(record.charter);
  return (text) => unquoteOutsideCode(anonymise(text), quotable);
}

function withinChoices(
  record: CouncilRecord,
  { seat, round }: Step,
  reply: string,
  content: TurnContent | null,
): TurnContent | null {
  const { choices } = record.charter.options;
  if (!choices || !seat) return content;
  return keptToChoices(
    reply,
    content,
    choices,
    seat.id,
    holdingsAfter(debateIn(record, round - 1)),
  );
}

function mapTexts(
  content: TurnContent | null,
  change: ((text: string) => string) | null,
): TurnContent | null {
  if (!change) return content;
  // A line of code has lost the fence that would have protected it.
  function revive(this: { kind?: string }, _key: string, value: unknown): unknown {
    return typeof value === "string" && this.kind !== "code" && change ? change(value) : value;
  }
  return JSON.parse(JSON.stringify(content), revive) as TurnContent | null;
}

function ownTask(record: CouncilRecord, step: Step): Task {
  const topic = (): DatedTopic => datedTopic(record, step);
  switch (step.kind) {
    case "image":
      return {
        prompt: () => imagePrompt(topic()),
        saw: [],
        schema: schemas.readingSchema,
        read: replies.readReading,
        readProse: prose.proseReading,
      };
    case "summary":
      return {
        prompt: () => summaryPrompt(topic(), record.charter.summaryWords ?? 0),
        saw: [],
        schema: schemas.summarySchema,
        read: replies.readSummary,
        readProse: prose.proseSummary,
      };
    case "framing":
      return { ...FRAMING, prompt: () => framingPrompt(topic()), schema: schemas.framingSchema };
    case "inversion":
      return {
        ...FRAMING,
        prompt: () => inversionPrompt(topic()),
        schema: schemas.inversionSchema,
      };
    case "freethinker":
      return {
        ...NOTES,
        prompt: () => freethinkerPrompt(topic(), roleOf(record, step.seat)),
        saw: [],
      };
    case "grounder": {
      const { notes, saw } = notesOf(record, groupStepKey(step.seat, "freethinker"));
      return { ...NOTES, prompt: () => grounderPrompt(topic(), notes), saw };
    }
    case "opening":
      return openingTask(record, topic, step.seat);
    case "critique":
      return critiqueTask(record, topic, step.seat, step.round);
    case "question":
      return questionTask(record, step);
    case "referee":
      return refereeTask(record, topic);
  }
}

function openingTask(record: CouncilRecord, topic: () => DatedTopic, seat: Seat): Task {
  const reading = {
    schema: schemas.openingSchema,
    read: (reply: string) => replies.readOpening(reply, allSources(record)),
    readProse: prose.proseOpening,
  };
  const { charter } = record;
  const role = roleOf(record, seat);
  if (flowRules(charter.flow).hasGroups) {
    const proposals = notesOf(record, groupStepKey(seat, "freethinker"));
    const checks = notesOf(record, groupStepKey(seat, "grounder"));
    const prompt = (): string => arbiterPrompt(topic(), role, proposals.notes, checks.notes);
    return { ...reading, prompt, saw: [...proposals.saw, ...checks.saw] };
  }
  const debate = debateIn(record, 1);
  if (debate.blind || debate.openings.size === 0) {
    return { ...reading, prompt: () => openingPrompt(topic(), role), saw: [] };
  }
  const labels = relayLabels(debate);
  const shown = [...labels.keys()].flatMap((author) => shownStatements(debate, author));
  const prompt = (): string =>
    relayPrompt(topic(), role, { debate, labels, anonymise: anonymiser(charter) }, shown);
  return { ...reading, prompt, saw: stepsOf(debate, shown) };
}

function critiqueTask(
  record: CouncilRecord,
  topic: () => DatedTopic,
  seat: Seat,
  round: number,
): Task {
  const { charter } = record;
  const debate = debateIn(record, round - 1);
  const labels = criticLabels(charter, debate, seat.id);
  const shown = [...labels.keys()].flatMap((author) => shownStatements(debate, author));
  const disputes = disputesAgainst(debate, seat.id);
  // It is reminded of the marks that it has given.
  const marked = debate.critiques.flatMap((it, index) =>
    it.has(seat.id) ? [stepKey(index + 2, seat.id)] : [],
  );
  const turn = { critic: seat.id, round, isLast: round === charter.rounds, shown, disputes };
  return {
    prompt: () =>
      critiquePrompt(
        topic(),
        roleOf(record, seat),
        { debate, labels, anonymise: anonymiser(charter) },
        turn,
      ),
    saw: [...new Set([...stepsOf(debate, [...shown, ...disputes]), ...marked])],
    schema: round === 2 ? schemas.critiqueSchema : schemas.rebuttalSchema,
    read: (reply) => readCritique(reply, seat.id, shown, labels),
    readProse: (reply) => prose.proseCritique(reply, seat.id),
  };
}

function refereeTask(record: CouncilRecord, topic: () => DatedTopic): Task {
  const { charter } = record;
  const debate = debateIn(record);
  const labels = refereeLabels(charter, debate);
  const statements = numberStatements(debate);
  const maps = schemas.MAP_SCHEMAS[debate.critiques.length > 0 ? "compared" : "uncompared"];
  return {
    prompt: () =>
      refereePrompt(topic(), { debate, labels, anonymise: anonymiser(charter) }, charter),
    saw: stepsOf(
      debate,
      [...labels.keys()].flatMap((seat) => statements.filter((it) => it.seat === seat)),
    ),
    schema: needsMap(debate, charter.verdict)
      ? maps[charter.verdict === "lean" ? "lean" : "map"]
      : schemas.pickSchema,
    read: (reply) => replies.readRuling(reply, debate, labels, charter.verdict),
    readProse: prose.proseRuling,
  };
}

function questionTask(record: CouncilRecord, step: Extract<Step, { kind: "question" }>): Task {
  const shown = statementsFor(record, step.seat);
  const map = step.seat ? undefined : record.turns.findLast(({ kind }) => kind === "ruling");
  return {
    prompt: () => questionPrompt(record, step),
    saw: [
      ...stepsOf(debateIn(record), shown),
      ...(map ? [map.step] : []),
      ...earlierExchanges(record, step.key).map(({ key }) => key),
    ],
    schema: schemas.responseSchema,
    read: (reply) => replies.readResponse(reply, shown, allSources(record)),
    readProse: prose.proseResponse,
  };
}

function roleOf({ charter }: CouncilRecord, { lens }: Seat): SeatRole {
  return {
    lens,
    adversarial: flowRules(charter.flow).isAdversarial,
    choices: charter.options.choices,
  };
}

function notesOf(record: CouncilRecord, key: string): { notes: string[]; saw: string[] } {
  const turn = findTurn(record, key);
  if (turn?.kind !== "notes") return { notes: [], saw: [] };
  return { notes: turn.notes.map(anonymiser(record.charter)), saw: [key] };
}

/** A bottom line that a seat backs brings in words from the step that first wrote it. */
function stepsOf(debate: Debate, statements: Statement[]): string[] {
  const ids = new Set(statements.map(({ id }) => id));
  const origins = positionsByRound(debate).flatMap(({ id, writtenIn }) =>
    ids.has(id) ? writtenIn : [],
  );
  return [...new Set([...statements.map(({ step }) => step), ...origins])];
}
