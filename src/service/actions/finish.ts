// The two ways in which a council stops asking for attention: its decision is done, or it needs none.
import {
  DECISION_CHARACTERS,
  type CouncilRecord,
  decisionInForce,
} from "../../engine/record/record.ts";
import { Refusal } from "../../lib/errors.ts";
import { t } from "../../words/words.ts";
import { councilFor, isAmongOrAdmin } from "../access.ts";
import { change, requireVerdict } from "../change.ts";
import { requireWithin } from "../limits.ts";
import { cleanText } from "../secrets.ts";
import type { Actor, RecordService } from "../service.ts";
import { requireLatest } from "./decide.ts";

/** Records that the latest decision, which `index` must name, has been carried out. */
export async function markDone(
  service: RecordService,
  actor: Actor,
  id: string,
  index: number,
): Promise<CouncilRecord> {
  const record = await councilFor(service, actor, id, "read");
  if (!decisionInForce(record))
    throw new Refusal(
      t("Council {id} has no decision in force, so nothing can be done yet.", { id }),
    );
  const { by, owner = by } = requireLatest(record, index);
  if (!(await isAmongOrAdmin(service, actor, [owner, by])))
    throw new Refusal(
      t("Only its owner, whoever decided it, or an admin can say that it is done."),
    );
  return change(service, id, (before) =>
    requireLatest(before, index).done ? [] : [{ type: "done", decision: index, by: actor.person }],
  );
}

/** Records that a council needs no decision. One may still follow. */
export async function closeCouncil(
  service: RecordService,
  actor: Actor,
  id: string,
  typedReason = "",
): Promise<CouncilRecord> {
  await councilFor(service, actor, id, "decide");
  const reason = await cleanText(typedReason);
  requireWithin(reason, DECISION_CHARACTERS, "reason");
  return change(service, id, (before) => {
    requireVerdict(before);
    const decision = decisionInForce(before);
    if (decision)
      throw new Refusal(
        t(
          "{name} has recorded a decision, and it stands. To withdraw it, change it to “Not yet”.",
          {
            name: decision.by.name,
          },
        ),
      );
    const isRepeat = before.closed && (!reason || reason === before.closed.reason);
    return isRepeat ? [] : [{ type: "closed", closure: { by: actor.person, reason } }];
  });
}
