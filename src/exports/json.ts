import type { SeatAnswer } from "../debate/answers.ts";
import { JSON_VERSION } from "./json-version.ts";
import { statementCitations } from "../report/presentation/sources.ts";
import { present } from "../view/sections.ts";
import { totalSpend } from "../engine/ceiling.ts";
import { publishedKind, type Statement } from "../debate/statements.ts";
import { listLookUps } from "../engine/look-ups.ts";
import { stepsToPaste } from "../engine/paste.ts";
import { sealEndsAt } from "../engine/seal.ts";
import { councilStatus, hasEnded, pausedPhase } from "../engine/steps.ts";
import type { Seat } from "../engine/record/charter.ts";
import {
  type CouncilRecord,
  type Dated,
  findOutcomeReview,
  linkTo,
  playedBy,
} from "../engine/record/record.ts";
import {
  contextText,
  numbered,
  type NumberedSource,
  sourceOrigin,
} from "../engine/record/source.ts";
import { isAnObjection } from "../debate/verdict/aim.ts";
import type { Decision, Stance } from "../engine/record/people.ts";
import { allSources, currentTopic, gatheredSources } from "../engine/record/topic.ts";
import type { Evidence } from "../engine/record/turn.ts";
import type { Point } from "../debate/verdict/checked-map.ts";
import { findDecidedChoice, letteredPaths } from "../debate/verdict/choices.ts";
import { councilLanguage } from "../debate/language.ts";
import { councilTitle } from "../debate/verdict/title.ts";
import { computeVerdict, type Verdict } from "../debate/verdict/verdict.ts";
import { isoTime } from "../text/dates.ts";
import { turnLabel, turnTranscripts } from "../report/full-record/transcripts.ts";
import { type Exchange, listExchanges } from "../report/presentation/exchanges.ts";
import { type CurrentStance, currentStances } from "../report/presentation/stances.ts";
import { inEnglish, inWords } from "../words/words.ts";

// Other programs rely on these shapes, so each field is named here and none is spread in from the
// record. A field may be added; none may be removed or given another meaning.

type CouncilJson = Record<string, unknown> & {
  statements: { kind: string; standing: string | null }[];
};

export function councilJson(record: CouncilRecord): CouncilJson {
  return inEnglish(() => councilFields(record));
}

function councilFields(record: CouncilRecord): CouncilJson {
  const { id, question, flow, rounds, seats, aliases, parent, precedent, replay } = record.charter;
  const verdict = computeVerdict(record);
  const opensAt = sealEndsAt(record);
  const { calls, tokens, usd, unpricedCalls, estimatedCalls } = totalSpend(
    record.attempts,
    record.lookUps,
  );
  return {
    version: JSON_VERSION,
    id,
    status: councilStatus(record),
    convenedAt: isoTime(record.convenedAt),
    link: linkTo(record, "card"),
    demo: replay,
    language: councilLanguage(record),
    title: councilTitle(record),
    question,
    questionAsPut: currentTopic(record).question,
    context: contextText(numbered(gatheredSources(record).sources), record.charter.timeZone),
    sources: allSources(record).map(sourceJson),
    lookUps: listLookUps(record).map(({ kind, query, sources, state, problem }) => ({
      kind,
      query,
      sources,
      state,
      problem: problem && inWords(problem),
    })),
    notRead: gatheredSources(record).unread.map(({ name, cause, detail }) => ({
      name,
      cause,
      detail: detail ? inWords(detail) : null,
    })),
    people: aliases.map(({ label, name }) => ({ label, name })),
    flow,
    rounds,
    parent: parent && { id: parent.id, relation: parent.relation },
    children: record.children,
    redoneIn: record.redoneIn,
    precedent: precedent?.id ?? null,
    seats: seats.map((seat) => seatJson(record, seat)),
    waitingFor: pausedPhase(record) ? ["resume"] : stepsToPaste(record).map(({ key }) => key),
    sealedUntil: opensAt === null ? null : isoTime(opensAt),
    verdict: hasEnded(record) && opensAt === null ? verdictJson(verdict) : null,
    answers: verdict.answers.map(({ seat, round, bottomLine, plan, text }) => ({
      seat,
      round,
      bottomLine,
      text: present([plan, text]).join("\n\n"),
    })),
    statements: verdict.statements.map((statement) => {
      const { id, seat, round, kind, step, about } = statement;
      const standing = verdict.lines.find((it) => it.id === id)?.standing ?? null;
      const answer = verdict.answers.find((it) => kind === "position" && it.step === step);
      const evidence = statementCitations(record, statement).map(evidenceJson);
      return {
        id,
        seat,
        round,
        kind: publishedKind(kind),
        text: withAnswer(statement, answer),
        about,
        standing,
        evidence,
      };
    }),
    decisions: [...record.decisions.keys()].map((index) => decisionJson(record, index)),
    closed: closureJson(record),
    stances: currentStances(record).map(currentStanceJson),
    questions: listExchanges(record).map(exchangeJson),
    turns: turnTranscripts(record).map(({ label, saw, attempts }) => ({
      label,
      saw,
      attempts: attempts.length,
    })),
    cost: { calls, tokens, usd: unpricedCalls > 0 ? null : usd, unpricedCalls, estimatedCalls },
  };
}

export function searchResultJson(record: CouncilRecord): object {
  const { id, question } = record.charter;
  return inEnglish(() => ({
    id,
    status: councilStatus(record),
    convenedAt: isoTime(record.convenedAt),
    link: linkTo(record, "card"),
    title: councilTitle(record),
    question,
    decision: decisionJson(record, record.decisions.length - 1),
    closed: closureJson(record),
    camps: campsJson(computeVerdict(record)),
    stances: currentStances(record).map(currentStanceJson),
  }));
}

function sourceJson(source: NumberedSource): object {
  const { id, kind, name, part = null, link, text, readAt } = source;
  const origin = sourceOrigin(source);
  return { id, kind, name, part, link, text, origin, readAt: readAt ? isoTime(readAt) : null };
}

function currentStanceJson(stance: CurrentStance): object {
  return { by: stance.by.name, ...stanceJson(stance), earlier: stance.earlier.map(stanceJson) };
}

function stanceJson(stance: Dated<Stance>): object {
  const { choice, camp, reason, aim, isUnseen, at } = stance;
  const objects = isAnObjection(stance);
  const objectedTo = (objects && aim?.words) || null;
  return {
    choice,
    camp,
    reason,
    unseen: isUnseen,
    at: isoTime(at),
    objects,
    objectedTo,
    carried: carriedJson(stance),
  };
}

function carriedJson({ carried }: Decision | Stance): object | null {
  return carried ? { from: carried.from, beforeRedo: carried.isBeforeRedo } : null;
}

function exchangeJson({ question, response, failure, step }: Exchange): object {
  return {
    by: question.by.name,
    text: question.text,
    seat: question.seat,
    turn: turnLabel(step),
    failure,
    answer: response && {
      text: response.text,
      inRecord: response.isInRecord,
      cites: statementIds(response.cites),
      evidence: response.citations.map(evidenceJson),
    },
  };
}

function evidenceJson({ source, quote, match }: Evidence): object {
  return { source, quote, found: match === "found" };
}

function seatJson(record: CouncilRecord, seat: Seat): object {
  const { provider, id: model, family } = playedBy(record, seat);
  const { id, name, lens } = seat;
  return {
    id,
    name,
    lens: lens?.id ?? null,
    simulated: lens?.simulated ?? false,
    provider,
    model,
    family,
  };
}

function verdictJson(verdict: Verdict): object {
  const { outcome, best, additions, absences, agreements, moves, map } = verdict;
  const point = ({ text, seats, cites }: Point): object => ({
    text,
    seats,
    cites: statementIds(cites),
  });
  return {
    outcome,
    best: best?.seat ?? null,
    additions: additions.map(({ id, seat, text }) => ({ seat, text, cites: [id] })),
    absences: absences.map(({ seat, round, kind, cause }) => ({
      seat,
      round,
      kind,
      cause: inWords(cause),
    })),
    camps: campsJson(verdict),
    moves: moves.map(({ seat, round, kind, by }) => ({ seat, round, kind, by })),
    agreements: agreements.map(({ line, seats }) => ({
      text: line.text,
      standing: line.standing,
      seats,
      cites: [line.id],
    })),
    paths: letteredPaths(verdict).map(({ letter, name, when, cites }) => ({
      letter,
      name,
      when,
      cites: statementIds(cites),
    })),
    referee: map && {
      crux: map.crux,
      disputes: map.disputes.map((it) => ({
        point: it.point,
        stakes: it.stakes,
        resolver: it.resolver,
        sides: it.sides.map((side) => ({ ...point(side), assumption: side.assumption })),
      })),
      risks: map.risks.map(point),
      unknowns: map.unknowns.map(point),
      lean: map.lean && {
        ...point(map.lean),
        camp: map.lean.camp?.id ?? null,
        unless: map.lean.unless,
      },
    },
  };
}

function campsJson({ camps }: Verdict): object[] {
  return camps.map(({ id, seats, relation, position, answer, carried }) => ({
    id,
    seats,
    relation,
    bottomLine: position.bottomLine,
    position: withAnswer(position, answer),
    cites: [position.id],
    carried,
  }));
}

/** A position holds its seat's whole answer. An outline's is its bottom line and plan. */
function withAnswer({ text }: Statement, answer: SeatAnswer | undefined): string {
  if (!answer || answer.isOutline) return text;
  return answer.text.startsWith(text) ? answer.text : `${text}\n\n${answer.text}`.trim();
}

function decisionJson(record: CouncilRecord, index: number): object | null {
  const decision = record.decisions[index];
  if (!decision) return null;
  const { kind, choice, reason, revisitOn, owner, dueOn, done, by, at } = decision;
  const review = findOutcomeReview(record, index);
  const chosen = findDecidedChoice(decision, computeVerdict(record));
  return {
    kind,
    choice,
    camp: chosen?.camp?.id ?? null,
    path: chosen?.path?.letter ?? null,
    reason,
    revisitOn,
    owner: owner?.name ?? null,
    dueOn: dueOn ?? null,
    done: done ? { by: done.by.name, at: isoTime(done.at) } : null,
    by: by.name,
    at: isoTime(at),
    carried: carriedJson(decision),
    superseded: index < record.decisions.length - 1,
    review: review
      ? {
          result: review.result,
          dissentWasRight: review.dissentWasRight ?? null,
          note: review.note,
          by: review.by.name,
          at: isoTime(review.at),
        }
      : null,
  };
}

function closureJson({ closed }: CouncilRecord): object | null {
  return closed && { reason: closed.reason, by: closed.by.name, at: isoTime(closed.at) };
}

function statementIds(statements: Statement[]): string[] {
  return statements.map(({ id }) => id);
}
