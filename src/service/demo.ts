import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { withCeiling } from "../engine/ceiling.ts";
import type { CallResult, Model } from "../engine/record/model.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import { packageRoot } from "../lib/package.ts";
import { requireRight } from "./access.ts";
import type { Actor, Service } from "./service.ts";
import { createCouncil } from "./convene/convene.ts";
import { newCouncilId } from "./ids.ts";
import { verbatim } from "../words/words.ts";

/** No provider in the settings can have this name, so a real question never reaches the replay. */
export const REPLAYED: Model = {
  provider: "(replay)",
  id: "recorded replies",
  family: "replay",
  price: { input: 0, output: 0 },
};

/** Long enough for the progress to be seen. */
const PAUSE_MS = 400;
const SEATS = ["pragmatist", "visionary", "skeptic"];
const topicSchema = z.object({
  question: z.string(),
  remarks: z.array(z.string().transform((text) => verbatim(text))),
  sources: z.array(
    z.object({ kind: z.literal("message"), name: z.string(), link: z.null(), text: z.string() }),
  ),
});

export async function conveneDemo(service: Service, actor: Actor): Promise<CouncilRecord> {
  await requireRight(service, actor, "convene");
  const topic = topicSchema.parse(JSON.parse(await recording("topic")));
  const seats = SEATS.flatMap((id) => {
    const lens = service.config.lenses.get(id);
    return lens ? [{ id, name: lens.name, lens, model: REPLAYED }] : [];
  });
  const charter = withCeiling({
    id: newCouncilId(),
    asker: actor.person,
    place: actor.place,
    ...topic,
    seats,
    referee: REPLAYED,
    standIns: [],
    tier: null,
    options: {},
    summaryWords: null,
    flow: "parallel",
    verdict: "lean",
    grounders: false,
    aliases: [],
    unread: [],
    warnings: [],
    parent: null,
    precedent: null,
    rounds: 2,
    // The recorded replies use the labels that this seed gives.
    seed: 0,
    roundMs: 60_000,
    effort: "low",
    replyTokens: 3_500,
    tokensPerAnswerRead: 400,
    replay: true,
    needsPosts: false,
  });
  return createCouncil(service, charter, charter.id);
}

export async function replay(step: string): Promise<CallResult> {
  await sleep(PAUSE_MS);
  const usage = { inputTokens: 0, outputTokens: 0 };
  return { raw: await recording(step), answeredBy: null, usage, costUsd: 0, failure: null };
}

function recording(name: string): Promise<string> {
  return readFile(join(packageRoot, "demo", `${name}.json`), "utf8");
}
