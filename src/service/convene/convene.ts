import type { Charter } from "../../council/record/charter.ts";
import type { CouncilRecord } from "../../council/record/record.ts";
import { reserve } from "./budget.ts";
import type { Chat } from "../../chat/contract.ts";
import { plannerFor } from "./plan-charter.ts";
import { forget } from "../actions/forget.ts";
import type { ConveneRequest } from "./request.ts";
import type { Service } from "../service.ts";
import { openThreadFor, type Thread } from "../../chat/threads.ts";

/** The one way to a paid council. Nothing is posted for a request that is refused. */
export async function convene(
  service: Service,
  request: ConveneRequest,
  chat?: Chat,
): Promise<CouncilRecord> {
  const { store } = service;
  const { source } = request;
  const earlier = await store.councils.convenedBy(source);
  if (earlier) return launch(service, earlier);

  const draft = await plannerFor(service, request);
  const charter = draft(request.options);
  const warnings = [...charter.warnings, ...(await reserve(service, request, charter, draft))];
  let thread: Thread = { place: request.place, root: null };
  try {
    if (chat) thread = await openThreadFor(chat, request, charter);
  } catch (error) {
    await store.charges.release({ key: source });
    throw error;
  }
  const record = await openCouncil(service, { ...charter, place: thread.place, warnings }, source);
  return thread.root
    ? store.councils.append(record.charter.id, { type: "post", slot: "root", post: thread.root })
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
