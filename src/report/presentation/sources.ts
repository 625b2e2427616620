// What a council read, what it could not, and where a line's quotations are from.
import type { Statement } from "../../debate/statements.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import {
  type NumberedSource,
  type SourceKind,
  sourceName,
  type Unread,
  type UnreadCause,
} from "../../engine/record/source.ts";
import { gatheredSources, allSources } from "../../engine/record/topic.ts";
import type { Evidence } from "../../engine/record/turn.ts";
import { computeVerdict } from "../../debate/verdict/verdict.ts";
import { joinWithAnd, plural, shortList } from "../../text/text.ts";
import { present } from "../../view/sections.ts";

const NAMES_SHOWN = 5;

const CAUSES: Record<UnreadCause, string> = {
  "documents-off": "documents are off",
  "images-off": "images are off",
  "links-off": "links are off",
  "mention-only": "the bot sees only messages that mention it",
  "host-not-listed": "its host is not allowed",
  "private-address": "a private address",
  "sign-in": "it needs a sign-in",
  "no-model-sees": "no model here can see",
  "reading-failed": "no model could read it",
  "too-many": "one too many",
  "too-large": "too large",
  "too-slow": "it took too long to read",
  hidden: "people do not see it either",
  locked: "it needs a password",
  scanned: "a scan with no text",
  empty: "it has no text",
  broken: "it is damaged",
  "not-utf-8": "not UTF-8 text: save the file again with UTF-8 as its encoding",
  unsupported: "a kind that Council cannot read",
  unavailable: "it could not be fetched",
};

const REMEDIES: Partial<Record<UnreadCause, string>> = {
  "documents-off": "set documents: true",
  "images-off": "set images: true",
  "links-off": "list hosts under links.hosts",
  "host-not-listed": "list hosts under links.hosts",
  "private-address": "list hosts under links.hosts",
  "mention-only": "turn off access.mentionOnly",
};

/** A quotation, and the source that it names if there is one. */
export type Citation = Evidence & { from: NumberedSource | undefined };

/** `Read 25 messages and incidents.pdf`, then `Not read: …`. Each lists at most `most` names. */
export function readingLines(record: CouncilRecord, most = NAMES_SHOWN): string[] {
  const { read, unread } = readingTexts(record, most);
  return present([read, unread]);
}

export function readingTexts(
  record: CouncilRecord,
  most = NAMES_SHOWN,
): { read: string; unread: string } {
  const { sources, unread } = gatheredSources(record);
  const count = (kind: SourceKind, noun: string): string | false => {
    const { length } = sources.filter((it) => it.kind === kind);
    return length > 0 && plural(length, noun);
  };
  const named = sources.filter(
    ({ kind, name }) =>
      ["file", "page", "sheet", "slide", "link", "image"].includes(kind) &&
      (kind !== "image" || !unread.some((it) => it.name === name)),
  );
  const read = present([
    count("message", "message"),
    count("forward", "forward"),
    ...new Set(named.map(({ name }) => name)),
    count("note", "team note"),
    count("background", "earlier dispute"),
  ]);
  return {
    read: read.length > 0 ? `Read ${shortList(read, most)}` : "",
    unread: unread.length > 0 ? `Not read: ${shortList(unread.map(unreadText), most)}` : "",
  };
}

export function unreadText({ name, cause, detail }: Unread): string {
  return `${name} (${detail ?? CAUSES[cause]})`;
}

/** How to allow what a setting kept unread. */
export function remedyLine(record: CouncilRecord): string | null {
  const remedies = new Set(
    gatheredSources(record).unread.flatMap(({ cause }) => REMEDIES[cause] ?? []),
  );
  return remedies.size > 0
    ? `To allow that, an admin can ${joinWithAnd([...remedies])} in council.yaml.`
    : null;
}

/** A line has the quotations that it points to. The rest stand under the answer's bottom line. */
export function statementCitations(
  record: CouncilRecord,
  { id }: Pick<Statement, "id">,
): Citation[] {
  const { lines, positions, answers } = computeVerdict(record);
  const step = positions.find((it) => it.id === id && it.round === 1)?.step;
  const answer = answers.find((it) => it.step === step);
  const evidence =
    lines.find((line) => line.id === id)?.evidence ??
    answer?.evidence.filter((it) => !answer.lines.some((line) => line.evidence.includes(it))) ??
    [];
  const sources = evidence.length > 0 ? allSources(record) : [];
  return evidence.map((it) => ({ ...it, from: sources.find((source) => source.id === it.source) }));
}

/** `Found in incidents.pdf p. 2 [S4]`. The quotation itself is to follow. */
export function citationLead({ source, match, from }: Citation): string {
  const where = from ? `${sourceName(from)} [${source}]` : `${source}, which is no source`;
  const leads = {
    found: "Found in",
    "not-found": "Not found in",
    "too-short": "Too short to check, in",
  };
  return `${leads[match]} ${where}`;
}

/** Whole addresses only, and without the characters that end a link in Slack's or Markdown's markup. */
export function safeLink(link: string | null): string | null {
  const url = URL.parse(link ?? "");
  if (!url || !/^https?:$/.test(url.protocol)) return null;
  return url.href.replace(/[|<>()\\]/g, (it) => `%${it.charCodeAt(0).toString(16)}`);
}
