import { isSealed } from "../../engine/seal.ts";
import { councilStatus } from "../../engine/steps.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import { type Stance, STANCE_CHARACTERS } from "../../engine/record/people.ts";
import { aimOf } from "../../debate/verdict/aim.ts";
import type { CampWithAnswer } from "../../debate/verdict/best-answer.ts";
import { InvalidField, Refusal } from "../../lib/errors.ts";
import { restoreNames } from "../../text/aliases.ts";
import { printable } from "../../text/text.ts";
import { councilFor } from "../access.ts";
import type { Actor, RecordService } from "../service.ts";
import { change } from "../change.ts";
import { type LimitedText, requireWithin } from "../limits.ts";
import { maskSecrets } from "../secrets.ts";
import { t } from "../../words/words.ts";

export interface StanceInput {
  idempotencyKey: string;
  /** The camp whose bottom line the person backs, if they back one. */
  camp: CampWithAnswer | null;
  /** Their choice; beside a camp, the start of their reason. */
  words: string;
  reason: string;
  isObjection: boolean;
  /** Others could read it as it was given, so it is never marked as unseen. */
  isPublic: boolean;
}

/** Adds the actor's own stance. Nothing else writes one, so nobody can change another's. */
export async function addStance(
  service: RecordService,
  actor: Actor,
  id: string,
  { idempotencyKey: key, camp, isObjection, isPublic, ...typed }: StanceInput,
): Promise<CouncilRecord> {
  const { charter } = await councilFor(service, actor, id, "read");
  const words = await cleaned(typed.words, "view");
  const reason = await cleaned(typed.reason, "reason");
  const choice = camp ? restoreNames(camp.position.bottomLine, charter.aliases) : words;
  if (!choice) throw new InvalidField("other", t("Say what your view is."));
  const said: Omit<Stance, "isUnseen" | "aim"> = {
    by: actor.person,
    choice,
    camp: camp?.id ?? null,
    reason: camp ? `${words}\n${reason}`.trim() : reason,
    ...(isObjection && { isObjection }),
    key,
  };
  return change(service, id, (before) => {
    requireTakesStances(before);
    const stance = { ...said, aim: aimOf(before, said), isUnseen: isSealed(before) && !isPublic };
    const isRepeat = before.stances.some((it) => it.key === key);
    return isRepeat ? [] : [{ type: "stance", stance }];
  });
}

export function requireTakesStances(record: CouncilRecord): void {
  if (record.stop)
    throw new Refusal(
      t(
        "Council {id} was {status, select, forgotten {forgotten} other {stopped}}, so it takes no more views.",
        { id: record.charter.id, status: councilStatus(record) },
      ),
    );
}

/** Shows a sealed council's answers and stances to everyone. */
export async function unseal(
  service: RecordService,
  actor: Actor,
  id: string,
): Promise<CouncilRecord> {
  await councilFor(service, actor, id, "asker or admin");
  return change(service, id, (before) => {
    if (!isSealed(before)) throw new Refusal(t("Council {id} is already open.", { id }));
    return [{ type: "unsealed", by: actor.person }];
  });
}

async function cleaned(typed: string, what: LimitedText): Promise<string> {
  const text = printable(typed).trim();
  requireWithin(text, STANCE_CHARACTERS, what);
  return maskSecrets(text);
}
