import { aliasesFor, hideNames } from "../../text/aliases.ts";
import type { Charter } from "../../council/record/charter.ts";
import { type Contention, contentionsOf } from "../../council/verdict/paths.ts";
import { findContention, followUpMatter } from "../../council/flow/follow-up.ts";
import { matterOf } from "../../council/record/topic.ts";
import type { Options } from "../../council/record/options.ts";
import type { Person } from "../../council/record/place.ts";
import { type CouncilRecord, linkTo } from "../../council/record/record.ts";
import { statusOf } from "../../council/flow/steps.ts";
import { verdictOf } from "../../council/verdict/verdict.ts";
import { Refusal } from "../../lib/errors.ts";
import { upshotOf } from "../../views/card/inversion.ts";
import type { Origin, Petition } from "./request.ts";
import { requireVerdict } from "../actions/decide.ts";
import { requireQuestion } from "../limits.ts";
import type { Service } from "../service.ts";

export interface Narrowing {
  /** The person's own words, which may name a dispute or ask something new. */
  words: string;
  mentions: Person[];
  options: Options;
  contention?: Contention | undefined;
}

export function followUpPetition(
  parent: CouncilRecord,
  origin: Origin,
  narrowing: Narrowing,
): Petition {
  requireVerdict(parent);
  const aliases = aliasesFor([origin.asker, ...narrowing.mentions], parent.charter.aliases);
  const words = hideNames(narrowing.words, aliases);
  const contention =
    narrowing.contention ?? findContention(words, contentionsOf(verdictOf(parent)));
  if (!contention) requireQuestion(words);
  return {
    ...origin,
    ...followUpMatter(parent, words, contention),
    aliases,
    sources: [contention ? "Read its context and the dispute's sides" : "Read its context"],
    options: inherit(parent.charter, narrowing.options),
    parent: { id: parent.charter.id, relation: "follow-up", link: linkTo(parent, "card") },
  };
}

/** The same council again, but for the wording, so that a different outcome points at the wording. */
export async function inversionPetition(
  service: Service,
  parent: CouncilRecord,
  asker: Person,
): Promise<Petition> {
  requireVerdict(parent);
  const { id, place, aliases, options, flow, tier } = parent.charter;
  const children = await Promise.all(parent.children.map((it) => service.store.councils.load(it)));
  const earlier = children.filter(({ charter }) => charter.parent?.relation === "inversion");
  const standing = earlier.find((it) => statusOf(it) !== "failed" && !it.stop);
  if (standing)
    throw new Refusal(
      `Council ${standing.charter.id}, in this thread, already inverts council ${id}.`,
    );

  return {
    // Two people who ask at once convene one inversion.
    source: `inversion:${id}:${earlier.length}`,
    asker,
    place,
    ...matterOf(parent),
    aliases,
    sources: ["Read its context, and none of its answers"],
    options: { ...options, flow: flow === "guided" ? "parallel" : flow, ...(tier && { tier }) },
    parent: { id, relation: "inversion", link: linkTo(parent, "card"), upshot: upshotOf(parent) },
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
