import { expect, test } from "vitest";
import { fitsDiscord, renderForDiscord } from "../../adapters/discord/render.ts";
import { nextNudge, nextWake } from "../../src/engine/reminders.ts";
import { applyEvent } from "../../src/engine/record/record.ts";
import { decisionForm } from "../../src/messages/forms/decision.ts";
import { decisionPosts } from "../../src/messages/decision-posts.ts";
import { summaryView } from "../../src/messages/summary.ts";
import { replyTo, SAID } from "../fakes/panel/replies.ts";
import { convene, run, textOf } from "../support/council.ts";

const [ADA, BO] = [
  { id: "1", name: "Ada" },
  { id: "2", name: "Bo" },
];
const NUDGE_MS = 1_000;
const posted = (slot) => ({
  type: "post",
  slot,
  post: { state: "posted", messageId: slot, link: "" },
});
const after = (record, ...events) =>
  events.reduce((it, event) => applyEvent(it, event, 5e12), record);
const old = after(
  run(convene(), ({ call }) => replyTo(call.prompt)),
  posted("card"),
);
const withCharter = (more) => ({ ...old, charter: { ...old.charter, ...more } });
const fresh = withCharter({ nudgeMs: NUDGE_MS });
const decided = (more = {}) => ({
  type: "decided",
  decision: {
    by: ADA,
    kind: "other",
    choice: "Wait",
    cites: [],
    reason: "",
    revisitOn: null,
    ...more,
  },
});
const postsOf = (record) => Object.fromEntries(decisionPosts(record, 9e12, []));
const pingsOf = (view) => renderForDiscord(view, { marker: "m" }).body.allowed_mentions.users ?? [];

test("councils and decisions of the first release get no nudge and no line", () => {
  expect(postsOf(old)).toEqual({});
  expect(postsOf(after(old, decided()))).toEqual({});
  expect(nextWake(old, [])).toBeNull();
});

test("a nudge waits for the card, and for a seal to open", () => {
  expect(nextWake(fresh, [])).toBe(old.turns.at(-1).at + NUDGE_MS);
  const sealed = withCharter({ nudgeMs: NUDGE_MS, sealMs: 9e9 });
  expect(nextNudge(sealed, [])).toBeNull();
  expect(nextNudge(after(sealed, { type: "unsealed", by: null }), [])).toBe(5e12 + NUDGE_MS);
});

test.each([
  ["nudged", after(fresh, posted("nudge")), []],
  ["decided", after(fresh, decided()), []],
  ["redone", after(fresh, { type: "followed", childId: "x", isRedo: true }), []],
  ["failed", { ...fresh, turns: fresh.turns.map((it) => ({ ...it, kind: "failed" })) }, []],
  ["a follow-up of a decided one", fresh, [after(old, decided())]],
])("a council that is %s is owed no nudge", (_, record, followed) => {
  expect(nextWake(record, followed)).toBeNull();
});

test("a reminder pings the owner, or else the decider, and only when it is first posted", () => {
  const dates = { revisitOn: "2030-02-01", dueOn: "2030-01-01" };
  const pings = (more) =>
    Object.values(postsOf(after(old, decided({ ...dates, ...more })))).map(pingsOf);
  expect(pings({})).toEqual([["1"], ["1"]]);
  expect(pings({ owner: BO })).toEqual([["2"], ["2"]]);
  expect(pings({ dueOn: dates.revisitOn })).toEqual([["1"]]);
  expect(pings({ owner: { id: "42", name: "42" } })).toEqual([[], []]);
  expect(
    JSON.stringify(renderForDiscord(postsOf(after(old, decided(dates))).revisit0)),
  ).not.toContain("<@");
});

test("a due date that is moved gets a reminder of its own", () => {
  const reminded = after(old, decided({ dueOn: "2030-01-01" }), posted("due20300101"));
  expect(nextWake(reminded, [])).toBeNull();
  const moved = after(reminded, { type: "assigned", decision: 0, dueOn: "2030-03-01" });
  expect(nextWake(moved, [])).toBe(Date.parse("2030-03-01T12:00Z"));
});

test("a reminder and a summary show people's objections, and never count them", () => {
  const stances = ["Cy", "Di", "Ed", "Flo"].map((name) => ({
    type: "stance",
    stance: {
      by: { id: name, name },
      choice: "No",
      camp: null,
      reason: "Too slow. ".repeat(200),
      isObjection: true,
    },
  }));
  const { revisit0 } = postsOf(after(old, decided({ revisitOn: "2030-01-01" }), ...stances));
  expect(textOf(revisit0)).toMatch(
    new RegExp(
      `${SAID.dissent}.*Cy objected.*Too slow.*More objections are in the full record`,
      "s",
    ),
  );
  expect(fitsDiscord(revisit0)).toBe(true);
  const summary = summaryView(after(old, ...stances));
  expect(textOf(summary)).toMatch(/Cy objected.*More objections.*No decision is recorded yet/s);
  expect(fitsDiscord(summary)).toBe(true);
  expect(textOf(summaryView(after(old, decided())))).not.toMatch(/objections|No decision/);
});

test("nothing is preselected unless it was announced", () => {
  expect(decisionForm(old).fields.filter(({ value }) => value)).toEqual([]);
  const { fields } = decisionForm(old, 5, { choice: "Kafka", dueOn: "2030-01-22" });
  expect(fields.map(({ value }) => value)).toEqual([
    "other",
    "Kafka",
    undefined,
    undefined,
    "2030-01-22",
  ]);
});
