import { restoreNames } from "../council/aliases.ts";
import { clip, oneLine } from "../council/text.ts";
import { Refusal } from "../errors.ts";
import type { View } from "../views/view.ts";
import type { Chat, Press } from "./chat.ts";
import { draftCharter, openCouncil } from "./convene.ts";
import type { Petition } from "./petition.ts";
import { offerIdFor } from "./ids.ts";
import type { Service } from "./service.ts";

export const OFFER_DAYS = 7;
const TITLE_CHARACTERS = 90;

/** A petition that came as a message, which its thread will hang from. */
export interface Offer {
  petition: Petition;
  messageId: string;
}

export async function conveneInThread(
  service: Service,
  chat: Chat,
  { petition, messageId }: Offer,
): Promise<View | null> {
  // Drafted first, so that a refusal opens no thread.
  const charter = await draftCharter(service, petition);
  const question = restoreNames(petition.question, petition.aliases);
  const title = clip(oneLine(`Council: ${question}`), TITLE_CHARACTERS);
  const place = await chat.openThread(petition.place, messageId, title);
  await openCouncil(service, { ...charter, place }, petition.source);
  return null;
}

/** Returns the id for its Start button. */
export async function saveOffer({ store }: Service, offer: Offer): Promise<string> {
  const id = offerIdFor(offer.petition.source);
  await store.offers.save(id, offer);
  return id;
}

export async function takeOffer(
  service: Service,
  chat: Chat,
  id: string,
  press: Press,
): Promise<void> {
  const offer = await service.store.offers.find<Offer>(id);
  if (offer?.petition.place.channel !== press.place.channel) {
    throw new Refusal(
      `That council has been started, or its offer is over ${OFFER_DAYS} days old.`,
    );
  }
  await conveneInThread(service, chat, {
    ...offer,
    petition: { ...offer.petition, asker: press.person },
  });
  await service.store.offers.remove(id);
}
