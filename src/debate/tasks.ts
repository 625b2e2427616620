// For each kind of step: its prompt, its schema and the readers of its reply.
import type { z } from "zod";
import { findPreparation, isPreparation, PREPARATIONS } from "../prepare/preparations.ts";
import { flowRules } from "../engine/flows.ts";
import { positionsAfter } from "./positions.ts";
import { needsMap } from "./camps.ts";
import { type Debate, debateIn } from "./debate.ts";
import { disputesAgainst } from "./standings.ts";
import { positionStatements, type Statement, numberStatements } from "./statements.ts";
import { anonymiser } from "./prompts/anonymise.ts";
import { shownStatements } from "./prompts/answers.ts";
import { critiquePrompt } from "./prompts/critique.ts";
import { arbiterPrompt, freethinkerPrompt, grounderPrompt } from "./prompts/dual.ts";
import { criticLabels, refereeLabels, sequentialLabels } from "./prompts/labels.ts";
import { openingPrompt, sequentialPrompt } from "./prompts/opening.ts";
import { type DatedTopic, datedTopic, type SeatRole } from "./prompts/parts.ts";
import { earlierExchanges, questionPrompt, statementsForQuestion } from "./prompts/question.ts";
import { refereePrompt } from "./prompts/referee.ts";
import type { Seat } from "../engine/record/charter.ts";
import { type CouncilRecord, findTurn } from "../engine/record/record.ts";
import { isPasted } from "../engine/record/model.ts";
import { inEnglish } from "../words/words.ts";
import { languageInstruction } from "./prompts/output-language.ts";
import { isBesideTheQuestion } from "./replies/non-answers.ts";
import { currentTopic, peoplesWords, allSources, topicSteps } from "../engine/record/topic.ts";
import { type TurnContent, stepKey } from "../engine/record/turn.ts";
import { keepToChoices } from "./replies/given-choices.ts";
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

const NOTES_READERS = {
  schema: schemas.notesSchema,
  read: replies.readGroupNotes,
  readProse: prose.readProseNotes,
};

export function taskForStep(record: CouncilRecord, step: Step): Task {
  const task = inEnglish(() => baseTask(record, step));
  const clean = textCleaner(record, step);
  const readsTopic = findPreparation(step)?.readsTopic ?? true;
  return {
    ...task,
    prompt: () => inEnglish(() => task.prompt()) + languageInstruction(record.charter, step),
    saw: readsTopic ? [...topicSteps(record), ...task.saw] : task.saw,
    read: (reply) => mapTexts(withinChoices(record, step, reply, task.read(reply)), clean),
    readProse: (reply) =>
      mayBeRefusal(record, step, reply) ? null : mapTexts(task.readProse(reply), clean),
  };
}

/**
 * Whoever pastes a reply has read it. An image's text, or the answer to a later question, may
 * rightly be short and about something else.
 */
function mayBeRefusal(record: CouncilRecord, { kind, model }: Step, reply: string): boolean {
  if (isPasted(model) || kind === "image" || kind === "question") return false;
  return isBesideTheQuestion(reply, currentTopic(record));
}

/** What may be taken for a real person's words must be in the topic, or in the lens's quote bank. */
function textCleaner(record: CouncilRecord, step: Step): ((text: string) => string) | null {
  const { seat, round } = step;
  const cleanText = findPreparation(step)?.cleanText;
  if (cleanText) return (text) => cleanText(text, record.charter);
  if (round > 0 && !seat?.lens?.simulated) return null;
  const quotable = [...peoplesWords(record), ...(seat?.lens?.quotes ?? [])];
  // A summary or a reworded question goes to every seat, so it must not say who wrote it either.
  const anonymise = seat ? String : anonymiser(record);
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
  return keepToChoices(
    reply,
    content,
    choices,
    seat.id,
    positionsAfter(debateIn(record, round - 1)),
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

function baseTask(record: CouncilRecord, step: Step): Task {
  const topic = (): DatedTopic => datedTopic(record, step);
  if (isPreparation(step)) {
    const preparation = PREPARATIONS[step.kind];
    const { schema, readProse } = preparation;
    const read: Task["read"] = (reply) => preparation.read(reply, record.charter);
    const prompt = (): string => preparation.prompt(topic(), record.charter, record);
    return { prompt, saw: [], schema, read, readProse };
  }
  switch (step.kind) {
    case "freethinker":
      return {
        ...NOTES_READERS,
        prompt: () => freethinkerPrompt(topic(), seatRole(record, step.seat)),
        saw: [],
      };
    case "grounder": {
      const { notes, saw } = groupNotes(record, groupStepKey(step.seat, "freethinker"));
      return { ...NOTES_READERS, prompt: () => grounderPrompt(topic(), notes), saw };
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
    readProse: prose.readProseOpening,
  };
  const { charter } = record;
  const role = seatRole(record, seat);
  if (flowRules(charter.flow).hasGroups) {
    const proposals = groupNotes(record, groupStepKey(seat, "freethinker"));
    const checks = groupNotes(record, groupStepKey(seat, "grounder"));
    const prompt = (): string => arbiterPrompt(topic(), role, proposals.notes, checks.notes);
    return { ...reading, prompt, saw: [...proposals.saw, ...checks.saw] };
  }
  const debate = debateIn(record, 1);
  if (debate.blind || debate.openings.size === 0) {
    return { ...reading, prompt: () => openingPrompt(topic(), role), saw: [] };
  }
  const labels = sequentialLabels(debate);
  const shown = [...labels.keys()].flatMap((author) => shownStatements(debate, author));
  const prompt = (): string =>
    sequentialPrompt(topic(), role, { debate, labels, anonymise: anonymiser(record) }, shown);
  return { ...reading, prompt, saw: stepsBehind(debate, shown) };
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
  // The prompt reminds the critic of the marks that it has given.
  const marked = debate.critiques.flatMap((it, index) =>
    it.has(seat.id) ? [stepKey(index + 2, seat.id)] : [],
  );
  const turn = { critic: seat.id, round, isLast: round === charter.rounds, shown, disputes };
  return {
    prompt: () =>
      critiquePrompt(
        topic(),
        seatRole(record, seat),
        { debate, labels, anonymise: anonymiser(record) },
        turn,
      ),
    saw: [...new Set([...stepsBehind(debate, [...shown, ...disputes]), ...marked])],
    schema: round === 2 ? schemas.critiqueSchema : schemas.rebuttalSchema,
    read: (reply) => readCritique(reply, seat.id, shown, labels),
    readProse: (reply) => prose.readProseCritique(reply, seat.id),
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
      refereePrompt(topic(), { debate, labels, anonymise: anonymiser(record) }, charter),
    saw: stepsBehind(
      debate,
      [...labels.keys()].flatMap((seat) => statements.filter((it) => it.seat === seat)),
    ),
    schema: needsMap(debate, charter.verdict)
      ? maps[charter.verdict === "lean" ? "lean" : "map"]
      : schemas.pickSchema,
    read: (reply) => replies.readRuling(reply, debate, labels, charter.verdict),
    readProse: prose.readProseRuling,
  };
}

function questionTask(record: CouncilRecord, step: Extract<Step, { kind: "question" }>): Task {
  const shown = statementsForQuestion(record, step.seat);
  const map = step.seat ? undefined : record.turns.findLast(({ kind }) => kind === "ruling");
  return {
    prompt: () => questionPrompt(record, step),
    saw: [
      ...stepsBehind(debateIn(record), shown),
      ...(map ? [map.step] : []),
      ...earlierExchanges(record, step.key).map(({ key }) => key),
    ],
    schema: schemas.responseSchema,
    read: (reply) => replies.readResponse(reply, shown, allSources(record)),
    readProse: prose.readProseResponse,
  };
}

function seatRole({ charter }: CouncilRecord, { lens }: Seat): SeatRole {
  return {
    lens,
    adversarial: flowRules(charter.flow).isAdversarial,
    choices: charter.options.choices,
  };
}

function groupNotes(record: CouncilRecord, key: string): { notes: string[]; saw: string[] } {
  const turn = findTurn(record, key);
  if (turn?.kind !== "notes") return { notes: [], saw: [] };
  return { notes: turn.notes.map(anonymiser(record)), saw: [key] };
}

/** A bottom line that a seat backs brings in words from the step that first wrote it. */
function stepsBehind(debate: Debate, statements: Statement[]): string[] {
  const ids = new Set(statements.map(({ id }) => id));
  const origins = positionStatements(debate).flatMap(({ id, bottomLineStep }) =>
    ids.has(id) ? bottomLineStep : [],
  );
  return [...new Set([...statements.map(({ step }) => step), ...origins])];
}
