// A model's plan is only a wish. These checks hold whatever it was told.
import { z } from "zod";
import { FURTHER_STEP, plannedTargets, resultsToReadFurther } from "../../engine/look-ups.ts";
import {
  type LookUpRequest,
  type LookUpTarget,
  lookUpQuery,
  MAX_TOOL_CALLS,
  MAX_WEB_QUERIES,
  type ToolCall,
} from "../../engine/record/look-up.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import { linksIn } from "../../sources/links/find.ts";
import { clip, oneLine } from "../../text/text.ts";
import { phrase, type Phrase } from "../../words/words.ts";
import { cleanText, MASK } from "../secrets.ts";

const MOST_CHARACTERS = { web: 300, tool: 1_000 };
const NAME_CHARACTERS = 130;
const EMAIL_ADDRESS = /[\p{L}\p{N}._+-](?:@|%40)[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)*\.\p{L}{2}/u;

/** Each look-up that a step's plan asks for, masked, and with the reason if it is not to be sent. */
export async function screenPlan(record: CouncilRecord, step: string): Promise<LookUpRequest[]> {
  const targets = await Promise.all(plannedTargets(record, step).map(cleanTarget));
  const distinct = new Map(targets.map((it) => [lookUpQuery(it), it]));
  const admitted: LookUpTarget[] = [];
  return [...distinct.values()].map((target) => {
    const refusal =
      whyNotAllowed(record, target) ??
      (step === FURTHER_STEP
        ? whyNotFurther(record, target, admitted)
        : whyNotFirst(record, target, admitted));
    if (refusal) return { step, target: clipTarget(target), refusal, worstUsd: 0 };
    admitted.push(target);
    const worstUsd = target.kind === "web" ? (record.charter.research?.web?.worstUsd ?? 0) : 0;
    return { step, target, refusal, worstUsd };
  });
}

/** Null unless they are a JSON object. */
export function toolArguments(call: ToolCall): Record<string, unknown> | null {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(call.arguments || "{}"));
  } catch {
    return null;
  }
}

async function cleanTarget(target: LookUpTarget): Promise<LookUpTarget> {
  if (target.kind === "web") return { ...target, query: await cleanText(target.query) };
  // Written afresh, so that no escape hides anything from the checks or from people.
  const parsed = toolArguments(target);
  const written = parsed ? JSON.stringify(parsed) : oneLine(target.arguments);
  return {
    kind: "tool",
    server: clip(oneLine(await cleanText(target.server)), NAME_CHARACTERS),
    tool: clip(oneLine(await cleanText(target.tool)), NAME_CHARACTERS),
    arguments: await cleanText(written),
  };
}

function clipTarget(target: LookUpTarget): LookUpTarget {
  return target.kind === "web"
    ? { ...target, query: clip(target.query, MOST_CHARACTERS.web) }
    : { ...target, arguments: clip(target.arguments, MOST_CHARACTERS.tool) };
}

function whyNotAllowed({ charter }: CouncilRecord, target: LookUpTarget): Phrase | null {
  const { web, tools = [] } = charter.research ?? {};
  const sent = sentText(target);
  if (sent.toLowerCase().includes(MASK.slice(1, -1))) return phrase("It held a secret.");
  if (sent.length > MOST_CHARACTERS[target.kind]) return phrase("It was too long.");
  if (target.kind === "web") return web ? null : phrase("The web may not be searched from here.");
  if (!tools.some(({ server, tool }) => server === target.server && tool === target.tool))
    return phrase("That tool is not allowed here.");
  return toolArguments(target) ? null : phrase("Its arguments could not be read.");
}

function whyNotFirst(
  { charter }: CouncilRecord,
  target: LookUpTarget,
  admitted: LookUpTarget[],
): Phrase | null {
  const sent = sentText(target).normalize("NFKC").toLowerCase();
  if (EMAIL_ADDRESS.test(sent)) return phrase("It held an e-mail address.");
  const texts = charter.sources.flatMap(({ text, link }) => [text, link ?? ""]);
  const holdsLink = linksIn([charter.question, ...texts]).some(({ url }) => {
    const address = url && `${url.host}${url.pathname}`.toLowerCase().replace(/^www\.|\/$/g, "");
    return (
      address &&
      [sent, encodeURI(sent.toWellFormed()).toLowerCase()].some((it) => it.includes(address))
    );
  });
  if (holdsLink) return phrase("It held a link from the thread.");
  const most = target.kind === "web" ? MAX_WEB_QUERIES : MAX_TOOL_CALLS;
  return admitted.filter(({ kind }) => kind === target.kind).length < most
    ? null
    : phrase("A council makes no more look-ups of this kind.");
}

/** Whoever planned this has read results, so it may tell a server only what that server said. */
function whyNotFurther(
  record: CouncilRecord,
  target: LookUpTarget,
  admitted: LookUpTarget[],
): Phrase | null {
  if (target.kind === "web") return phrase("The web is not searched once results have been read.");
  const { server, tool } = target;
  const returned = resultsToReadFurther(record).filter(({ call }) => call.server === server);
  const listed = record.charter.research?.tools.find(
    (it) => it.server === server && it.tool === tool,
  );
  const schema = JSON.stringify(listed?.inputSchema);
  const wasReturned = (value: string): boolean =>
    returned.some(
      ({ text }) => text.includes(value) || text.includes(JSON.stringify(value).slice(1, -1)),
    );
  const isKnown = (value: unknown): boolean => {
    if (typeof value === "string") return wasReturned(value);
    if (Array.isArray(value)) return value.every(isKnown);
    return Object.entries(value ?? {}).every(
      ([key, inner]) =>
        (schema.includes(JSON.stringify(key)) || wasReturned(key)) && isKnown(inner),
    );
  };
  if (!isKnown(toolArguments(target)))
    return phrase("It held words that its server had not returned.");
  return admitted.filter((it) => it.kind === "tool" && it.server === server).length <
    returned.length
    ? null
    : phrase("A council makes no more look-ups of this kind.");
}

function sentText(target: LookUpTarget): string {
  return target.kind === "web" ? target.query : target.arguments;
}
