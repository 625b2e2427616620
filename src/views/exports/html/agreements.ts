import { type Claim, isAgreed, type Standing } from "../../../council/debate/standings.ts";
import type { Statement } from "../../../council/debate/statements.ts";
import type { Agreement } from "../../../council/verdict/agreements.ts";
import { capitalise } from "../../../text/text.ts";
import type { Presentation } from "../../presentation/presentation.ts";
import { type Fragment, type Html, html } from "./html.ts";
import {
  byReferee,
  disclosure,
  monogramKey,
  monogramsOf,
  names,
  note,
  point,
  quotation,
  quotations,
  titled,
} from "./parts.ts";

const STANDINGS: Standing[] = ["agreed blind", "agreed after reading", "open", "disputed"];

/** Each has a shape of its own, so colour is never needed to tell them apart. */
const MARKS = {
  author: ["●", "wrote it"],
  too: ["✓✓", "said it too"],
  agree: ["✓", "agrees"],
  unsure: ["?", "unsure"],
  dispute: ["✗", "disputes"],
  none: ["–", "no mark"],
} as const;

export function agreements(shown: Presentation): Fragment[] {
  const { verdict } = shown;
  const kept = withoutRestatements(verdict.agreements.map(({ claim }) => claim));
  const agreed = verdict.agreements.filter(({ claim }) => kept.includes(claim));
  const byStanding = Map.groupBy(agreed, ({ claim }) => claim.standing);
  const hasMarks = verdict.claims.some(({ marks }) => marks.size > 0);
  return [
    ...STANDINGS.map((standing) =>
      titled(
        html`${capitalise(standing)}
          <span class="by"
            >${standing === "agreed blind" ? "in one seat's words; each reviewer found the point in its own opening" : "in one seat's words; each reviewer accepted it"}</span
          >`,
        (byStanding.get(standing) ?? []).map((it) => agreement(shown, it)),
      ),
    ),
    byReferee(
      "Common ground",
      verdict.commonGround.map((it) => point(shown, it)),
    ),
    !hasMarks && note("No seat marked another's claims, so none counts as agreed."),
    hasMarks && grid(shown),
  ];
}

/** A point that several seats made and all accept is shown once, with the other wordings behind it. */
function withoutRestatements(claims: Claim[]): Claim[] {
  const kept: Claim[] = [];
  for (const claim of claims)
    if (!kept.some((it) => isAgreed(it) && isAgreed(claim) && areOnePoint(it, claim)))
      kept.push(claim);
  return kept;
}

/** The author of one gave it as its own way of saying the other. */
function areOnePoint(a: Claim, b: Claim): boolean {
  return a.marks.get(b.seat)?.saidToo === b.id || b.marks.get(a.seat)?.saidToo === a.id;
}

export function notesOn({ verdict }: Presentation, { id }: Claim): Statement[] {
  return verdict.statements
    .filter(({ about, kind }) => about === id && kind !== "missed")
    .toSorted((a, b) => a.round - b.round);
}

function sameClaimsOf({ verdict }: Presentation, claim: Claim): Statement[] {
  return verdict.claims.filter((it) => areOnePoint(claim, it));
}

function agreement(shown: Presentation, { claim, seats, cites }: Agreement): Html {
  const { charter, turns } = shown.record;
  const critics = new Set(turns.filter(({ kind }) => kind === "critique").map(({ seat }) => seat));
  const absent = charter.seats.map(({ id }) => id).filter((id) => !critics.has(id));
  const agreed = names(
    shown,
    seats.filter((seat) => critics.has(seat)),
  );
  const ids = new Set(
    [...cites, ...sameClaimsOf(shown, claim), ...notesOn(shown, claim)].map(({ id }) => id),
  );
  const behind = shown.verdict.statements.filter(({ id }) => ids.has(id) && id !== claim.id);
  return html`<div class="point">
    ${quotation(shown, claim)}
    ${absent.length > 0 && note(html`Agreed by ${agreed}; ${names(shown, absent)} did not review.`)}
    ${claim.conceded && note("Its author has since conceded it.")}
    ${disclosure(
      html`Sources:
      ${names(
        shown,
        behind.map(({ seat }) => seat),
      )}`,
      quotations(shown, behind),
    )}
  </div>`;
}

function grid(shown: Presentation): Html {
  const monograms = [...monogramsOf(shown)];
  const key = Object.entries(MARKS).map(
    ([kind, [sign, meaning]]) => html`<li><b class="${kind}">${sign}</b> ${meaning}</li>`,
  );
  const heads = monograms.map(
    ([seat, monogram]) =>
      html`<th scope="col">
        <span aria-hidden="true">${monogram}</span
        ><span class="unseen">${names(shown, [seat])}</span>
      </th>`,
  );
  // The blind ones first, so that a point is shown at its best standing.
  const rows = withoutRestatements(
    shown.verdict.claims.toSorted(
      (a, b) => STANDINGS.indexOf(a.standing) - STANDINGS.indexOf(b.standing),
    ),
  );
  const groups = STANDINGS.map((standing) => {
    const claims = rows.filter((claim) => claim.standing === standing);
    return (
      claims.length > 0 &&
      html`<tbody>
        <tr class="standing">
          <th scope="rowgroup" colspan="${monograms.length + 1}">${capitalise(standing)}</th>
        </tr>
        ${claims.map((claim) => row(shown, claim))}
      </tbody>`
    );
  });
  return html`<h3 id="grid">Who agreed with which claim</h3>
    ${monogramKey(shown)}
    <ul class="key">
      ${key}
    </ul>
    <table class="grid" aria-labelledby="grid">
      <thead>
        <tr>
          <th scope="col">Claim</th>
          ${heads}
        </tr>
      </thead>
      ${groups}
    </table>`;
}

function row(shown: Presentation, claim: Claim): Html {
  const cells = shown.record.charter.seats.map(({ id }) => {
    const kind = markOf(claim, id);
    const [sign, meaning] = MARKS[kind];
    return html`<td class="${kind}">
      <span aria-hidden="true">${sign}</span><span class="unseen">${meaning}</span>
    </td>`;
  });
  const behind = [...sameClaimsOf(shown, claim), ...notesOn(shown, claim)];
  const id = html`<code>${claim.id}</code>${claim.conceded && ", conceded"}`;
  return html`<tr>
    <th scope="row">
      <q dir="auto">${claim.text}</q>
      ${disclosure(html`${id}<span class="offer"> · what others said</span>`, quotations(shown, behind)) || note(id)}
    </th>
    ${cells}
  </tr>`;
}

function markOf(claim: Claim, seat: string): keyof typeof MARKS {
  if (seat === claim.seat) return "author";
  const mark = claim.marks.get(seat);
  return mark?.mark === "agree" && mark.saidToo ? "too" : (mark?.mark ?? "none");
}
