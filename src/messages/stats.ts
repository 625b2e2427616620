import type { Counts, Stats, Tally } from "../debate/verdict/counts.ts";
import { plural } from "../text/text.ts";
import { bullet, notice, section, smallPrint } from "../view/sections.ts";
import type { Section, View } from "../view/view.ts";
import { costText, resultWords } from "../report/wording.ts";
import { amountText, type Cap, capName, type Spent } from "../engine/budget.ts";

const ROWS_SHOWN = 10;
const CONVERGENCE_WORDS = {
  "agreed blind": "agreed blind",
  converged: "converged",
  split: "stayed split",
};

export function statsView(stats: Stats, title: string): View {
  const { total, byFlow, byModel, byChannel, courses, lean, results } = stats;
  if (total.councils === 0) return notice(`${title}: no council yet.`);
  const decided = lean.followed + lean.departed;
  return {
    title,
    sections: [
      ...section(title, [tallyText(total)]),
      ...table("By flow", byFlow),
      ...table("By model", byModel),
      ...table("By channel", byChannel.length > 1 ? byChannel : []),
      ...section("How the seats ended", [countsText(courses, CONVERGENCE_WORDS)]),
      ...section("What people did", [
        decided > 0 &&
          `Followed the referee's lean in ${lean.followed} of ${plural(decided, "decision")}.`,
      ]),
      ...section("Decisions looked back on", [countsText(results, resultWords())]),
    ],
    buttons: [],
  };
}

function table(heading: string, rows: Tally[]): Section[] {
  return section(heading, [
    ...rows.slice(0, ROWS_SHOWN).map((row) => bullet(`${row.name}: ${tallyText(row)}`)),
    rows.length > ROWS_SHOWN &&
      `And ${rows.length - ROWS_SHOWN} more; “council stats --json” has them all.`,
  ]);
}

function tallyText(tally: Tally): string {
  const { councils, calls, tokens } = tally;
  return [
    plural(councils, "council"),
    plural(calls, "call"),
    plural(tokens, "token"),
    costText({ ...tally, estimatedCalls: 0 }),
  ].join(" · ");
}

function countsText(counts: Counts, words: Record<string, string>): string {
  return Object.entries(words)
    .flatMap(([key, word]) => (counts[key] ? [`${counts[key]} ${word}`] : []))
    .join(" · ");
}

export function usageView(
  caps: Cap[],
  { councilsByPersonToday }: Spent,
  councilsPerPerson: number,
): View {
  const shown = caps.filter(
    ({ period, measure, used }) => period !== "council" && (measure === "usd" || used > 0),
  );
  const lines = shown.map((it) =>
    bullet(
      `${amountText(it.measure, it.used)} of ${amountText(it.measure, it.limit)}: ${capName(it)}`,
    ),
  );
  return {
    title: "Spent",
    sections: [
      ...section("Spent or reserved", [
        ...lines,
        `You have convened ${councilsByPersonToday} of your ${plural(councilsPerPerson, "council")} today.`,
      ]),
      ...smallPrint(["A running council counts at its worst case. Days and months are in UTC."]),
    ],
    buttons: [],
  };
}
