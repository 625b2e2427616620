import type { CouncilRecord } from "../../engine/record/record.ts";
import { Refusal } from "../../lib/errors.ts";
import { type AsStored, upgradeContext } from "../../store/upgrade.ts";
import { reaches, requireRight } from "../access.ts";
import type { Actor, Service } from "../service.ts";
import { shortHash } from "../ids.ts";
import { cleanTopic } from "./clean.ts";
import { convene, type OpenThread } from "./convene.ts";
import type { ConveneRequest } from "./request.ts";
import { t } from "../../words/words.ts";

export const OFFER_DAYS = 7;

type StoredRequest = Omit<ConveneRequest, "idempotencyKey"> & { source: string };

/** A request that waits for someone to start it. These are the names that it is stored under. */
interface StoredOffer {
  petition: AsStored<StoredRequest>;
}

/** Keeps a request until someone starts it, and returns the id to start it by. */
export async function saveOffer(
  service: Service,
  actor: Actor,
  { idempotencyKey, ...request }: ConveneRequest,
): Promise<string> {
  await requireRight(service, actor, "convene");
  // The amount is in the id, so that an earlier offer, which named none, cannot confirm it.
  const id = shortHash(JSON.stringify([idempotencyKey, request.asker.id, request.confirmed]));
  const messageId = typeof request.under === "object" ? request.under.messageId : null;
  const place = { ...request.place, thread: request.place.thread ?? messageId };
  const offer: StoredOffer = {
    petition: { ...request, source: idempotencyKey, ...(await cleanTopic(request)) },
  };
  await service.store.offers.save("request", id, place, offer);
  return id;
}

export async function takeOffer(
  service: Service,
  actor: Actor,
  id: string,
  openThread?: OpenThread,
  update = async (request: ConveneRequest): Promise<ConveneRequest> => request,
): Promise<CouncilRecord> {
  await requireRight(service, actor, "convene");
  const stored = (await service.store.offers.find<StoredOffer>("request", id))?.petition;
  if (!stored || !reaches(actor, stored.place)) {
    throw new Refusal(
      t(
        "That council has been started, or its offer is over {days, plural, one {# day} other {# days}} old.",
        { days: OFFER_DAYS },
      ),
    );
  }
  const { source: idempotencyKey, ...request } = upgradeContext<StoredRequest>(stored);
  if (request.confirmed && request.asker.id !== actor.person.id) {
    throw new Refusal(
      t("Only {asker}, who asked, can confirm this.", { asker: request.asker.name }),
    );
  }
  const record = await convene(
    service,
    actor,
    await update({ ...request, idempotencyKey }),
    openThread,
  );
  await service.store.offers.remove(id);
  return record;
}
