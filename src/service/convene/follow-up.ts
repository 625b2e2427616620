import {
  type OpenDispute,
  followUpContext,
  followUpQuestion,
  inheritedSources,
  resultAsParent,
  withoutLookedUp,
} from "../../debate/follow-up.ts";
import { DEFAULT_FLOW, flowRules } from "../../engine/flows.ts";
import { councilStatus, hasVerdict } from "../../engine/steps.ts";
import type { Charter } from "../../engine/record/charter.ts";
import type { Options } from "../../engine/record/options.ts";
import { type CouncilRecord, linkTo } from "../../engine/record/record.ts";
import type { Gathered, Source } from "../../engine/record/source.ts";
import {
  allSources,
  currentTopic,
  FACT_CHARACTERS,
  typedQuestion,
} from "../../engine/record/topic.ts";
import { Refusal } from "../../lib/errors.ts";
import { councilFor } from "../access.ts";
import { requireVerdict } from "../change.ts";
import type { Actor, Service } from "../service.ts";
import { requireQuestion, requireWithin } from "../limits.ts";
import { maskSecrets } from "../secrets.ts";
import { gather, type Material } from "./gather.ts";
import type { ConveneRequest, Origin } from "./request.ts";
import { councilLanguage } from "../../debate/language.ts";
import { detectLanguage } from "../../words/detect.ts";
import { inEnglish, inLanguage, t } from "../../words/words.ts";

export interface FollowUp {
  /** Its question is the person's own words, which may be empty beside a dispute. The rest is what was said since the parent. */
  material: Material;
  options: Options;
  dispute?: OpenDispute | undefined;
}

export async function followUpRequest(
  service: Service,
  actor: Actor,
  parent: CouncilRecord,
  { material, options, dispute }: FollowUp,
): Promise<Omit<ConveneRequest, keyof Origin>> {
  requireVerdict(parent);
  const { id, aliases } = parent.charter;
  if (!dispute) requireQuestion(material.question);
  const { point, ...earlier } = inEnglish(() => followUpContext(parent, dispute));
  const { relabel, ...topic } = await gather(service, actor, material, { ...earlier, aliases });
  // The question may be put in the bot's own words, which say nothing of the asker's language.
  const language = detectLanguage(topic.question) ?? councilLanguage(parent);
  const question = inLanguage(language, () =>
    followUpQuestion(topic.question, point && relabel(point)),
  );
  return {
    ...topic,
    language,
    question,
    isQuestionTyped: point === undefined || question === topic.question,
    options: inherit(parent.charter, options),
    parent: { id, relation: "follow-up", link: linkTo(parent, "card") },
  };
}

export interface Redo {
  /** Its question is the correction, which may be empty. The rest is the thread as it now stands. */
  material: Material;
  /** If not, the parent's sources stand in for the thread. */
  hasThread: boolean;
}

/** A redo starts from the matter's latest card, so that it keeps every earlier correction. */
export async function councilToRedo(
  { store }: Service,
  meant: CouncilRecord,
): Promise<CouncilRecord> {
  requireVerdict(meant);
  return (await store.councils.matter(meant)).findLast(hasVerdict) ?? meant;
}

/** A new blind council on the same question. Its seats learn nothing of how the parent came out. */
export async function redoRequest(
  service: Service,
  actor: Actor,
  parent: CouncilRecord,
  { material, hasThread }: Redo,
): Promise<Omit<ConveneRequest, keyof Origin>> {
  requireWithin(material.question, FACT_CHARACTERS, "correction");
  const {
    id,
    aliases,
    question,
    flow,
    tier,
    needsPosts,
    options: { sealed: _sealed, ...options },
  } = parent.charter;
  const kept = withoutLookedUp(hasThread ? outsideThread(parent) : inheritedSources(parent));
  const {
    relabel,
    question: correction,
    ...topic
  } = await gather(service, actor, material, { ...kept, aliases });
  const fact: Source[] = correction
    ? [{ kind: "fact", name: "", link: null, text: correction }]
    : [];
  const { camps, ...result } = resultAsParent(parent);
  const upshot = {
    ...result,
    camps: camps.map((it) => ({ ...it, position: relabel(it.position) })),
  };
  const isReadAgain = (source: Source): boolean =>
    !!source.isOutside && topic.sources.some((it) => !it.isOutside && it.text === source.text);
  const keepsFlow = flowRules(flow).isBlind && !flowRules(flow).isSteered;
  return {
    ...topic,
    question: relabel(question),
    isQuestionTyped: typedQuestion(parent.charter) !== "",
    language: councilLanguage(parent),
    sources: [...topic.sources.filter((it) => !isReadAgain(it)), ...fact],
    needsPosts,
    options: { ...options, flow: keepsFlow ? flow : DEFAULT_FLOW, ...(tier && { tier }) },
    parent: {
      id,
      relation: "redo",
      link: linkTo(parent, "card"),
      upshot,
      correction: await maskSecrets(correction),
    },
  };
}

/** What a council read that is in no message of its thread. */
function outsideThread(record: CouncilRecord): Gathered {
  const sources = allSources(record)
    .filter(
      ({ kind, isOutside, text }) =>
        text && (isOutside || ["fact", "background", "context"].includes(kind)),
    )
    .map(({ id: _id, ...source }) => source);
  return { sources, unread: [] };
}

/**
 * The same council again, but for the wording, so that a different outcome points at the wording.
 * `update` takes out of the parent what people have since deleted or edited.
 */
export async function inversionRequest(
  service: Service,
  actor: Actor,
  id: string,
  update = async (parent: CouncilRecord): Promise<CouncilRecord> => parent,
): Promise<ConveneRequest> {
  const parent = await councilFor(service, actor, id, "convene");
  requireVerdict(parent);
  const {
    place,
    options: { sealed: _sealed, ...options },
    flow,
    tier,
    needsPosts,
  } = parent.charter;
  const children = await Promise.all(parent.children.map((it) => service.store.councils.load(it)));
  const earlier = children.filter(({ charter }) => charter.parent?.relation === "inversion");
  const existing = earlier.find((it) => councilStatus(it) !== "failed" && !it.stop);
  if (existing)
    throw new Refusal(
      t("Council {inversion}, in this thread, already inverts council {id}.", {
        inversion: existing.charter.id,
        id,
      }),
    );

  const current = await update(parent);
  return {
    // Two people who ask at once convene one inversion.
    idempotencyKey: `inversion:${id}:${earlier.length}`,
    asker: actor.person,
    place,
    needsPosts,
    timeZone: parent.charter.timeZone,
    language: councilLanguage(parent),
    question: currentTopic(parent).question,
    isQuestionTyped: currentTopic(parent).question === typedQuestion(parent.charter),
    ...inheritedSources(current),
    aliases: current.charter.aliases,
    options: {
      ...options,
      flow: flowRules(flow).isSteered ? DEFAULT_FLOW : flow,
      ...(tier && { tier }),
    },
    parent: {
      id,
      relation: "inversion",
      link: linkTo(parent, "card"),
      upshot: resultAsParent(current),
    },
  };
}

/** A follow-up keeps its parent's panel unless it names its own, and is blind whatever the parent was. */
function inherit({ options, flow }: Charter, asked: Options): Options {
  const { seats, panelSize, vendors, tier, referee, paste, verdict } = options;
  const hasGroups = flowRules(flow).hasGroups || flowRules(asked.flow).hasGroups;
  const keepsSeats = !hasGroups && !asked.seats && !asked.panelSize && !asked.vendors;
  return {
    ...(keepsSeats && { seats, panelSize, vendors }),
    tier,
    referee,
    paste,
    verdict,
    ...(options.research === false && { research: false }),
    ...asked,
  };
}
