import { isSameWording } from "../../../council/debate/answers.ts";
import type { Seat } from "../../../council/record/charter.ts";
import { isPasted } from "../../../council/record/model.ts";
import { modelOf } from "../../../council/record/played-by.ts";
import type { Presentation } from "../../presentation/presentation.ts";
import { type Fragment, html } from "./html.ts";
import { movement } from "./movement.ts";
import {
  credits,
  disclosure,
  inline,
  note,
  quotation,
  quotations,
  wasRefereeCalled,
} from "./parts.ts";

export function seats(shown: Presentation): Fragment[] {
  const { charter } = shown.record;
  const referee = modelOf(shown.record, null);
  return [
    note(
      "A seat is one AI model that answers from an assigned point of view, or from its own. Seats are not people.",
    ),
    charter.seats.map((seat) => seatBlock(shown, seat)),
    wasRefereeCalled(shown) &&
      note(
        html`The referee (${inline(referee.id)}) holds no seat, and sees the answers with names
        removed.`,
      ),
    movement(shown),
  ];
}

function seatBlock(shown: Presentation, seat: Seat): Fragment {
  const model = modelOf(shown.record, seat);
  const said = shown.verdict.statements.filter((it) => it.seat === seat.id && it.round === 1);
  const positions = shown.verdict.positions.filter((it) => it.seat === seat.id);
  const [opening, last] = [positions[0], positions.at(-1)];
  const changedFrom =
    opening && last && !isSameWording(opening.bottomLine, last.bottomLine) ? opening : null;
  const absence = shown.verdict.absences.find((it) => it.seat === seat.id && it.round === 1);
  return html`<div class="seat">
    <h3>
      ${credits(shown, [seat.id])}
      <span class="by">${isPasted(model) ? "pasted in" : inline(model.id)}</span>
    </h3>
    ${last && quotation(shown, last)}
    ${changedFrom && html`<div class="opening">${note("It opened with:")}${quotation(shown, changedFrom)}</div>`}
    ${absence && note(html`${absence.kind === "aside" ? "Stepped aside" : "No answer"}: ${inline(absence.cause)}`)}
    ${disclosure(
      changedFrom || last === opening ? "The rest of its opening" : "Its opening",
      quotations(
        shown,
        said.filter(({ id }) => id !== last?.id && id !== changedFrom?.id),
      ),
    )}
  </div>`;
}
