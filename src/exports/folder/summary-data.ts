import { latestStatement, type Statement } from "../../debate/statements.ts";
import { hasVerdict, councilStatus } from "../../engine/steps.ts";
import { seatsWith } from "../../engine/record/charter.ts";
import { latestRuling } from "../../engine/record/record.ts";
import type { Point } from "../../debate/verdict/checked-map.ts";
import { letteredPaths } from "../../debate/verdict/choices.ts";
import { topicAsAsked, councilTitle } from "../../debate/verdict/title.ts";
import { capitalise } from "../../text/text.ts";
import type { Presentation } from "../../report/presentation/presentation.ts";
import type { Report } from "../../report/document/report.ts";
import { present } from "../../view/sections.ts";
import { agentName, statedConfidence } from "./discussion.ts";
import { exportCaveats, UNKNOWN } from "./parts.ts";

/** How much of the council took place. It says nothing of whether the council is right. */
export function completenessLabel({ shown: { record, verdict }, gaps }: Report): string {
  if (
    !hasVerdict(record) ||
    councilStatus(record) !== "finished" ||
    verdict.outcome === "one-opinion"
  )
    return "INCOMPLETE";
  const ruling = latestRuling(record);
  return ruling && !ruling.map?.remarks && gaps.length === 0 ? "COMPLETE" : "PARTIAL";
}

/** The format's data for its own briefing. What no seat or referee was asked for stays empty. */
export function summaryData(report: Report): object {
  const { record, verdict } = report.shown;
  const { flow, seats, verdict: mode } = record.charter;
  const { map, statements } = verdict;
  const names = (ids: string[]): string[] => seatsWith(record.charter, ids).map(agentName);
  return {
    session: {
      title: councilTitle(record),
      type: flow,
      synthesisConfidence: completenessLabel(report),
    },
    overview: {
      primaryQuestion: topicAsAsked(record).question || councilTitle(record),
      primaryTension: map?.crux ?? "",
      nonRecommendationCopy:
        mode === "lean" && map?.lean
          ? "The referee gave advice, which is not the decision. A person decides."
          : "This recommends nothing. A person decides.",
      executiveBrief: exportCaveats(report),
    },
    agents: seats.map((seat) => ({
      name: agentName(seat),
      lens: seat.lens?.name ?? "",
      plain: latestStatement(statements, seat.id, "position")?.text ?? "",
      warning: latestStatement(statements, seat.id, "risk")?.text ?? "",
      changeOrTest: latestStatement(statements, seat.id, "would change its mind")?.text ?? "",
      confidence: statedConfidence(record, seat),
      quote: statements.find((it) => it.seat === seat.id)?.text ?? "",
    })),
    agreements: [
      ...verdict.agreements.map(({ line, seats: ids }) => ({
        title: line.text,
        summary: capitalise(line.standing),
        agents: names(ids),
        quote: line.text,
      })),
      ...verdict.commonGround.map((it) => ({
        title: it.text,
        summary: "The referee's reading; the seats did not compare answers",
        agents: names(it.seats),
        quote: firstQuote(it.cites),
      })),
    ],
    conflicts: listConflicts(report.shown),
    openQuestions: (map?.unknowns ?? []).map(({ text }) => ({ q: text, why: "" })),
    topKillRisks: (map?.risks ?? []).map(({ text, cites }, index) => ({
      rank: index + 1,
      title: text,
      verdict: UNKNOWN,
      why: "",
      quote: firstQuote(cites),
    })),
    candidatePaths: letteredPaths(verdict).map(({ name, when, cites }) => ({
      name,
      summary: "",
      pros: [],
      cons: [],
      preconditions: present([when]),
      leansFrom: names(cites.map(({ seat }) => seat)),
    })),
  };
}

/** A conflict has two sides in the format, so a third is set against the first in an entry of its own. */
function listConflicts(shown: Presentation): object[] {
  const { verdict, wording } = shown;
  const side = ({ seats, text, cites }: Point): object => ({
    who: wording.names(seats),
    position: text,
    quote: firstQuote(cites),
  });
  const own = (it: Statement, seats = [it.seat]): Point => ({ seats, text: it.text, cites: [it] });
  const unmapped = { stakes: "", resolver: "" };
  const disputes = [
    {
      ...unmapped,
      point: "Where the seats ended",
      sides: verdict.camps.map(({ position, seats }) => own(position, seats)),
    },
    ...(verdict.map?.disputes ?? []),
    ...verdict.disputedLines.map(({ line, notes, critics }) => ({
      ...unmapped,
      point: `Disputed claim ${line.id}`,
      sides: [
        own(line),
        notes.length > 0 ? null : { seats: critics, text: "", cites: [] },
        ...notes.map((note) => own(note)),
      ].filter((it) => it !== null),
    })),
  ];
  // Positions that nobody compared are not known to conflict.
  return disputes
    .slice(verdict.outcome === "split" ? 0 : 1)
    .flatMap(({ point, stakes, resolver, sides: [first, ...others] }) =>
      others.flatMap((other) =>
        first ? { title: point, stakes, sideA: side(first), sideB: side(other), resolver } : [],
      ),
    );
}

function firstQuote(cites: Statement[]): string {
  return cites[0]?.text ?? "";
}
