import { applyEvent } from "../../../src/engine/record/record.ts";
import { letteredPaths } from "../../../src/debate/verdict/choices.ts";
import { computeVerdict } from "../../../src/debate/verdict/verdict.ts";
import { upgradeDecisions } from "../../../src/store/upgrade.ts";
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
} from "../../support/council.ts";

export const HEBREW = "עדיף להישאר עם Postgres (בינתיים)!";
export const MARKUP = `</blockquote></q><script>document.title="ran"</script> "it's" <img src="/x"> &lt;`;

const CONTRACT = `${"The parties agree on many things. ".repeat(40)}Notice must be given\n60 days before “Renewal”. ${"Fees are due monthly. ".repeat(40)}`;
const ANSWER = `**Send the notice today.** It renews on 1 March.

## What to do

1. Sign before *noon* [S2]
   - Use \`notice.docx\`
2. Assume that Deskline is lost [S1]

> Nobody reads the small print.`;

/** A split with a formatted answer, a true and a false quotation, a dispute and an addition. */
export function contract(charter = {}, replies = {}) {
  const sources = [
    { kind: "message", name: "Person 1", link: null, text: "Can we still cancel both?" },
    {
      kind: "page",
      name: "contract.pdf",
      part: "4",
      link: "https://example.com/c",
      text: CONTRACT,
    },
  ];
  const evidence = [
    { source: "S2", quote: `notice must be given 60 days before "renewal"` },
    { source: "S1", quote: "We have lost Deskline" },
  ];
  const checked = (turn) => {
    const reply = critique(turn, { same: ["pragmatist"] });
    const own = turn.letters.pragmatist;
    const review = reply.reviews.find(({ answer }) => answer === own);
    review.wrong = [{ line: `${own}5`, why: "Clause 9 allows a late notice." }];
    review.missed = ["Get authority to sign."];
    return reply;
  };
  const ruled = ({ letters, call }) => {
    const best = letters.pragmatist;
    const [, camp] = new RegExp(`(K\\d)[^\\n]*\\b${best}\\b`).exec(call.prompt);
    const add = /^\[(\w+)\].*Get authority/m.exec(call.prompt).slice(1);
    return map({ best, add, lean: { ...map().lean, camp } });
  };
  return run(
    convene({ sources, unread: [{ name: "annex.pdf", cause: "locked" }], ...charter }),
    scripted({
      "r1-pragmatist": opening("pragmatist", {
        answer: ANSWER,
        bottomLine: "Cancel today",
        evidence,
      }),
      "r1-visionary": opening("visionary", { bottomLine: "Renew, and bargain" }),
      "r2-pragmatist": (turn) => critique(turn, { same: ["skeptic"] }),
      "r2-visionary": (turn) => ({ ...critique(turn), objection: "Moving costs more." }),
      "r2-skeptic": checked,
      referee: ruled,
      ...replies,
    }),
  );
}

/** Five models, each with a bottom line of its own. */
export function fiveWays(lean) {
  const replies = SEATS.slice(0, 5).map((seat, n) => [
    `r1-${seat}`,
    opening(seat, { bottomLine: `Move the launch to week ${n}, and tell the board why` }),
  ]);
  return run(
    convene({ size: 5, verdict: lean ? "lean" : "map" }),
    scripted(Object.fromEntries(replies)),
  );
}

/** Nine seats in three rounds: one never answers, one misses a round, and two change camp. */
export function crowded() {
  const [first, second] = [SEATS.slice(0, 5), SEATS.slice(5, 8)];
  const replies = {
    "r1-pragmatist": opening("pragmatist", {
      answer: [MARKUP, HEBREW, "x".repeat(200), `~~~\n${"wide ".repeat(60)}\n~~~`].join("\n\n"),
      risks: [MARKUP],
    }),
    "r1-historian": opening("historian", {
      bottomLine: HEBREW,
      unknowns: ["What does Person 1 need?"],
    }),
    "r1-auditor": new Failed("refused"),
    referee: map({ crux: MARKUP, paths: [{ name: HEBREW, when: MARKUP, cites: ["A1"] }] }),
  };
  for (const seat of [...first, ...second]) {
    const same = first.includes(seat) ? first : second;
    const marks = {
      pragmatist: same === first ? "agree" : "dispute",
      visionary: "agree",
    };
    replies[`r2-${seat}`] = (turn) =>
      critique(turn, {
        same,
        marks,
        ...(seat === "visionary" && { backs: "historian" }),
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
  const { name, cites } = letteredPaths(computeVerdict(record))[index];
  const decision = {
    by: ASKER,
    kind: "path",
    choice: name,
    cites: cites.map(({ id }) => id),
    reason: "We can undo it.",
    revisitOn: null,
    source: "1",
  };
  return upgradeDecisions(applyEvent(record, { type: "decided", decision }, 86_400_000));
}

export function decided(record) {
  const decision = {
    by: ASKER,
    kind: "other",
    cites: [],
    reason: "It is cheap.\nWe know it.",
    revisitOn: "1970-03-01",
  };
  const review = {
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
    { type: "outcome-reviewed", review },
  ].reduce((it, event) => applyEvent(it, event, 86_400_000), record);
}
