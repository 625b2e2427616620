// What several pages of a Markdown export say in the same words.
import type { Seat } from "../../engine/record/charter.ts";
import { isPasted } from "../../engine/record/model.ts";
import { type CouncilRecord, playedBy } from "../../engine/record/record.ts";
import type { Presentation } from "../../report/presentation/presentation.ts";
import type { Report } from "../../report/document/report.ts";
import { present } from "../../view/sections.ts";
import { t } from "../../words/words.ts";

export const UNKNOWN = "unknown";

/** Of a pasted seat, only what the person said it was. */
export function seatModelName(record: CouncilRecord, seat: Seat): string {
  const model = playedBy(record, seat);
  if (!isPasted(model)) return model.id;
  const named = record.attempts.findLast(
    ({ step, result }) =>
      result?.answeredBy && record.turns.some((it) => it.step === step && it.seat === seat.id),
  );
  return named?.result?.answeredBy ?? UNKNOWN;
}

/** Unless two different models are known to have taken part, no more than a rehearsal is claimed. */
export function isRehearsal({ record, verdict }: Presentation): boolean {
  const { seats, replay } = record.charter;
  const heard = seats.filter(({ id }) => verdict.statements.some(({ seat }) => seat === id));
  const names = (heard.length > 1 ? heard : seats).map((seat) => seatModelName(record, seat));
  const known = names.filter((name) => name !== UNKNOWN).map((name) => name.toLowerCase());
  return replay || new Set(known).size < 2;
}

/** Whatever should change how far a reader trusts the export. */
export function exportCaveats({ shown, stage, caveats }: Report): string[] {
  return present([
    ...stage,
    isRehearsal(shown) && t("A rehearsal: the seats are not known to be different models."),
    ...caveats,
  ]);
}
