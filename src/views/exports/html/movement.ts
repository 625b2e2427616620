import { type Camp, campsOf, type Move } from "../../../council/debate/camps.ts";
import { debateOf, seatsOf } from "../../../council/debate/debate.ts";
import type { CouncilRecord } from "../../../council/record/record.ts";
import type { Presentation } from "../../presentation/presentation.ts";
import { type Fragment, type Html, html } from "./html.ts";
import { disclosure, monogramKey, monogramsOf, names, note, quotations } from "./parts.ts";

// Rounds run down the page and seats across it, so that five rounds of nine seats fit a phone.
const WIDTH = 360;
const GUTTER = 22;
const ROW = 84;
const CAMP_HEIGHT = 30;
const CAMP_GAP = 6;
const LETTER_WIDTH = 8;

interface Row {
  round: number;
  /** From left to right. */
  camps: Camp[];
  seats: string[];
  /** The seats that gave no critique in this round. */
  absent: string[];
}

export function movement(shown: Presentation): Fragment {
  if (shown.verdict.outcome !== "split" && shown.verdict.outcome !== "one-camp") return null;
  const rows = rowsOf(shown);
  const fullNames = fullNamesOf(shown, rows);
  const labels = fullNames ?? monogramsOf(shown);
  const height = (rows.length - 1) * ROW + CAMP_HEIGHT + 2;
  return html`<h3>How the seats moved</h3>
    <div class="movement">
      <figure>
        <svg
          viewBox="0 0 ${WIDTH} ${height}"
          role="img"
          aria-label="The camps in each round, as listed after this picture"
        >
          ${rows.map((row, index) => [lines(shown, rows[index - 1], row), boxes(row, labels)])}
        </svg>
        <figcaption>
          ${!fullNames && monogramKey(shown, rows[0]?.seats)}
          ${note("Each row is a round and each box a camp. A thick line is a change of position; a dotted one, a missing critique.")}
        </figcaption>
      </figure>
      <ol class="rounds">
        ${rows.map((row) => roundText(shown, row))}
      </ol>
    </div>`;
}

/** A camp is drawn under the positions that it backs, so seats that swap sides cross. */
function rowsOf({ record }: Presentation): Row[] {
  const rows: Row[] = [];
  for (let round = 1; round <= debateOf(record).critiques.length + 1; round++) {
    const debate = debateOf(record, round);
    const before = rows.at(-1)?.seats ?? openingOrder(record);
    const placeOf = ({ authors, seats }: Camp): number => {
      const anchors = authors.length > 0 ? authors : seats;
      return anchors.reduce((sum, seat) => sum + before.indexOf(seat), 0) / anchors.length;
    };
    const camps = campsOf(debate).toSorted((a, b) => placeOf(a) - placeOf(b));
    const seats = camps.flatMap((camp) =>
      camp.seats.toSorted((a, b) => before.indexOf(a) - before.indexOf(b)),
    );
    const absent =
      round === 1 ? [] : seats.filter((seat) => !debate.critiques[round - 2]?.has(seat));
    rows.push({ round, camps, seats, absent });
  }
  return rows;
}

/** Openings that prove to be the same start side by side, so that lines cross only for a reason. */
function openingOrder(record: CouncilRecord): string[] {
  const debate = debateOf(record, 2);
  return [...new Set([...campsOf(debate).flatMap(({ authors }) => authors), ...seatsOf(debate)])];
}

/** Null unless every name fits. Only Latin letters are of a width that can be foreseen. */
function fullNamesOf({ wording }: Presentation, [row]: Row[]): Map<string, string> | null {
  if (!row) return null;
  const entries = row.seats.map((seat) => [seat, wording.names([seat])] as const);
  const fits = (name: string): boolean =>
    /^[ -ɏ]+$/.test(name) && name.length * LETTER_WIDTH <= slotOf(row) - CAMP_GAP;
  return entries.every(([, name]) => fits(name)) ? new Map(entries) : null;
}

function slotOf({ seats }: Row): number {
  return Math.floor((WIDTH - GUTTER) / seats.length);
}

function xOf(row: Row, seat: string): number {
  return GUTTER + (row.seats.indexOf(seat) + 0.5) * slotOf(row);
}

function topOf({ round }: Row): number {
  return 1 + (round - 1) * ROW;
}

function boxes(row: Row, labels: Map<string, string>): Html {
  const slot = slotOf(row);
  const middle = topOf(row) + CAMP_HEIGHT / 2;
  const camps = row.camps.map(({ seats }) => {
    const left = Math.min(...seats.map((seat) => xOf(row, seat))) - (slot - CAMP_GAP) / 2;
    return html`<rect
      x="${left}"
      y="${topOf(row)}"
      width="${seats.length * slot - CAMP_GAP}"
      height="${CAMP_HEIGHT}"
      rx="6"
    />`;
  });
  const seats = row.seats.map(
    (seat) => html`<text x="${xOf(row, seat)}" y="${middle}">${labels.get(seat)}</text>`,
  );
  return html`<g><text class="round" x="8" y="${middle}">${row.round}</text>${camps}${seats}</g>`;
}

function lines({ verdict }: Presentation, before: Row | undefined, row: Row): Fragment {
  if (!before) return null;
  const [from, to] = [topOf(before) + CAMP_HEIGHT, topOf(row)];
  const bend = (from + to) / 2;
  return row.seats.map((seat) => {
    const [x1, x2] = [xOf(before, seat), xOf(row, seat)];
    const move = verdict.moves.find((it) => it.seat === seat && it.round === row.round);
    const style = row.absent.includes(seat) ? "absent" : move?.kind === "moved" && "moved";
    return html`<path
      class="${style}"
      d="M${x1} ${from}C${x1} ${bend} ${x2} ${bend} ${x2} ${to}"
    />`;
  });
}

function roundText(shown: Presentation, { round, camps, absent }: Row): Html {
  if (round === 1)
    return html`<li><b>Round 1.</b> Not yet compared, so each seat stands alone.</li>`;
  const held = camps.map(
    ({ seats }) =>
      html` ${names(shown, seats)} ${seats.length > 1 ? "share a camp" : "stands alone"}.`,
  );
  return html`<li>
    <b>Round ${round}.</b>${held}
    ${absent.length > 0 && html`No critique from ${names(shown, absent)}.`}
    ${shown.verdict.moves.filter((move) => move.round === round).map((move) => moveText(shown, move))}
  </li>`;
}

function moveText(shown: Presentation, { seat, kind, by }: Move): Fragment {
  const who = names(shown, [seat]);
  const claims = shown.verdict.claims.filter(({ id }) => by.includes(id));
  if (claims.length === 0) return note(html`${who} ${kind}, unexplained: it named no claim.`);
  return disclosure(
    html`${who} ${kind === "moved" ? "moved" : "refined its position"}: why`,
    quotations(shown, claims),
  );
}
