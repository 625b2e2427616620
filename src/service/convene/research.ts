import type { Config } from "../../config/config.ts";
import { researchAllowedIn } from "../../config/research.ts";
import { BYTES_PER_TOKEN, plannedCall } from "../../engine/ceiling.ts";
import { plannedSteps } from "../../engine/phases.ts";
import type { CharterDraft } from "../../engine/record/charter.ts";
import type { Research } from "../../engine/record/look-up.ts";
import { isPasted } from "../../engine/record/model.ts";
import { LookUpFailed } from "../../research/failure.ts";
import { worstSearchUsd } from "../../research/web.ts";
import { phrase, type Phrase } from "../../words/words.ts";
import { isOwnChannel } from "../access.ts";
import type { Actor, Service } from "../service.ts";
import type { ConveneRequest } from "./request.ts";

const ROOM_BYTES = { most: 24_000, least: 3_000 };

export function isResearchSetUp({ research }: Config): boolean {
  return research.web !== null || Object.keys(research.tools).length > 0;
}

/** What a request may look up, if anything. An inversion reads what its parent found. */
export async function allowedResearch(
  { config, tools }: Service,
  actor: Actor,
  { place, options, parent }: ConveneRequest,
): Promise<Research | undefined> {
  if (options.research === false || parent?.relation === "inversion") return undefined;
  const allowedIf = (isShared: boolean): ReturnType<typeof researchAllowedIn> =>
    researchAllowedIn(config, place, { isShared, direct: actor.direct });
  // The platform is asked only where it matters. An actor cannot speak for another channel.
  const isShared =
    allowedIf(false).servers.length > 0 &&
    (actor.outsider || !isOwnChannel(actor, place) || (await actor.isShared()));
  const { web, servers } = allowedIf(isShared);
  if (!web && servers.length === 0) return undefined;

  const listings = await Promise.all(
    servers.map(async (server) => {
      try {
        const listed = await tools.list(server, AbortSignal.timeout(config.timing.toolListMs));
        return { tools: listed.map((it) => ({ server, ...it })), unreachable: [] };
      } catch (error) {
        if (!(error instanceof LookUpFailed)) throw error;
        return { tools: [], unreachable: [{ server, problem: error.phrase }] };
      }
    }),
  );
  return {
    web: web && { type: web.type, worstUsd: worstSearchUsd(web) },
    tools: listings.flatMap((it) => it.tools),
    unreachable: listings.flatMap((it) => it.unreachable),
    roomBytes: ROOM_BYTES.most,
    limitMs: config.timing.lookUpsMs,
  };
}

/** The results get only the room that the thread leaves in the smallest window. */
export function withResearch(
  draft: CharterDraft,
  allowed: Research | undefined,
  config: Config,
): CharterDraft {
  if (!allowed) return told(draft, whyNotAllowed(config));
  if ([draft.referee, ...draft.seats.map(({ model }) => model)].some(isPasted))
    return told(draft, phrase("Nothing is looked up for a paste-in council."));
  const spare = plannedSteps(draft)
    .filter(({ round }) => round > 0)
    .map((step) => (step.model.windowTokens ?? Infinity) - plannedCall(draft, step).tokens);
  const fits = Math.max(ROOM_BYTES.least, Math.min(...spare) * BYTES_PER_TOKEN);
  const research = { ...allowed, roomBytes: Math.min(allowed.roomBytes, fits) };
  const isEmpty = !research.web && research.tools.length + research.unreachable.length === 0;
  return isEmpty ? told(draft, whyNotAllowed(config)) : { ...draft, research };
}

function whyNotAllowed(config: Config): Phrase {
  return isResearchSetUp(config)
    ? phrase(
        "Nothing is looked up, because no look-up is allowed in this channel. An admin can allow one under research in council.yaml.",
      )
    : phrase(
        "Nothing is looked up, because look-ups are off. An admin can set them up under research in council.yaml.",
      );
}

/** Only someone who asked for look-ups needs to hear why there are none. */
function told(draft: CharterDraft, why: Phrase): CharterDraft {
  const isWanted = draft.options.research && draft.parent?.relation !== "inversion";
  return isWanted ? { ...draft, warnings: [...draft.warnings, why] } : draft;
}
