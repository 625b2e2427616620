import { type Paste, pasteReply } from "../../engine/paste.ts";
import { dueSteps, hasEnded, leaveBehind, pausedPhase, slowSteps } from "../../engine/steps.ts";
import { REPLY_CHARACTERS } from "../../engine/record/model.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import { FACT_CHARACTERS } from "../../engine/record/topic.ts";
import { Refusal } from "../../lib/errors.ts";
import { hideNames } from "../../text/aliases.ts";
import { councilFor } from "../access.ts";
import type { Actor, Service } from "../service.ts";
import { abortSteps, change } from "../change.ts";
import { requireAllowedModels } from "../convene/allowed-providers.ts";
import { requireWithin } from "../limits.ts";
import { cleanText, maskSecrets } from "../secrets.ts";
import { t } from "../../words/words.ts";

export async function stop(service: Service, actor: Actor, id: string): Promise<CouncilRecord> {
  await councilFor(service, actor, id, "asker or admin");
  const { record, cutShort } = await service.store.councils.update(id, (before) => {
    if (hasEnded(before)) throw new Refusal(t("Council {id} has already ended.", { id }));
    return { events: [{ type: "stopped" as const, by: actor.person }], cutShort: dueSteps(before) };
  });
  await abortSteps(service.store, id, cutShort);
  await service.advance(record);
  return record;
}

/** `step` is one that the button was offered for, so that a late press skips nobody in the next round. */
export async function continueWithout(
  service: Service,
  actor: Actor,
  id: string,
  step: string,
): Promise<void> {
  await councilFor(service, actor, id, "convene");
  const { record, stragglers } = await service.store.councils.update(id, (before) => {
    const slow = slowSteps(before);
    if (!slow.some(({ key }) => key === step))
      throw new Refusal(t("That seat is no longer being waited for."));
    return { events: leaveBehind(slow, actor.person), stragglers: slow };
  });
  await abortSteps(service.store, id, stragglers);
  await service.advance(record);
}

/** Opens the phase that a guided council waits at. A button names its pause, so it opens no other. */
export async function proceed(
  service: Service,
  actor: Actor,
  id: string,
  pause: string,
  typedFact = "",
): Promise<CouncilRecord> {
  await councilFor(service, actor, id, "convene");
  const fact = await cleanText(typedFact);
  requireWithin(fact, FACT_CHARACTERS, "fact");
  return change(service, id, (record) => {
    requireAllowedModels(record.charter, service.config);
    if (pausedPhase(record)?.pause !== pause) {
      throw new Refusal(
        t("That phase of council {id} has already begun, or the council was stopped.", { id }),
      );
    }
    return [
      {
        type: "pause-ended",
        endedPause: { pause, by: actor.person, fact: hideNames(fact, record.charter.aliases) },
      },
    ];
  });
}

export async function paste(
  service: Service,
  actor: Actor,
  id: string,
  step: string,
  pasted: Omit<Paste, "by">,
): Promise<CouncilRecord> {
  await councilFor(service, actor, id, "convene");
  requireWithin(
    pasted.reply,
    REPLY_CHARACTERS,
    "reply",
    t("Paste the answer alone, without its reasoning."),
  );
  const reply = await maskSecrets(pasted.reply);
  return change(service, id, (record) => {
    requireAllowedModels(record.charter, service.config);
    return pasteReply(record, step, { ...pasted, by: actor.person, reply });
  });
}

/** Posts a card that the platform refused, without asking any model again. */
export async function repost(service: Service, actor: Actor, id: string): Promise<CouncilRecord> {
  await councilFor(service, actor, id, "read");
  return change(service, id, ({ posts }) =>
    posts.card?.state === "refused"
      ? [
          {
            type: "post",
            slot: "card",
            post: { state: "sending", deletions: posts.card.deletions },
          },
        ]
      : [],
  );
}
