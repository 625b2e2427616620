import type { Dispute, Point } from "../../../council/verdict/checked-map.ts";
import { pathsOf } from "../../../council/verdict/paths.ts";
import type { Claim } from "../../../council/debate/standings.ts";
import {
  latestOf,
  type Statement,
  type StatementKind,
} from "../../../council/debate/statements.ts";
import type { Card } from "../../card/limits.ts";
import { notesOn } from "./agreements.ts";
import { type Content, type Html, html } from "./html.ts";
import {
  byReferee,
  campBlock,
  campsInOrder,
  disclosure,
  facts,
  names,
  note,
  paragraph,
  point,
  quotation,
  quotations,
  sources,
  statementsOfKind,
  titled,
} from "./parts.ts";

// The stages that weigh the debate. Each falls back on the seats' own words when there is no map.

export function conflicts(card: Card): Content[] {
  const { map, claims } = card.verdict;
  const disputed = claims.filter(({ standing }) => standing === "disputed");
  return [
    byReferee(
      "Disputes",
      (map?.disputes ?? []).map((it) => dispute(card, it)),
    ),
    titled(
      "Claims that a seat disputes",
      disputed.map((it) => disputedClaim(card, it)),
    ),
  ];
}

export function risks(card: Card): Content[] {
  return selected(card, "The main risks", card.verdict.map?.risks ?? [], "risk");
}

export function openQuestions(card: Card): Content[] {
  return selected(card, "What nobody knew", card.verdict.map?.unknowns ?? [], "unknown");
}

export function paths(card: Card): Content[] {
  const isMapped = Boolean(card.verdict.map?.paths.length);
  const items = pathsOf(card.verdict).map(({ letter, name, when, cites }) => {
    const body = isMapped
      ? [html`<h4 dir="auto">${name}</h4>`, facts({ When: when }), sources(card, cites)]
      : quotations(card, cites);
    return html`<div class="path">
      <b class="letter">${letter}</b>
      <div>${body}</div>
    </div>`;
  });
  return [isMapped ? byReferee("What you could do", items) : titled("The camps' positions", items)];
}

export function beforeYouDecide(card: Card): Content[] {
  const { map, camps, outcome } = card.verdict;
  const lean = map?.lean;
  const failures = titled("If this fails", quotations(card, latest(card, "pre-mortem")));
  const closing = campsInOrder(card)
    .filter(({ relation }) => relation === "dissent" || relation === "also-held")
    .map((camp) => campBlock(card, camp, quotations(card, latest(card, "objection", camp.seats))));
  const others = camps.filter(({ relation }) => relation === "held" || relation === "leaned-to");
  const objections = latest(
    card,
    "objection",
    others.flatMap(({ seats }) => seats),
  );
  return [
    camps.length > 0 &&
      note(
        "A source shows where a point came from, not that it is true. Check what your choice rests on.",
      ),
    lean &&
      byReferee(lean.camp ? "Advice" : "A fact is needed first", [
        point(card, lean, facts({ Unless: lean.unless })),
      ]),
    titled(
      "What would change a seat's mind",
      quotations(card, statementsOfKind(card, "would change its mind")),
    ),
    outcome !== "one-camp" && failures,
    titled("Objections", quotations(card, objections)),
    // A council of one mind can still be wrong, so its doubts stand where the dissent would.
    outcome === "one-camp" && failures,
    ...closing,
  ];
}

/** For the overview of a council of one mind, where the dissent would stand. */
export function doubts(card: Card): Content[] {
  const disputed = card.verdict.claims.filter(({ standing }) => standing === "disputed");
  const claim = disputed.find(({ conceded }) => !conceded) ?? disputed[0];
  const premortems = latest(card, "pre-mortem");
  const premortem = premortems.findLast(({ seat }) => seat !== claim?.seat) ?? premortems.at(-1);
  return [
    titled("Still disputed", [claim && disputedClaim(card, claim)]),
    titled("If this fails", [premortem && quotation(card, premortem)]),
  ];
}

function latest(
  { record, verdict }: Card,
  kind: StatementKind,
  seats = record.charter.seats.map(({ id }) => id),
): Statement[] {
  return seats.flatMap((seat) => latestOf(verdict.statements, seat, kind) ?? []);
}

/** What the referee left out stays within reach. */
function selected(card: Card, heading: string, points: Point[], kind: StatementKind): Content[] {
  const cited = new Set(points.flatMap(({ cites }) => cites.map(({ id }) => id)));
  const rest = quotations(
    card,
    statementsOfKind(card, kind).filter(({ id }) => !cited.has(id)),
  );
  if (points.length === 0) return [titled("In the seats' words", rest)];
  return [
    byReferee(
      heading,
      points.map((it) => point(card, it)),
    ),
    disclosure("Others that the seats raised", rest),
  ];
}

function dispute(card: Card, { point: question, stakes, resolver, sides }: Dispute): Html {
  const views = sides.map(
    (side) =>
      html`<div>
        ${paragraph(side.text)}${facts({ Assumes: side.assumption })}${sources(card, side.cites)}
      </div>`,
  );
  return html`<div class="dispute-map">
    <h4 dir="auto">${question}</h4>
    <div class="sides">${views}</div>
    ${facts({ "At stake": stakes, "To settle it": resolver })}
  </div>`;
}

function disputedClaim(card: Card, claim: Claim): Html {
  const against = [...claim.marks]
    .filter(([, { mark }]) => mark === "dispute")
    .map(([seat]) => seat);
  const summary = html`Disputed by
  ${names(card, against)}${claim.conceded && "; its author has conceded it"}`;
  return html`<div class="point">
    ${quotation(card, claim)}
    ${disclosure(summary, quotations(card, notesOn(card, claim))) || note(summary)}
  </div>`;
}
