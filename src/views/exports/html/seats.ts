import type { Seat } from "../../../council/record/charter.ts";
import { isPasted } from "../../../council/record/model.ts";
import type { Card } from "../../card/limits.ts";
import { modelOf } from "../../words.ts";
import { type Content, html } from "./html.ts";
import { movement } from "./movement.ts";
import { credits, disclosure, inline, note, quotation, quotations } from "./parts.ts";

export function seats(card: Card): Content[] {
  const { charter, turns } = card.record;
  const referee = turns.findLast(({ kind }) => kind === "map")?.model ?? charter.referee;
  return [
    charter.seats.map((seat) => seatBlock(card, seat)),
    charter.verdict !== "none" &&
      note(
        html`The referee (${inline(referee.id)}) holds no seat, and sees the answers with names
        removed.`,
      ),
    movement(card),
  ];
}

function seatBlock(card: Card, seat: Seat): Content {
  const model = modelOf(card.record, seat);
  const said = card.verdict.statements.filter((it) => it.seat === seat.id && it.round === 1);
  const opening = said.find(({ kind }) => kind === "position");
  const absence = card.verdict.absences.find((it) => it.seat === seat.id && it.round === 1);
  return html`<div class="seat">
    <h3>
      ${credits(card, [seat.id])}
      <span class="by">${isPasted(model) ? "pasted in" : inline(model.id)}</span>
    </h3>
    ${opening && quotation(card, opening)}
    ${absence && note(html`${absence.kind === "aside" ? "Stepped aside" : "No answer"}: ${inline(absence.cause)}`)}
    ${disclosure(
      "The rest of its opening",
      quotations(
        card,
        said.filter((it) => it !== opening),
      ),
    )}
  </div>`;
}
