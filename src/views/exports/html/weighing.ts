import type { DisputedClaim } from "../../../council/debate/disputes.ts";
import {
  latestOf,
  type Statement,
  type StatementKind,
} from "../../../council/debate/statements.ts";
import { decisionInForce } from "../../../council/record/decisions.ts";
import type { Dispute, Point } from "../../../council/verdict/checked-map.ts";
import { pathsOf } from "../../../council/verdict/paths.ts";
import type { Presentation } from "../../presentation/presentation.ts";
import { notesOn } from "./agreements.ts";
import { type Fragment, type Html, html } from "./html.ts";
import {
  byReferee,
  campBlock,
  choiceOf,
  CHOSEN,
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

export function conflicts(shown: Presentation): Fragment[] {
  const { map, disputedClaims } = shown.verdict;
  return [
    byReferee(
      "Disputes",
      (map?.disputes ?? []).map((it) => dispute(shown, it)),
    ),
    titled(
      "Claims that a seat disputes",
      disputedClaims.map((it) => disputedClaim(shown, it)),
    ),
  ];
}

export function risks(shown: Presentation): Fragment[] {
  return selected(shown, "The main risks", shown.verdict.map?.risks ?? [], "risk");
}

export function openQuestions(shown: Presentation): Fragment[] {
  return selected(shown, "What nobody knew", shown.verdict.map?.unknowns ?? [], "unknown");
}

export function paths(shown: Presentation): Fragment[] {
  const isMapped = Boolean(shown.verdict.map?.paths.length);
  const chosen = choiceOf(shown)?.path?.letter;
  const items = pathsOf(shown.verdict).map(({ letter, name, when, cites }) => {
    const body = isMapped
      ? [html`<h4 dir="auto">${name}</h4>`, facts({ When: when }), sources(shown, cites)]
      : quotations(shown, cites);
    return html`<div class="path ${letter === chosen && "chosen"}">
      <b class="letter">${letter}</b>
      <div>${letter === chosen && CHOSEN}${body}</div>
    </div>`;
  });
  const label = decisionInForce(shown.record) ? "What could be done" : "What you could do";
  return [isMapped ? byReferee(label, items) : titled("The camps' positions", items)];
}

export function cautions(shown: Presentation): Fragment[] {
  const { camps, outcome } = shown.verdict;
  const failures = titled("If this fails", quotations(shown, latest(shown, "pre-mortem")));
  const closing = shown.camps
    .filter(({ relation }) => relation === "dissent" || relation === "also-held")
    .map((camp) => campBlock(shown, camp, quotations(shown, camp.objections)));
  const others = camps.filter(({ relation }) => relation === "held" || relation === "leaned-to");
  const objections = latest(
    shown,
    "objection",
    others.flatMap(({ seats }) => seats),
  );
  return [
    camps.length > 0 &&
      note(
        "A source shows where a point came from, not that it is true. Check what your choice rests on.",
      ),
    titled(
      "What would change a seat's mind",
      quotations(shown, statementsOfKind(shown, "would change its mind")),
    ),
    outcome !== "one-camp" && failures,
    titled("Objections", quotations(shown, objections)),
    // A council of one mind can still be wrong, so its doubts stand where the dissent would.
    outcome === "one-camp" && failures,
    ...closing,
  ];
}

export function doubts(shown: Presentation): Fragment[] {
  const { disputed, premortem } = shown.doubts;
  return [
    titled("Still disputed", [disputed && disputedClaim(shown, disputed)]),
    titled("If this fails", [premortem && quotation(shown, premortem)]),
  ];
}

function latest(
  { record, verdict }: Presentation,
  kind: StatementKind,
  seats = record.charter.seats.map(({ id }) => id),
): Statement[] {
  return seats.flatMap((seat) => latestOf(verdict.statements, seat, kind) ?? []);
}

/** What the referee left out stays within reach. */
function selected(
  shown: Presentation,
  heading: string,
  points: Point[],
  kind: StatementKind,
): Fragment[] {
  const cited = new Set(points.flatMap(({ cites }) => cites.map(({ id }) => id)));
  const rest = quotations(
    shown,
    statementsOfKind(shown, kind).filter(({ id }) => !cited.has(id)),
  );
  if (points.length === 0) return [titled("In the seats' words", rest)];
  return [
    byReferee(
      heading,
      points.map((it) => point(shown, it)),
    ),
    disclosure("Others that the seats raised", rest),
  ];
}

function dispute(shown: Presentation, { point: question, stakes, resolver, sides }: Dispute): Html {
  const views = sides.map(
    (side) =>
      html`<div>
        <h5>${names(shown, side.seats)}</h5>
        ${paragraph(side.text)}${facts({ Assumes: side.assumption })}${sources(shown, side.cites)}
      </div>`,
  );
  return html`<div class="dispute-map">
    <h4 dir="auto">${question}</h4>
    <div class="sides">${views}</div>
    ${facts({ "At stake": stakes, "To settle it": resolver })}
  </div>`;
}

function disputedClaim(shown: Presentation, { claim, critics }: DisputedClaim): Html {
  const summary = html`Disputed by
  ${names(shown, critics)}${claim.conceded && "; its author has conceded it"}`;
  return html`<div class="point">
    ${quotation(shown, claim)}
    ${disclosure(summary, quotations(shown, notesOn(shown, claim))) || note(summary)}
  </div>`;
}
