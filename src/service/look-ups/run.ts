import { INTERRUPTED, mayLeadFurther, PLAN_STEP } from "../../engine/look-ups.ts";
import type { Charter } from "../../engine/record/charter.ts";
import {
  type LookUp,
  type LookUpResult,
  type LookUpTarget,
  lookUpQuery,
} from "../../engine/record/look-up.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import type { Source } from "../../engine/record/source.ts";
import { LookUpFailed, SearchKeyFailed } from "../../research/failure.ts";
import { searchWeb } from "../../research/web.ts";
import { citableLink, parseAddress } from "../../sources/links/find.ts";
import { hideNames } from "../../text/aliases.ts";
import { relevantPassages } from "../../text/passages.ts";
import { clip, oneLine } from "../../text/text.ts";
import { phrase } from "../../words/words.ts";
import { alertOfKey } from "../alerts.ts";
import { cleanText } from "../secrets.ts";
import type { Service } from "../service.ts";
import { toolArguments } from "./screen.ts";

interface Found {
  pages: { title: string; url: string; text: string }[];
  costUsd: number;
}

/** Where further reading may follow, the first look-ups get this share of the time and the room. */
const FIRST_SHARE = 0.6;
const TITLE_CHARACTERS = 100;
/** With less room for each, fewer pages are kept. */
const LEAST_PAGE_BYTES = 1_000;
/** What stands before a source in a prompt, besides its name and link. */
const LABEL_BYTES = 50;

/** Sends one look-up that has been stored as begun, and never rejects. */
export async function runLookUp(
  service: Service,
  record: CouncilRecord,
  lookUp: LookUp,
  stop: AbortSignal,
): Promise<LookUpResult> {
  const { charter } = record;
  const { deadline, roomBytes } = limitsFor(record, lookUp);
  const timeout = AbortSignal.timeout(Math.max(0, deadline - Date.now()));
  try {
    const signal = AbortSignal.any([stop, timeout]);
    const { pages, costUsd } = await send(service, charter, lookUp.target, signal);
    const kept = pages.slice(0, Math.max(1, Math.floor(roomBytes / LEAST_PAGE_BYTES)));
    const sources = await Promise.all(
      kept.map((page) => pageAsSource(charter, lookUp.target, page, roomBytes / kept.length)),
    );
    return { sources: sources.filter(({ text }) => text), problem: null, costUsd };
  } catch (error) {
    const { web } = service.config.research;
    if (web && error instanceof SearchKeyFailed)
      await alertOfKey(service, { ...web, name: web.type }, error.phrase);
    if (error instanceof LookUpFailed) {
      const problem = stop.aborted ? INTERRUPTED : error.phrase;
      return { sources: [], problem, costUsd: error.costUsd };
    }
    service.log.error({ err: error, council: charter.id }, "a look-up broke");
    return {
      sources: [],
      problem: phrase("It failed inside Council. The log says why."),
      costUsd: null,
    };
  }
}

function limitsFor(
  { charter, lookUps }: CouncilRecord,
  { step }: LookUp,
): { deadline: number; roomBytes: number } {
  const { limitMs = 0, roomBytes = 0 } = charter.research ?? {};
  const together = lookUps.filter((it) => it.step === step && !it.refusal);
  const leavesSome =
    step === PLAN_STEP &&
    together.some(({ target }) => target.kind === "tool" && mayLeadFurther(charter, target));
  const share = leavesSome ? FIRST_SHARE : 1;
  const usedBytes = lookUps
    .flatMap(({ result }) => result?.sources ?? [])
    .reduce((sum, source) => sum + sourceBytes(source), 0);
  return {
    deadline: (lookUps[0]?.startedAt ?? 0) + Math.round(limitMs * share),
    roomBytes: ((roomBytes - usedBytes) * share) / together.length,
  };
}

async function send(
  { config, tools }: Service,
  { research }: Charter,
  target: LookUpTarget,
  signal: AbortSignal,
): Promise<Found> {
  if (target.kind === "tool") {
    const { server, tool } = target;
    const args = toolArguments(target) ?? {};
    const text = await tools.call(server, tool, args, signal);
    // A citation names what was opened, such as a file or a ticket, rather than the tool.
    const subject = Object.values(args).findLast((it) => typeof it === "string") ?? tool;
    return { pages: [{ title: `${server}: ${subject}`, url: "", text }], costUsd: 0 };
  }
  const { web } = config.research;
  if (web && web.type === research?.web?.type) return searchWeb(web, target.query, signal);
  throw new LookUpFailed(
    phrase("That search is not set up on this worker. Give every process the same council.yaml."),
  );
}

async function pageAsSource(
  { aliases, question }: Charter,
  target: LookUpTarget,
  { title, url, text }: Found["pages"][number],
  roomBytes: number,
): Promise<Source> {
  const clean = async (found: string): Promise<string> =>
    hideNames(await cleanText(found), aliases);
  const address = parseAddress(url);
  const link = address && citableLink(address);
  const source: Source = {
    kind: "link",
    origin: target.kind,
    name: clip(oneLine(await clean(title)) || (address?.host ?? ""), TITLE_CHARACTERS),
    link: link && (await cleanText(link)) === link ? link : null,
    readAt: Date.now(),
    text: "",
  };
  // Masked whole, because a cut could leave half of a secret, which no rule would know.
  const whole = await clean(text);
  const about = `${lookUpQuery(target)} ${question}`;
  // The room is in bytes, and a character may take several.
  for (let characters = roomBytes - sourceBytes(source); characters >= 1; characters *= 0.8) {
    const cut = { ...source, text: relevantPassages(whole, about, Math.floor(characters)) };
    if (sourceBytes(cut) <= roomBytes) return cut;
  }
  return source;
}

/** As it stands in a prompt, where its lines are indented. */
function sourceBytes({ name, link, text }: Source): number {
  return LABEL_BYTES + Buffer.byteLength(name + (link ?? "") + text.replaceAll("\n", "\n  "));
}
