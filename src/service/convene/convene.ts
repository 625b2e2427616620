import { flowRules } from "../../engine/flows.ts";
import { configFor } from "../../config/channels.ts";
import type { Charter } from "../../engine/record/charter.ts";
import { isPasted } from "../../engine/record/model.ts";
import type { Place } from "../../engine/record/place.ts";
import type { CouncilRecord, Post } from "../../engine/record/record.ts";
import { Refusal } from "../../lib/errors.ts";
import type { Store } from "../../store/store.ts";
import { isTimeZone } from "../../text/dates.ts";
import { councilFor, isOwnChannel, reaches, requireRight } from "../access.ts";
import { erase } from "../actions/forget.ts";
import type { Actor, Service } from "../service.ts";
import { requireOpenThread } from "../seal.ts";
import { reserve } from "./budget.ts";
import { saveImages } from "./images.ts";
import { plannerFor } from "./plan-charter.ts";
import type { AdmittedRequest, ConveneRequest } from "./request.ts";
import { allowedResearch } from "./research.ts";
import { t } from "../../words/words.ts";
import { withStakes } from "./stakes.ts";

/** Where a council sits, and the message that was posted for its thread to hang from. */
export interface OpenedThread {
  place: Place;
  root: Post | null;
}

/** Called once the budget is reserved, so that nothing is posted for a request that is refused. */
export type OpenThread = (request: ConveneRequest, charter: Charter) => Promise<OpenedThread>;

/** The one way to a paid council. Without `openThread`, it sits where it was asked. */
export async function convene(
  service: Service,
  actor: Actor,
  asked: ConveneRequest,
  openThread?: OpenThread,
): Promise<CouncilRecord> {
  const { store } = service;
  const admitted = await admit(service, actor, asked);
  const key = admitted.idempotencyKey;
  const earlier = await store.councils.convenedBy(key);
  if (earlier) return launch(service, await councilFor(service, actor, earlier.charter.id, "read"));

  const { place, under, options } = admitted;
  const root = typeof under === "object" ? under.messageId : null;
  await requireOpenThread(store, { ...place, thread: place.thread ?? root }, options.sealed);

  const request = await withStakes(service, actor, admitted);
  const plan = await plannerFor(service, request, await allowedResearch(service, actor, request));
  const charter = plan(request.options);
  requireSealable(charter);
  const warnings = [...charter.warnings, ...(await reserve(service, request, charter, plan))];
  let thread: OpenedThread = { place: request.place, root: null };
  let created: CouncilRecord;
  try {
    await saveImages(store, request, charter);
    if (openThread) thread = await openThread(request, charter);
    const placed = { ...(await withOneNudge(store, charter)), place: thread.place, warnings };
    created = await store.councils.create(placed, key);
  } catch (error) {
    await store.charges.release({ key });
    throw error;
  }
  const record = await launch(service, created);
  return thread.root
    ? store.councils.append(record.charter.id, { type: "post", slot: "root", post: thread.root })
    : record;
}

/** A matter is nudged once, so a redo gets no nudge if a council before it has had one. */
async function withOneNudge({ councils }: Store, charter: Charter): Promise<Charter> {
  if (charter.parent?.relation !== "redo") return charter;
  const matter = await councils.matter(await councils.load(charter.parent.id));
  const { nudgeMs: _nudgeMs, ...withoutNudge } = charter;
  return matter.some(({ posts }) => posts.nudge) ? withoutNudge : charter;
}

function requireSealable({ sealMs, flow, seats, referee, verdict }: Charter): void {
  if (sealMs === undefined) return;
  const hasPastes =
    seats.some(({ model }) => isPasted(model)) || (verdict !== "none" && isPasted(referee));
  if (!flowRules(flow).isSteered && !hasPastes) return;
  throw new Refusal(
    hasPastes
      ? t(
          "A paste-in council cannot ask the team first, because people read its answers as it runs. Ask for one or the other.",
        )
      : t(
          "A guided council cannot ask the team first, because people read its answers as it runs. Ask for one or the other.",
        ),
  );
}

async function admit(
  service: Service,
  actor: Actor,
  request: ConveneRequest,
): Promise<AdmittedRequest> {
  await requireRight(service, actor, "convene");
  if (!reaches(actor, request.place))
    throw new Refusal(t("A council can be convened only in the channel where it is asked for."));
  if (request.parent) await councilFor(service, actor, request.parent.id, "read");
  const zone = request.timeZone ?? (await actor.timeZone?.());
  return {
    ...request,
    timeZone: zone && isTimeZone(zone) ? zone : configFor(service.config, request.place).timeZone,
    asker: actor.person,
    needsPosts: request.needsPosts ?? actor.needsPosts,
    // In someone else's channel, the caps hold for everyone.
    capped: actor.capped || !isOwnChannel(actor, request.place),
  };
}

export async function createCouncil(
  service: Service,
  charter: Charter,
  idempotencyKey: string,
): Promise<CouncilRecord> {
  return launch(service, await service.store.councils.create(charter, idempotencyKey));
}

async function launch(service: Service, record: CouncilRecord): Promise<CouncilRecord> {
  const { id: childId, parent } = record.charter;
  await service.advance(record);
  if (!parent) return record;
  const linked = await service.store.councils.update(parent.id, ({ children }) => ({
    events: children.includes(childId) ? [] : [{ type: "followed" as const, childId }],
  }));
  // The parent was forgotten while this was being planned from it.
  if (linked.record.forgotten) await erase(service.store, childId, linked.record.forgotten.by);
  await service.advance(linked.record);
  return record;
}
