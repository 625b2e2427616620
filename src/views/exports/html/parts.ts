import type { Point } from "../../../council/verdict/checked-map.ts";
import type { Statement, StatementKind } from "../../../council/debate/statements.ts";
import { listOf } from "../../../text/text.ts";
import type { HeldCamp } from "../../../council/verdict/verdict.ts";
import type { Card } from "../../card/limits.ts";
import { present } from "../../sections.ts";
import { creditOf, nameOf } from "../../words.ts";
import { type Content, type Html, html } from "./html.ts";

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

export function paragraph(text: string): Content {
  return text && html`<p dir="auto">${text}</p>`;
}

export function note(content: Content): Html {
  return html`<p class="note">${content}</p>`;
}

export function names({ record }: Card, ids: string[], name = nameOf): Html {
  const seats = record.charter.seats.filter(({ id }) => ids.includes(id));
  return { markup: listOf(seats.map((seat) => inline(name(seat)).markup)) };
}

export function credits(card: Card, ids: string[]): Html {
  return names(card, ids, (seat) => creditOf(card.record, seat));
}

/** Short, distinct names for the seats, for where nine must fit across a phone. */
export function monogramsOf({ record }: Card): Map<string, string> {
  const { seats } = record.charter;
  const short = seats.map(({ name }) => name.match(/^[A-Za-z]{2}/)?.[0]);
  const areDistinct = new Set(present(short)).size === seats.length;
  return new Map(
    seats.map(({ id }, index) => [id, (areDistinct && short[index]) || `S${index + 1}`]),
  );
}

export function monogramKey(card: Card, seats?: string[]): Html {
  const entries = [...monogramsOf(card)]
    .filter(([seat]) => seats?.includes(seat) ?? true)
    .map(([seat, monogram]) => html`<li><b>${monogram}</b> ${names(card, [seat])}</li>`);
  return html`<ul class="key">
    ${entries}
  </ul>`;
}

export function quotation(card: Card, { id, seat, kind, round, text }: Statement): Html {
  return html`<figure class="quotation">
    <blockquote dir="auto">${text}</blockquote>
    <figcaption>
      ${names(card, [seat])} · ${KINDS[kind] ?? kind} · round ${round} · <code>${id}</code>
    </figcaption>
  </figure>`;
}

export function quotations(card: Card, statements: Statement[]): Html[] {
  return statements.map((statement) => quotation(card, statement));
}

export function disclosure(summary: Content, body: Content[]): Content {
  return (
    body.length > 0 &&
    html`<details>
      <summary>${summary}</summary>
      <div>${body}</div>
    </details>`
  );
}

export function sources(card: Card, cites: Statement[]): Content {
  const who = names(
    card,
    cites.map(({ seat }) => seat),
  );
  return disclosure(
    html`${cites.length > 1 ? "Sources" : "Source"}: ${who}`,
    quotations(card, cites),
  );
}

/** Labelled values, without those that are empty. */
export function facts(entries: Record<string, string | null>): Content {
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

export function titled(heading: Content, body: Content[]): Content {
  return (
    present(body).length > 0 &&
    html`<h3>${heading}</h3>
      ${body}`
  );
}

/** The only way in for the referee's prose, so that none of it goes unlabelled. */
export function byReferee(label: string, body: Content[]): Content {
  return (
    present(body).length > 0 &&
    html`<div class="referee">
      <h3>${label} <span class="by">in the referee's words</span></h3>
      ${body}
    </div>`
  );
}

export function point(card: Card, { text, cites }: Point, more: Content = null): Html {
  return html`<div class="point">${paragraph(text)}${more}${sources(card, cites)}</div>`;
}

export function statementsOfKind({ verdict }: Card, kind: StatementKind): Statement[] {
  return verdict.statements.filter((statement) => statement.kind === kind);
}

const ORDER: HeldCamp["relation"][] = ["leaned-to", "held", "also-held", "dissent"];

/** The dissent comes last, because the last argument tends to win. */
export function campsInOrder({ verdict }: Card): HeldCamp[] {
  return ORDER.flatMap((relation) => verdict.camps.filter((camp) => camp.relation === relation));
}

export function campBlock(card: Card, camp: HeldCamp, more: Content): Html {
  const { round } = camp.position;
  return html`<div class="camp ${camp.relation}">
    <h3>${relationText(card, camp)} ${credits(card, camp.seats)}</h3>
    ${quotation(card, camp.position)}
    ${camp.carried && note(`Carried from round ${round}: this seat stated no later position.`)}
    ${more}
  </div>`;
}

function relationText({ verdict: { camps } }: Card, { relation, seats }: HeldCamp): string {
  if (relation === "dissent") return "Dissent:";
  if (relation === "also-held") return "Also held:";
  if (relation === "held" || camps.length === 1) return "Held by";
  const isMinority = camps.some((camp) => camp.seats.length > seats.length);
  return isMinority ? "Referee leans to a minority:" : "Referee leans to";
}
