import type { Seat } from "../../../council/record/charter.ts";
import { isPasted } from "../../../council/record/model.ts";
import type { Presentation } from "../../presentation/presentation.ts";
import { modelOf } from "../../words.ts";
import { type Fragment, html } from "./html.ts";
import { movement } from "./movement.ts";
import { credits, disclosure, inline, note, quotation, quotations } from "./parts.ts";

export function seats(shown: Presentation): Fragment[] {
  const { charter, turns } = shown.record;
  const referee = turns.findLast(({ kind }) => kind === "map")?.model ?? charter.referee;
  return [
    charter.seats.map((seat) => seatBlock(shown, seat)),
    charter.verdict !== "none" &&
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
  const opening = said.find(({ kind }) => kind === "position");
  const absence = shown.verdict.absences.find((it) => it.seat === seat.id && it.round === 1);
  return html`<div class="seat">
    <h3>
      ${credits(shown, [seat.id])}
      <span class="by">${isPasted(model) ? "pasted in" : inline(model.id)}</span>
    </h3>
    ${opening && quotation(shown, opening)}
    ${absence && note(html`${absence.kind === "aside" ? "Stepped aside" : "No answer"}: ${inline(absence.cause)}`)}
    ${disclosure(
      "The rest of its opening",
      quotations(
        shown,
        said.filter((it) => it !== opening),
      ),
    )}
  </div>`;
}
