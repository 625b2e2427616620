import { apply } from "../../../../src/council/record/record.ts";
import { pathsOf } from "../../../../src/council/verdict/paths.ts";
import { verdictOf } from "../../../../src/council/verdict/verdict.ts";
import {
  ASKER,
  convene,
  critique,
  Failed,
  map,
  opening,
  run,
  scripted,
  SEATS,
} from "../../../support/council.ts";

export const HEBREW = "עדיף להישאר עם Postgres (בינתיים)!";
export const MARKUP = `</blockquote></q><script>document.title="ran"</script> "it's" <img src="/x"> &lt;`;

/** Nine seats in three rounds: one never answers, one misses a round, and two change camp. */
export function crowded() {
  const [first, second] = [SEATS.slice(0, 5), SEATS.slice(5, 8)];
  const replies = {
    "r1-pragmatist": opening("pragmatist", {
      claims: [MARKUP, HEBREW, "x".repeat(200)],
      risks: [MARKUP],
    }),
    "r1-historian": opening("historian", {
      position: HEBREW,
      unknowns: ["What does Person 1 need?"],
    }),
    "r1-auditor": new Failed("refused"),
    referee: map({ crux: MARKUP, paths: [{ name: HEBREW, when: MARKUP, cites: ["A1"] }] }),
  };
  for (const seat of [...first, ...second]) {
    const same = first.includes(seat) ? first : second;
    const marks = {
      pragmatist: same === first ? "said too" : "dispute",
      visionary: "agree",
      skeptic: "unsure",
    };
    replies[`r2-${seat}`] = (turn) =>
      critique(turn, {
        same,
        marks,
        ...(seat === "visionary" && { backs: "historian", movedBy: ["historian"] }),
      });
    replies[`r3-${seat}`] = (turn) =>
      critique(turn, {
        same:
          seat === "visionary" || same === second
            ? [...second, "visionary"]
            : first.filter((it) => it !== "visionary"),
        backs: seat === "lawyer" ? "pragmatist" : "mine",
      });
  }
  replies["r3-economist"] = new Failed("refused");
  const aliases = [{ label: "Person 1", name: "<b>Sam</b>" }];
  return run(convene({ size: 9, rounds: 3, aliases }), scripted(replies));
}

/** As the first release stored it: by the path's name. */
export function chose(record, index) {
  const { name, cites } = pathsOf(verdictOf(record))[index];
  const decision = {
    by: ASKER,
    kind: "path",
    choice: name,
    cites: cites.map(({ id }) => id),
    reason: "We can undo it.",
    revisitOn: null,
    source: "1",
  };
  return apply(record, { type: "decided", decision }, 86_400_000);
}

export function decided(record) {
  const decision = {
    by: ASKER,
    kind: "other",
    cites: [],
    reason: "It is cheap.\nWe know it.",
    revisitOn: "1970-03-01",
  };
  const hindsight = {
    decision: 1,
    by: ASKER,
    result: "badly",
    note: "The load grew tenfold.",
    source: "3",
  };
  return [
    { type: "decided", decision: { ...decision, choice: "Use Redis", source: "1" } },
    {
      type: "decided",
      decision: { ...decision, choice: "Use Postgres", cites: ["pragmatist.1"], source: "2" },
    },
    { type: "reviewed", hindsight },
  ].reduce((it, event) => apply(it, event, 86_400_000), record);
}
