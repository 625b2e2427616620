import { expect, test } from "vitest";
import { beginAttempt } from "../../src/engine/attempts.ts";
import { PASTED } from "../../src/engine/record/model.ts";
import { pasteReply, stepsToPaste } from "../../src/engine/paste.ts";
import { applyEvent } from "../../src/engine/record/record.ts";
import { councilStatus } from "../../src/engine/steps.ts";
import { taskForStep } from "../../src/debate/tasks.ts";
import { computeVerdict } from "../../src/debate/verdict/verdict.ts";
import { cardView } from "../../src/report/card/card.ts";
import { recordFile } from "../../src/report/full-record/chapters.ts";
import { replyIn } from "../../src/messages/forms/pauses.ts";
import { ASKER, convene, opening, run, sample, scripted, textOf } from "../support/council.ts";

const seats = convene({ size: 2 }).charter.seats.map((seat) => ({ ...seat, model: PASTED }));
const waiting = convene({ seats, referee: PASTED });
const JSON_REPLY = JSON.stringify(opening("pragmatist"), null, 2);

function paste(record, reply, key = stepsToPaste(record)[0].key) {
  const events = pasteReply(record, key, { by: ASKER, reply, answeredBy: null });
  return events.reduce((it, event) => applyEvent(it, event, 0), record);
}

test("a pasted seat is never called, and costs nothing", () => {
  expect(councilStatus(waiting)).toBe("waiting");
  expect(waiting.charter.ceiling).toEqual({ calls: 0, tokens: 0, usd: 0 });
  expect(beginAttempt(waiting, "r1-pragmatist", 0)).toEqual({ events: [], call: null });
});

test.for([
  ["in a fence", `Here you go:\n\`\`\`json\n${JSON_REPLY}\n\`\`\``],
  ["with curly quotes", JSON_REPLY.replace(/"([^"]*)"/g, "“$1”")],
  ["with CRLF", JSON_REPLY.replaceAll("\n", "\r\n")],
])("a reply copied %s is the same reply", ([, reply]) => {
  expect(paste(waiting, reply).turns).toEqual(paste(waiting, JSON_REPLY).turns);
});

test("a reply spread over several fields is joined, even inside a word", () => {
  const long = JSON.stringify({ padding: "x".repeat(2_980), ...opening("pragmatist") });
  expect(replyIn({ reply1: long.slice(0, 3_000), reply2: long.slice(3_000) })).toBe(long);
  expect(replyIn({ reply1: "One.", reply3: "Two." })).toBe("One.\nTwo.");
});

test.for([
  [JSON_REPLY.slice(0, 60), /cut off/],
  ['{"answer": "Write `if (a) {}` and th', /cut off/],
  ["  ", /empty/],
  [taskForStep(waiting, stepsToPaste(waiting)[0]).prompt(), /That is the prompt/],
])("what cannot be used is refused, case %#", ([reply, problem]) => {
  expect(() => paste(waiting, reply)).toThrow(problem);
});

test("a turn is pasted once, and not before its time", () => {
  expect(() => paste(paste(waiting, JSON_REPLY), JSON_REPLY, "r1-pragmatist")).toThrow(
    /not waiting/,
  );
  expect(() => paste(waiting, JSON_REPLY, "referee")).toThrow(/not waiting/);
});

test("a whole council can be prose, which claims no agreement", () => {
  const replies = [
    "Use a table. It is enough.",
    "Use Redis. It scales.",
    "I agree with A1.",
    "All of it is right.",
    "It turns on load. Everyone agrees.",
  ];
  const record = replies.reduce((it, reply) => paste(it, reply), waiting);
  const card = textOf(cardView(record));
  expect(card).toMatch(/^Not compared/);
  expect(card).toMatch(
    /Pragmatist says: Use a table.\n.*No other model checked it.\n\nUse a table. It is enough./,
  );
  expect(card).toMatch(/blindness is unverified.*0 calls · 5 pasted/s);
  expect(card).not.toMatch(/Agreed|Everyone agrees/);
  expect(recordFile(record).content).toMatch(/unchecked\s+Everyone agrees.*I agree with A1/s);
});

test.for([
  [1, "Pragmatist was pasted in,"],
  [2, "Pragmatist and Visionary were pasted in,"],
  [3, "Every answer was pasted in,"],
])("the card says which seats were pasted in: %i of 3", ([count, words]) => {
  const mixed = convene().charter.seats.map((seat, index) =>
    index < count ? { ...seat, model: PASTED } : seat,
  );
  let record = convene({ seats: mixed, rounds: 1 });
  while (stepsToPaste(record).length > 0) record = paste(record, JSON_REPLY);
  expect(textOf(cardView(run(record, scripted())))).toContain(words);
});

/** An older council whose seats are pasted, with its first turns in and the rest of its old replies to come. */
function halfPasted(name, count) {
  const whole = sample(name);
  const pasted = whole.charter.seats.map((seat) => ({ ...seat, model: PASTED }));
  const record = {
    ...whole,
    charter: { ...whole.charter, seats: pasted, referee: PASTED },
    attempts: whole.attempts.slice(0, count).map((it) => ({ ...it, model: PASTED })),
    turns: whole.turns.slice(0, count).map((it) => ({ ...it, model: PASTED })),
  };
  return { record, rest: whole.attempts.slice(count), whole };
}

test.for([
  ["offer", 3],
  ["offer", 4],
  ["offer", 6],
  ["hire", 3],
  ["first-release/licence", 3],
])(
  "%s, pasted up to turn %i by an older release, finishes on replies in the old shape",
  ([name, count]) => {
    const { record, rest, whole } = halfPasted(name, count);
    const done = rest.reduce((it, { step, result }) => paste(it, result.raw, step), record);
    const upshot = (it) => {
      const { camps, disputedLines } = computeVerdict(it);
      return [
        camps.map((camp) => [camp.seats, camp.relation]),
        disputedLines.map(({ line }) => line.id),
      ];
    };
    expect(councilStatus(done)).toBe("finished");
    expect(upshot(done)).toEqual(upshot(whole));
    expect(computeVerdict(done).best.plan === "").toBe(name.startsWith("first-release"));
  },
);

test("an opening in the old shape is an answer, and an old critique's plan stands under its new bottom line", () => {
  const outline = { bottomLine: "Buy", position: "Sign today.", claims: ["It is cheap."] };
  const turning = { reviews: [], backs: "new", bottomLine: "Rent", position: "Rent for a year." };
  const record = [outline, outline, turning].reduce(
    (it, reply) => paste(it, JSON.stringify(reply)),
    waiting,
  );
  expect(computeVerdict(record).answers.map(({ text }) => text)).toEqual([
    "Sign today.\n\n- It is cheap.",
    "Rent for a year.",
    "Sign today.\n\n- It is cheap.",
  ]);
});
