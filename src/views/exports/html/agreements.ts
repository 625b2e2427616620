import type { Claim, Standing } from "../../../council/debate/standings.ts";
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
  const byStanding = Map.groupBy(distinct(verdict.agreements), ({ claim }) => claim.standing);
  const isCompared = verdict.claims.some(({ marks }) => marks.size > 0);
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
      verdict.readings.map((it) => point(shown, it)),
    ),
    !isCompared && note("No seat marked another's claims, so none counts as agreed."),
    isCompared && grid(shown),
  ];
}

/** An agreement that restates an earlier one becomes a source of it. */
function distinct(all: Agreement[]): Agreement[] {
  const kept: Agreement[] = [];
  for (const { claim, seats, cites } of all) {
    const earlier = kept.find((it) => !wordingsOf(it.claim).isDisjointFrom(wordingsOf(claim)));
    if (earlier) earlier.cites.push(claim, ...cites);
    else kept.push({ claim, seats, cites: [...cites] });
  }
  return kept;
}

/** The ids of a claim and of those that its critics gave as their own way of saying it. */
function wordingsOf({ id, marks }: Claim): Set<string> {
  return new Set([id, ...marks.values().flatMap(({ saidToo }) => (saidToo ? [saidToo] : []))]);
}

export function notesOn({ verdict }: Presentation, { id }: Claim): Statement[] {
  return verdict.statements
    .filter(({ about, kind }) => about === id && kind !== "missed")
    .toSorted((a, b) => a.round - b.round);
}

/** The critics' own claims that say the same. */
function sameClaimsOf({ verdict }: Presentation, { marks }: Claim): Statement[] {
  return verdict.claims.filter(({ id, seat }) => marks.get(seat)?.saidToo === id);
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
  const groups = STANDINGS.map((standing) => {
    const claims = shown.verdict.claims.filter((claim) => claim.standing === standing);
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
