import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { beginAttempt, endAttempt } from "../../src/engine/attempts.ts";
import { withCeiling } from "../../src/engine/ceiling.ts";
import { usageCost } from "../../src/engine/record/model.ts";
import { applyEvent, inFlight, openRecord } from "../../src/engine/record/record.ts";
import { dueSteps, pausedPhase } from "../../src/engine/steps.ts";
import { taskForStep } from "../../src/debate/tasks.ts";
import { upgradeCharter, upgradeEvent } from "../../src/store/upgrade.ts";

// Runs councils on the pure rules alone: no store, queue, clock or network.

const NAMES = "Pragmatist Visionary Skeptic Operator Economist Historian Lawyer Designer Auditor";
const FAMILIES = "Claude Gemini GPT Grok Mistral DeepSeek Qwen Llama Kimi".split(" ");
export const SEATS = NAMES.toLowerCase().split(" ");
export const ASKER = { id: "U1", name: "Asker" };

export function model(family, overrides = {}) {
  const id = family.toLowerCase();
  return {
    provider: `${id}-api`,
    id: `${id}-1`,
    family,
    price: { input: 3, output: 15 },
    ...overrides,
  };
}

/** `size` is the number of seats, `ceiling` replaces parts of the computed one, and the rest is charter. */
export function convene({
  size = 3,
  ceiling = {},
  context = "Person 1: about 40 jobs a second",
  ...overrides
} = {}) {
  const seats = NAMES.split(" ")
    .slice(0, size)
    .map((name, index) => ({
      id: SEATS[index],
      name,
      lens: { id: SEATS[index], name, text: "You judge by your own lights." },
      model: model(FAMILIES[index]),
    }));
  const draft = {
    id: "c1",
    asker: ASKER,
    place: { platform: "terminal", workspace: "", channel: "", thread: null },
    needsPosts: Boolean(overrides.place),
    question: "Should the job processor use Redis or Postgres?",
    aliases: [],
    sources: context ? [{ kind: "context", name: "", link: null, text: context }] : [],
    unread: [],
    remarks: [],
    warnings: [],
    parent: null,
    precedent: null,
    options: {},
    summaryWords: null,
    flow: "parallel",
    rounds: 2,
    verdict: "lean",
    grounders: overrides.flow === "dual",
    tier: null,
    seats,
    referee: model("GLM"),
    standIns: [],
    seed: 0,
    roundMs: 120_000,
    replay: false,
    ...overrides,
  };
  const charter = withCeiling(upgradeCharter(draft));
  return openRecord({ ...charter, ceiling: { ...charter.ceiling, ...ceiling } }, 0);
}

export class Failed {
  constructor(kind, overrides = {}) {
    const failure = { kind, message: `vendor said ${kind}`, retryAfterMs: null };
    this.result = { raw: "", answeredBy: null, usage: null, costUsd: 0, failure, ...overrides };
  }
}

/** A reply is text, a value to send as JSON, a `Failed`, or null for an attempt lost in a crash. */
function resultOf(reply, call) {
  if (reply === null) return null;
  if (reply instanceof Failed) return reply.result;
  const raw = typeof reply === "string" ? reply : JSON.stringify(reply);
  const usage = {
    inputTokens: Math.ceil(call.prompt.length / 4),
    outputTokens: Math.min(Math.ceil(raw.length / 4), call.maxOutputTokens),
  };
  const costUsd = call.model.price && usageCost(usage, call.model.price);
  return { raw, answeredBy: call.model.id, usage, costUsd, failure: null };
}

/** The letter under which a step's reader sees each seat. Its own is Y. */
function lettersOf(record, step) {
  const seats = new Set(
    taskForStep(record, step).saw.flatMap(
      (key) => record.turns.find((turn) => turn.step === key).seat ?? [],
    ),
  );
  const letters = step.kind === "critique" ? "YABCDEFGH" : "ABCDEFGHI";
  return Object.fromEntries([...seats].map((seat, index) => [seat, letters[index]]));
}

/**
 * Drives a record until nothing is due. `script({ step, call, letters, record })` gives each reply.
 * Every move begins or ends one attempt: `pick(count)` chooses at which of the due steps, and
 * `watch` sees the record after it. Each pause is ended, with what `facts` has for it.
 */
export function run(record, script, { pick = () => 0, watch = () => {}, facts = {} } = {}) {
  const calls = new Map();
  let now = record.turns.at(-1)?.at ?? record.convenedAt;
  for (let moves = 0; ;) {
    const pause = pausedPhase(record)?.pause;
    if (pause)
      record = applyEvent(
        record,
        { type: "pause-ended", endedPause: { pause, by: ASKER, fact: facts[pause] ?? "" } },
        now,
      );
    const due = dueSteps(record);
    if (due.length === 0) return record;
    if (++moves > 2_000) throw new Error(`The council is stuck at ${due[0].key}.`);
    const step = due[pick(due.length)];
    now += 1_000;
    const attempt = inFlight(record, step.key);
    let events;
    if (attempt) {
      const call = calls.get(step.key);
      const reply = script({ step, call, letters: lettersOf(record, step), record });
      events = endAttempt(record, attempt, resultOf(reply, call), now);
    } else {
      const begun = beginAttempt(record, step.key, now);
      calls.set(step.key, begun.call);
      events = begun.events;
    }
    for (const event of events) record = applyEvent(record, event, now);
    watch(record);
  }
}

export function opening(seat, overrides = {}) {
  const n = SEATS.indexOf(seat);
  return {
    answer: `First claim of ${n}.\n\nSecond claim of ${n}.`,
    bottomLine: `Opening position ${n}.`,
    evidence: [],
    assumptions: [],
    risks: [],
    unknowns: [],
    wouldChangeMind: null,
    confidence: "medium",
    stepAside: null,
    ...overrides,
  };
}

/** In seat ids. `same` lists the seats it concludes with; `marks` maps a seat to its first line's mark,
 * and `concedes` gives up its own first line. */
export function critique(
  { step, letters },
  { same = [], marks = {}, backs = "mine", concedes = false } = {},
) {
  const others = Object.keys(letters).filter((seat) => seat !== step.seat.id);
  const n = SEATS.indexOf(step.seat.id);
  return {
    rebuttals: concedes ? [{ line: "Y1", stance: "concede", note: "" }] : [],
    reviews: others.map((seat) => ({
      answer: letters[seat],
      sameConclusion: same === null ? null : same.includes(seat),
      right: marks[seat] === "agree" ? [`${letters[seat]}1`] : [],
      wrong:
        marks[seat] === "dispute"
          ? [{ line: `${letters[seat]}1`, why: "That does not hold." }]
          : [],
      missed: [],
    })),
    backs: letters[backs] ?? backs,
    objection: null,
    answer: backs === "new" ? `New claim of ${n}.` : null,
    bottomLine: backs === "new" ? `Position ${n} in round ${step.round}.` : null,
  };
}

export function map(overrides = {}) {
  return {
    crux: "It turns on load.",
    agreements: [],
    disputes: [],
    paths: [],
    risks: [],
    unknowns: [],
    lean: { camp: "K1", advice: "Measure first.", unless: "Load doubles.", cites: ["A1"] },
    best: "A",
    add: [],
    ...overrides,
  };
}

/** Suits every step that neither holds a seat nor referees. */
export function helperReply(text) {
  return { text, summary: text, question: text, asks: [text], notes: [text] };
}

/** Plain replies, but for the steps in `replies`, by key: a reply, or a function that gives one. */
export function scripted(replies = {}) {
  return (turn) => {
    const { key, kind, seat } = turn.step;
    if (key in replies)
      return typeof replies[key] === "function" ? replies[key](turn) : replies[key];
    if (kind === "opening") return opening(seat.id);
    if (kind === "critique") return critique(turn);
    return kind === "referee" ? map() : helperReply(`Words of ${key}?`);
  };
}

/** A council as 0.2.0 stored it, read as the store reads it. */
export function sample(name) {
  const stored = gunzipSync(readFileSync(new URL(`../samples/${name}.json.gz`, import.meta.url)));
  const record = JSON.parse(stored.toString());
  const upgraded = upgradeEvent({ type: "redacted", record });
  return { ...applyEvent(openRecord(record.charter, 0), upgraded, 0), revision: record.revision };
}

/** Events that would bring a new record to this one's attempts and turns. */
export function eventsOf({ attempts, turns }) {
  return [
    ...attempts.flatMap(({ startedAt: _startedAt, endedAt: _endedAt, result, ...request }) => [
      { type: "requested", request },
      { type: "ended", step: request.step, number: request.number, result },
    ]),
    ...turns.map(({ at: _at, ...turn }) => ({ type: "turn", turn })),
  ];
}

export function textOf({ sections }) {
  const paragraph = ({ heading, lines }) =>
    [...(heading ? [heading] : []), ...lines.map(({ text }) => text)].join("\n");
  return sections.map(paragraph).join("\n\n");
}
