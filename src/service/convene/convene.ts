import type { Charter } from "../../council/record/charter.ts";
import type { CouncilRecord } from "../../council/record/record.ts";
import { reserve } from "./budget.ts";
import type { Chat } from "../../chat/contract.ts";
import { drafterFor } from "./plan-charter.ts";
import { forget } from "../actions/forget.ts";
import type { Petition } from "./request.ts";
import type { Service } from "../service.ts";
import { makeRoom, type Room } from "../../chat/threads.ts";

/** The one way to a paid council. Nothing is posted for a petition that is refused. */
export async function convene(
  service: Service,
  petition: Petition,
  chat?: Chat,
): Promise<CouncilRecord> {
  const { store } = service;
  const { source } = petition;
  const earlier = await store.councils.convenedBy(source);
  if (earlier) return launch(service, earlier);

  const draft = await drafterFor(service, petition);
  const charter = draft(petition.options);
  const warnings = [...charter.warnings, ...(await reserve(service, petition, charter, draft))];
  let room: Room = { place: petition.place, root: null };
  try {
    if (chat) room = await makeRoom(chat, petition, charter);
  } catch (error) {
    await store.charges.release({ key: source });
    throw error;
  }
  const record = await openCouncil(service, { ...charter, place: room.place, warnings }, source);
  return room.root
    ? store.councils.append(record.charter.id, { type: "post", slot: "root", post: room.root })
    : record;
}

export async function openCouncil(
  service: Service,
  charter: Charter,
  source: string,
): Promise<CouncilRecord> {
  return launch(service, await service.store.councils.create(charter, source));
}

async function launch(service: Service, record: CouncilRecord): Promise<CouncilRecord> {
  const { id: childId, parent } = record.charter;
  await service.advance(record);
  if (!parent) return record;
  const linked = await service.store.councils.update(parent.id, ({ children }) => ({
    events: children.includes(childId) ? [] : [{ type: "followed" as const, childId }],
  }));
  // The parent was forgotten while this was being drafted from it.
  if (linked.record.forgotten) await forget(service.store, childId, linked.record.forgotten.by);
  await service.advance(linked.record);
  return record;
}
