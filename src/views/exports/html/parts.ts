import type { Statement, StatementKind } from "../../../council/debate/statements.ts";
import { isRefereeKey } from "../../../council/flow/phases.ts";
import { nameOf, seatsWith } from "../../../council/record/charter.ts";
import { decisionInForce } from "../../../council/record/decisions.ts";
import type { Point } from "../../../council/verdict/checked-map.ts";
import { type Choice, chosenBy } from "../../../council/verdict/choices.ts";
import { dateOf } from "../../../text/dates.ts";
import { listOf } from "../../../text/text.ts";
import { campLead, type ShownCamp } from "../../presentation/camps.ts";
import type { Presentation } from "../../presentation/presentation.ts";
import { citationLead, citationsOf } from "../../presentation/sources.ts";
import { present } from "../../sections.ts";
import { creditOf } from "../../words.ts";
import { type Fragment, type Html, html } from "./html.ts";

// What models wrote keeps people's labels, so that each quotation is exactly what is stored.

const KINDS: Partial<Record<StatementKind, string>> = {
  agree: "agrees",
  dispute: "disputes",
  stand: "stands by its claim",
  concede: "concedes",
  missed: "on what another seat missed",
};

/** Isolated, so that right-to-left words cannot reorder those around them. */
export function inline(text: string): Html {
  return html`<bdi>${text}</bdi>`;
}

export function paragraph(text: string): Fragment {
  return text && html`<p dir="auto">${text}</p>`;
}

export function note(content: Fragment): Html {
  return html`<p class="note">${content}</p>`;
}

export function utcDate(at: number): string {
  return `${dateOf(at)} UTC`;
}

export function wasRefereeCalled({ record }: Presentation): boolean {
  return [...record.attempts, ...record.turns].some(({ step }) => isRefereeKey(step));
}

export function names({ record }: Presentation, ids: string[], name = nameOf): Html {
  const seats = seatsWith(record.charter, ids);
  return { markup: listOf(seats.map((seat) => inline(name(seat)).markup)) };
}

export function credits(shown: Presentation, ids: string[]): Html {
  return names(shown, ids, (seat) => creditOf(shown.record, seat));
}

/** Short, distinct names for the seats, for where nine must fit across a phone. */
export function monogramsOf({ record }: Presentation): Map<string, string> {
  const { seats } = record.charter;
  const short = seats.map(({ name }) => name.match(/^[A-Za-z]{2}/)?.[0]);
  const areDistinct = new Set(present(short)).size === seats.length;
  return new Map(
    seats.map(({ id }, index) => [id, (areDistinct && short[index]) || `S${index + 1}`]),
  );
}

export function monogramKey(shown: Presentation, seats?: string[]): Html {
  const entries = [...monogramsOf(shown)]
    .filter(([seat]) => seats?.includes(seat) ?? true)
    .map(([seat, monogram]) => html`<li><b>${monogram}</b> ${names(shown, [seat])}</li>`);
  return html`<ul class="key">
    ${entries}
  </ul>`;
}

export function quotation(shown: Presentation, { id, seat, kind, round, text }: Statement): Html {
  const position = shown.verdict.positions.find((it) => it.id === id);
  const words = position
    ? [blockquote(position.bottomLine, !position.isWholePosition), blockquote(position.plan)]
    : blockquote(text);
  return html`<figure class="quotation">
    ${words}
    <figcaption>
      ${names(shown, [seat])} · ${KINDS[kind] ?? kind} · round ${round} · <code>${id}</code>
    </figcaption>
    ${citations(shown, id)}
  </figure>`;
}

function blockquote(text: string, isLead = false): Fragment {
  const style = isLead && "lead";
  return text && html`<blockquote dir="auto" class="${style}">${text}</blockquote>`;
}

export function quotations(shown: Presentation, statements: Statement[]): Html[] {
  return statements.map((statement) => quotation(shown, statement));
}

export function disclosure(summary: Fragment, body: Fragment[]): Fragment {
  return (
    body.length > 0 &&
    html`<details>
      <summary>${summary}</summary>
      <div>${body}</div>
    </details>`
  );
}

export function sources(shown: Presentation, cites: Statement[]): Fragment {
  const who = names(
    shown,
    cites.map(({ seat }) => seat),
  );
  return disclosure(
    html`${cites.length > 1 ? "Sources" : "Source"}: ${who}`,
    quotations(shown, cites),
  );
}

/** Labelled values, without those that are empty. */
export function facts(entries: Record<string, string | null>): Fragment {
  const rows = Object.entries(entries).flatMap(([label, value]) =>
    value
      ? [
          html`<dt>${label}</dt>
            <dd dir="auto">${value}</dd>`,
        ]
      : [],
  );
  return rows.length > 0 && html`<dl>${rows}</dl>`;
}

export function titled(heading: Fragment, body: Fragment[]): Fragment {
  return (
    present(body).length > 0 &&
    html`<h3>${heading}</h3>
      ${body}`
  );
}

/** The only way in for the referee's prose, so that none of it goes unlabelled. */
export function byReferee(label: string, body: Fragment[]): Fragment {
  return (
    present(body).length > 0 &&
    html`<div class="referee">
      <h3>${label} <span class="by">in the referee's words</span></h3>
      ${body}
    </div>`
  );
}

export function point(shown: Presentation, { text, cites }: Point, more: Fragment = null): Html {
  return html`<div class="point">${paragraph(text)}${more}${sources(shown, cites)}</div>`;
}

export function statementsOfKind({ verdict }: Presentation, kind: StatementKind): Statement[] {
  return verdict.statements.filter((statement) => statement.kind === kind);
}

export function choiceOf({ record, verdict }: Presentation): Choice | null {
  const decision = decisionInForce(record);
  return decision ? chosenBy(decision, verdict) : null;
}

export const CHOSEN = html`<p class="mark">✓ Chosen</p>`;

export function campBlock(shown: Presentation, camp: ShownCamp, more: Fragment): Html {
  const { round } = camp.position;
  return html`<div class="camp ${camp.relation}">
    <h3>${campLead(camp)} ${credits(shown, camp.seats)}</h3>
    ${choiceOf(shown)?.camp?.id === camp.id && CHOSEN} ${quotation(shown, camp.position)}
    ${camp.carried && note(`Carried from round ${round}: this seat stated no later position.`)}
    ${more}
  </div>`;
}

function citations({ record }: Presentation, id: string): Html[] {
  return citationsOf(record, { id }).map((it) =>
    note(html`${inline(citationLead(it))}: “${inline(it.quote)}”`),
  );
}
