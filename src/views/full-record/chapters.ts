import { rulingOf } from "../../council/record/record.ts";
import { spendOf } from "../../council/cost/spend.ts";
import type { Statement } from "../../council/debate/statements.ts";
import { sealedUntil } from "../../council/flow/seal.ts";
import { statusOf } from "../../council/flow/steps.ts";
import { nameOf, type Seat } from "../../council/record/charter.ts";
import { isPasted } from "../../council/record/model.ts";
import { modelOf } from "../../council/record/played-by.ts";
import type { CouncilRecord } from "../../council/record/record.ts";
import { contextSummaryOf, gatheredOf } from "../../council/record/topic.ts";
import type { Point } from "../../council/verdict/checked-map.ts";
import { convergenceOf } from "../../council/verdict/convergence.ts";
import { pathsOf } from "../../council/verdict/paths.ts";
import { askedOf, rewordingOf, titleOf } from "../../council/verdict/title.ts";
import { dateOf } from "../../text/dates.ts";
import { capitalise, oneLine, plural } from "../../text/text.ts";
import { exchangesOf } from "../presentation/exchanges.ts";
import { campHeading, type Presentation, presentationOf } from "../presentation/presentation.ts";
import { groupNotesOf, kindText, moveText, roundsOf } from "../presentation/rounds.ts";
import { type Citation, citationLead, citationsOf, unreadText } from "../presentation/sources.ts";
import { stanceHistory } from "../presentation/stances.ts";
import { bullet, link, quote, section } from "../sections.ts";
import type { Line, Section } from "../view.ts";
import {
  assignmentText,
  childText,
  costText,
  creditOf,
  decisionHeading,
  outcomeReviewText,
  parentText,
} from "../words.ts";
import { turnLabel, whoSawWhat } from "./transcripts.ts";

/** One part of the full record. People appear by label, as the models saw them. */
export interface Chapter {
  id: string;
  title: string;
  sections: Section[];
}

export function chaptersOf(record: CouncilRecord): Chapter[] {
  const shown = presentationOf(record);
  const people = stanceSections(record);
  return [
    { id: "question", title: "Question", sections: questionSections(record) },
    { id: "points", title: "Points and sources", sections: pointSections(shown) },
    ...record.charter.seats.map((seat, index) => ({
      id: `seat${index}`,
      title: nameOf(seat),
      sections: seatSections(shown, seat),
    })),
    ...(people.length > 0 ? [{ id: "people", title: "People's views", sections: people }] : []),
    { id: "sight", title: "Who saw what", sections: whoSawWhat(record) },
    { id: "outcome", title: "Decisions and cost", sections: outcomeSections(record) },
  ];
}

function questionSections(record: CouncilRecord): Section[] {
  const { aliases, asker, parent, seats, id } = record.charter;
  const referee = modelOf(record, null);
  const { question, context } = askedOf(record);
  const lines = (text: string): Line[] =>
    text
      .split("\n")
      .filter((it) => it.trim())
      .map(quote);
  return [
    ...section(
      "Question",
      question ? lines(question) : [`None was asked. The council was on: ${titleOf(record)}`],
    ),
    ...section("As put to the seats", lines(rewordingOf(record))),
    ...section(null, [
      `Council ${id}, convened by ${asker.name} on ${dateOf(record.convenedAt)}: ${statusOf(record)}.`,
      parent && link(parentText(parent), parent.link),
      ...record.children.map((child) => childText(record, child)),
    ]),
    ...section("Context", lines(context)),
    ...section(
      "Not read",
      gatheredOf(record).unread.map((it) => bullet(unreadText(it))),
    ),
    ...section("Summary, which the seats read instead", lines(contextSummaryOf(record))),
    ...record.endedPauses.flatMap(({ by, fact }) => section(`Added by ${by.name}`, lines(fact))),
    ...section(
      "People",
      aliases.map(({ label, name }) => bullet(`${label} is ${name}`)),
    ),
    ...section("Panel", [
      ...seats.map((seat) => {
        const { provider, id: model } = modelOf(record, seat);
        const how = isPasted(seat.model)
          ? "pasted in; its blindness is unverified"
          : `${model} through ${provider}`;
        return bullet(`${creditOf(record, seat)}: ${how}`);
      }),
      record.charter.verdict !== "none" &&
        bullet(`Referee (${referee.family}): ${referee.id} through ${referee.provider}`),
    ]),
  ];
}

function pointSections(shown: Presentation): Section[] {
  const { record, verdict, wording } = shown;
  const { map } = verdict;
  const until = sealedUntil(record);
  const source = (it: Statement): Line =>
    quote(`[${it.id}] ${wording.names([it.seat])}: “${it.text}”`);
  const sourced = (point: Point, ...more: string[]): (Line | string)[] => [
    [point.text, ...more].filter(Boolean).join(" "),
    ...point.cites.map(source),
  ];
  return [
    ...section(null, [until && `Every answer and view is hidden ${until}.`]),
    ...shown.camps.flatMap((camp) =>
      section(`${campHeading(shown, camp)}${camp.carried ? ", carried" : ""}`, [
        !camp.position.isWholePosition && `Bottom line: “${camp.position.bottomLine}”`,
        ...camp.positions.map(source),
      ]),
    ),
    ...agreedBlindSection(shown),
    ...verdict.agreements.flatMap(({ claim, cites, seats }) =>
      section(`${capitalise(claim.standing)}: ${wording.names(seats)}`, [
        source(claim),
        ...cites.filter(({ id }) => id !== claim.id).map(source),
      ]),
    ),
    ...verdict.commonGround.flatMap((it) =>
      section("Common ground, in the referee's reading", sourced(it)),
    ),
    ...section("No map", [verdict.refereeFailure]),
    ...section("Referee: what it turns on", [map?.crux]),
    ...section(
      "Referee: prose, which cites nothing and is unchecked",
      (map && rulingOf(record)?.map?.remarks) ?? [],
    ),
    ...(map?.disputes ?? []).flatMap(({ point, stakes, resolver, sides }) =>
      section("Referee: dispute", [
        point,
        stakes && `At stake: ${stakes}`,
        ...sides.flatMap((it) => sourced(it, it.assumption && `Assumes: ${it.assumption}`)),
        resolver && `To settle it: ${resolver}`,
      ]),
    ),
    ...(map?.paths.length ? pathsOf(verdict) : []).flatMap(({ letter, name, when, cites }) =>
      section(`Referee: path ${letter}`, [name, when && `When: ${when}`, ...cites.map(source)]),
    ),
    ...(map?.risks ?? []).flatMap((risk) => section("Referee: risk", sourced(risk))),
    ...(map?.unknowns ?? []).flatMap((it) => section("Referee: open question", sourced(it))),
    ...section(
      "Referee: advice",
      map?.lean ? sourced(map.lean, map.lean.unless && `Unless: ${map.lean.unless}`) : [],
    ),
  ];
}

function agreedBlindSection({ record, verdict }: Presentation): Section[] {
  const isOneChoice = convergenceOf(record) === "agreed blind";
  const hasClaim = verdict.agreements.some(({ claim }) => claim.standing === "agreed blind");
  return section("What “agreed blind” means", [
    isOneChoice && "The bottom line was agreed blind.",
    (isOneChoice || hasClaim) &&
      "That label rests on the seats' own say-so: on reading the other first answers, they said that their own had made the same point. Each seat's page has its words.",
  ]);
}

function seatSections(shown: Presentation, seat: Seat): Section[] {
  const { record, verdict } = shown;
  const statementLines = (statement: Statement): Line[] => {
    const { id, text } = statement;
    const claim = verdict.claims.find((it) => it.id === id);
    const label = claim ? `claim, ${claim.standing}` : kindText(shown, statement);
    return [
      bullet(`[${id}] ${label}: “${text}”`),
      ...citationsOf(record, statement).map(citationLine),
    ];
  };
  return [
    ...groupNotesOf(record, seat).flatMap(({ who, notes }) => section(who, notes.map(bullet))),
    ...roundsOf(shown, seat).flatMap(({ round, absences, statements, moves }) =>
      section(`${creditOf(record, seat)}, round ${round}`, [
        ...absences.map(({ kind, cause }) =>
          kind === "aside" ? `Stepped aside: ${cause}` : `No turn: ${cause}`,
        ),
        ...statements.flatMap(statementLines),
        ...moves.map(moveText),
      ]),
    ),
  ];
}

function citationLine(citation: Citation): Line {
  return quote(`${citationLead(citation)}: “${citation.quote}”`);
}

function stanceSections(record: CouncilRecord): Section[] {
  return stanceHistory(record).flatMap(({ heading, choice, reason }) =>
    section(heading, [...choice.split("\n"), ...(reason ? `Why: ${reason}`.split("\n") : [])]),
  );
}

function outcomeSections(record: CouncilRecord): Section[] {
  return [
    ...record.decisions.flatMap((decision, index) =>
      section(decisionHeading(decision), [
        ...decision.choice.split("\n"),
        ...(decision.reason ? `Why: ${decision.reason}`.split("\n") : []),
        assignmentText(decision),
        decision.revisitOn && `Revisit on ${decision.revisitOn}`,
        ...record.outcomeReviews
          .filter((it) => it.decision === index)
          .flatMap((it) => outcomeReviewText(it).split("\n")),
      ]),
    ),
    ...exchangesOf(record).flatMap(({ question, answeredBy, response, failure }) =>
      section(`${question.by.name} asked: ${oneLine(question.text)}`, [
        `${answeredBy}: ${response?.text ?? failure ?? "(being answered)"}`,
        ...(response?.cites ?? []).map(({ id, text }) => quote(`[${id}] “${text}”`)),
        ...(response?.citations ?? []).map(citationLine),
      ]),
    ),
    ...costSections(record),
  ];
}

export function costSections(record: CouncilRecord): Section[] {
  const spend = spendOf(record.attempts);
  return section("Cost", [
    `${plural(spend.calls, "call")} · ${plural(spend.tokens, "token")} · ${costText(spend)}`,
    ...record.attempts.map((attempt) => {
      const { step, purpose, model, result, endedAt } = attempt;
      const usage = result?.usage;
      const facts = [
        attempt.pastedBy
          ? `pasted by ${attempt.pastedBy.name}, from ${result?.answeredBy ?? "a model that they did not name"}`
          : `${model.provider}/${model.id}`,
        attempt.cuts?.[0] && `cut to fit the bridge: ${attempt.cuts.join(", ")}`,
        purpose !== "first" && purpose,
        usage && `${usage.inputTokens} tokens in, ${usage.outputTokens} out`,
        costText(spendOf([attempt])),
        result ? result.failure?.message : endedAt ? "lost in a restart" : "in flight",
      ];
      return bullet(`${turnLabel(step)}: ${facts.filter(Boolean).join(" · ")}`);
    }),
  ]);
}
