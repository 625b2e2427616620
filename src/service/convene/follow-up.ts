import {
  findDispute,
  followUpContext,
  followUpQuestion,
  inheritedFrom,
} from "../../council/flow/follow-up.ts";
import { statusOf } from "../../council/flow/steps.ts";
import type { Charter } from "../../council/record/charter.ts";
import type { Options } from "../../council/record/options.ts";
import type { Person } from "../../council/record/place.ts";
import { type CouncilRecord, linkTo } from "../../council/record/record.ts";
import { mapGathered, textsOf } from "../../council/record/source.ts";
import { topicOf } from "../../council/record/topic.ts";
import { resultOf } from "../../council/verdict/parent-result.ts";
import { type OpenDispute, openDisputesOf } from "../../council/verdict/paths.ts";
import { verdictOf } from "../../council/verdict/verdict.ts";
import { Refusal } from "../../lib/errors.ts";
import { aliasesFor, freeLabels, hideNames } from "../../text/aliases.ts";
import { councilFor } from "../access.ts";
import { requireVerdict } from "../actions/decide.ts";
import type { Actor } from "../actor.ts";
import { requireQuestion } from "../limits.ts";
import type { Service } from "../service.ts";
import type { ConveneRequest, Origin } from "./request.ts";

export interface FollowUp {
  /** The person's own words, which may name a dispute or ask something new. */
  words: string;
  mentions: Person[];
  options: Options;
  dispute?: OpenDispute | undefined;
}

export function followUpRequest(
  parent: CouncilRecord,
  origin: Origin,
  followUp: FollowUp,
): ConveneRequest {
  requireVerdict(parent);
  const { words: typed, mentions } = followUp;
  const dispute = followUp.dispute ?? findDispute(typed, openDisputesOf(verdictOf(parent)));
  if (!dispute) requireQuestion(typed);
  const { point, ...gathered } = followUpContext(parent, dispute);
  const freed = freeLabels(parent.charter.aliases, [typed], textsOf(gathered));
  const inherited = mapGathered(gathered, freed.relabel);
  const aliases = aliasesFor(
    [origin.asker, ...mentions],
    [typed, ...textsOf(inherited)],
    freed.aliases,
  );
  return {
    ...origin,
    ...inherited,
    question: followUpQuestion(hideNames(typed, aliases, mentions), point && freed.relabel(point)),
    aliases,
    options: inherit(parent.charter, followUp.options),
    parent: { id: parent.charter.id, relation: "follow-up", link: linkTo(parent, "card") },
  };
}

/** The same council again, but for the wording, so that a different outcome points at the wording. */
export async function inversionRequest(
  service: Service,
  actor: Actor,
  id: string,
): Promise<ConveneRequest> {
  const parent = await councilFor(service, actor, id, "convene");
  requireVerdict(parent);
  const { place, aliases, options, flow, tier, needsPosts } = parent.charter;
  const children = await Promise.all(parent.children.map((it) => service.store.councils.load(it)));
  const earlier = children.filter(({ charter }) => charter.parent?.relation === "inversion");
  const existing = earlier.find((it) => statusOf(it) !== "failed" && !it.stop);
  if (existing)
    throw new Refusal(
      `Council ${existing.charter.id}, in this thread, already inverts council ${id}.`,
    );

  return {
    // Two people who ask at once convene one inversion.
    idempotencyKey: `inversion:${id}:${earlier.length}`,
    asker: actor.person,
    place,
    needsPosts,
    question: topicOf(parent).question,
    ...inheritedFrom(parent),
    aliases,
    options: { ...options, flow: flow === "guided" ? "parallel" : flow, ...(tier && { tier }) },
    parent: { id, relation: "inversion", link: linkTo(parent, "card"), upshot: resultOf(parent) },
  };
}

/** A follow-up keeps its parent's panel unless it names its own, and is blind whatever the parent was. */
function inherit({ options, flow }: Charter, asked: Options): Options {
  const { seats, panelSize, vendors, tier, referee, paste, verdict } = options;
  const keepsSeats =
    flow !== "dual" && asked.flow !== "dual" && !asked.seats && !asked.panelSize && !asked.vendors;
  return {
    ...(keepsSeats && { seats, panelSize, vendors }),
    tier,
    referee,
    paste,
    verdict,
    ...asked,
  };
}
