import type { Stats, Tally } from "../debate/verdict/counts.ts";
import { bullet, notice, section, smallPrint } from "../view/sections.ts";
import type { Fits, Section, View } from "../view/view.ts";
import { costText } from "../report/wording.ts";
import { flowName } from "../engine/flows.ts";
import { amountText, type Cap, capName, type Spent } from "../engine/budget.ts";
import { trackRecordSections } from "./track-record.ts";
import { t } from "../words/words.ts";

const ROWS_SHOWN = 10;

/** Shows as many models' track records as fit. */
export function statsView(stats: Stats, title: string, fits: Fits = () => true): View {
  const whole = layOutStats(stats, title, stats.trackRecords.length);
  if (fits(whole)) return whole;
  let models = 0;
  while (fits(layOutStats(stats, title, models + 1))) models += 1;
  return layOutStats(stats, title, models);
}

function layOutStats(stats: Stats, title: string, models: number): View {
  const { total, byFlow, byModel, byChannel, courses, lean, results } = stats;
  if (total.councils === 0) return notice(t("{title}: no council yet.", { title }));
  const decided = lean.followed + lean.departed;
  return {
    title,
    sections: [
      ...section(title, [tallyText(total)]),
      ...table(t("By flow"), byFlow, flowName),
      ...table(t("By model"), byModel),
      ...table(t("By channel"), byChannel.length > 1 ? byChannel : []),
      ...section(t("How the seats ended"), [coursesText(courses)]),
      ...section(t("What people did"), [
        decided > 0 &&
          t(
            "Followed the referee's lean in {followed} of {count, plural, one {# decision} other {# decisions}}.",
            { followed: lean.followed, count: decided },
          ),
      ]),
      ...section(t("Decisions looked back on"), [resultsText(results)]),
      ...trackRecordSections(stats.trackRecords, models),
    ],
    buttons: [],
  };
}

function table(heading: string, rows: Tally[], label = (name: string): string => name): Section[] {
  return section(heading, [
    ...rows.slice(0, ROWS_SHOWN).map((row) => bullet(`${label(row.name)}: ${tallyText(row)}`)),
    rows.length > ROWS_SHOWN &&
      t("And {count} more.", {
        count: rows.length - ROWS_SHOWN,
      }),
  ]);
}

function tallyText(tally: Tally): string {
  const { councils, calls, tokens } = tally;
  return [
    t("{count, plural, one {# council} other {# councils}}", { count: councils }),
    t("{count, plural, one {# call} other {# calls}}", { count: calls }),
    t("{count, plural, one {# token} other {# tokens}}", { count: tokens }),
    costText({ ...tally, estimatedCalls: 0 }),
  ].join(" · ");
}

function coursesText({ "agreed blind": agreed, converged, split }: Stats["courses"]): string {
  return [
    agreed && t("{count} agreed blind", { count: agreed }),
    converged && t("{count} converged", { count: converged }),
    split && t("{count} stayed split", { count: split }),
  ]
    .filter(Boolean)
    .join(" · ");
}

function resultsText({ well, mixed, badly, "too-early": tooEarly }: Stats["results"]): string {
  return [
    well && t("{count} turned out well", { count: well }),
    mixed && t("{count} had mixed results", { count: mixed }),
    badly && t("{count} turned out badly", { count: badly }),
    tooEarly && t("{count} cannot be judged yet", { count: tooEarly }),
  ]
    .filter(Boolean)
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
      t("{used} of {limit}: {budget}", {
        used: amountText(it.measure, it.used),
        limit: amountText(it.measure, it.limit),
        budget: capName(it),
      }),
    ),
  );
  return {
    title: t("Spent"),
    sections: [
      ...section(t("Spent or reserved"), [
        ...lines,
        t(
          "You have convened {used} of your {limit, plural, one {# council} other {# councils}} today.",
          { used: councilsByPersonToday, limit: councilsPerPerson },
        ),
      ]),
      ...smallPrint([
        t("A running council counts at its worst case. Days and months are in UTC."),
        t("These sums include the calls that read your messages to me."),
      ]),
    ],
    buttons: [],
  };
}
