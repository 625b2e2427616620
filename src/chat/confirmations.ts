import { channelKey } from "../council/record/place.ts";
import { Refusal } from "../lib/errors.ts";
import type { Chat, Press } from "./contract.ts";
import { convene } from "../service/convene/convene.ts";
import { offerIdFor } from "../service/ids.ts";
import type { Petition } from "../service/convene/request.ts";
import { maskSecrets } from "../service/secrets.ts";
import type { Service } from "../service/service.ts";

export const OFFER_DAYS = 7;

/** Keeps a petition until someone presses Start, and returns the id for that button. */
export async function saveOffer({ store }: Service, petition: Petition): Promise<string> {
  // A button that named no amount must not come to confirm one.
  const id = offerIdFor(JSON.stringify([petition.source, petition.asker.id, petition.confirmed]));
  const [question, context] = [
    await maskSecrets(petition.question),
    await maskSecrets(petition.context),
  ];
  const messageId = typeof petition.under === "object" ? petition.under.messageId : null;
  const place = { ...petition.place, thread: petition.place.thread ?? messageId };
  await store.offers.save(id, place, { petition: { ...petition, question, context } });
  return id;
}

export async function takeOffer(
  service: Service,
  chat: Chat,
  id: string,
  press: Press,
): Promise<void> {
  const petition = (await service.store.offers.find<{ petition?: Petition }>(id))?.petition;
  if (!petition || channelKey(petition.place) !== channelKey(press.place)) {
    throw new Refusal(
      `That council has been started, or its offer is over ${OFFER_DAYS} days old.`,
    );
  }
  if (petition.confirmed && petition.asker.id !== press.person.id) {
    throw new Refusal(`Only ${petition.asker.name}, who asked, can confirm this.`);
  }
  await convene(service, { ...petition, asker: press.person }, chat);
  await service.store.offers.remove(id);
}
