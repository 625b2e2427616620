import { channelKey } from "../../council/record/place.ts";
import { Refusal } from "../../lib/errors.ts";
import type { Chat, Press } from "../../chat/contract.ts";
import { convene } from "./convene.ts";
import { shortHash } from "../ids.ts";
import type { ConveneRequest } from "./request.ts";
import { maskSecrets } from "../secrets.ts";
import type { Service } from "../service.ts";

export const OFFER_DAYS = 7;

/** Keeps a request until someone presses Start, and returns the id for that button. */
export async function saveOffer({ store }: Service, request: ConveneRequest): Promise<string> {
  // A button that named no amount must not come to confirm one.
  const id = shortHash(JSON.stringify([request.source, request.asker.id, request.confirmed]));
  const [question, context] = [
    await maskSecrets(request.question),
    await maskSecrets(request.context),
  ];
  const messageId = typeof request.under === "object" ? request.under.messageId : null;
  const place = { ...request.place, thread: request.place.thread ?? messageId };
  await store.offers.save(id, place, { petition: { ...request, question, context } });
  return id;
}

export async function takeOffer(
  service: Service,
  chat: Chat,
  id: string,
  press: Press,
): Promise<void> {
  const request = (await service.store.offers.find<{ petition?: ConveneRequest }>(id))?.petition;
  if (!request || channelKey(request.place) !== channelKey(press.place)) {
    throw new Refusal(
      `That council has been started, or its offer is over ${OFFER_DAYS} days old.`,
    );
  }
  if (request.confirmed && request.asker.id !== press.person.id) {
    throw new Refusal(`Only ${request.asker.name}, who asked, can confirm this.`);
  }
  await convene(service, { ...request, asker: press.person }, chat);
  await service.store.offers.remove(id);
}
