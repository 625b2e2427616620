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
import { joinWithAnd, shortList } from "../../text/text.ts";
import { present } from "../../view/sections.ts";
import { inWords, phrase, type Phrase, t } from "../../words/words.ts";
import { lookUpTotals } from "./look-ups.ts";

const NAMES_SHOWN = 5;

const CAUSES: Record<UnreadCause, Phrase> = {
  "documents-off": phrase("documents are off"),
  "images-off": phrase("images are off"),
  "links-off": phrase("links are off"),
  "mention-only": phrase("the bot sees only messages that mention it"),
  "host-not-listed": phrase("its host is not allowed"),
  "private-address": phrase("a private address"),
  "sign-in": phrase("it needs a sign-in"),
  "no-model-sees": phrase("no model here can see"),
  "reading-failed": phrase("no model could read it"),
  "too-many": phrase("one too many"),
  "too-large": phrase("too large"),
  "too-slow": phrase("it took too long to read"),
  hidden: phrase("people do not see it either"),
  locked: phrase("it needs a password"),
  scanned: phrase("a scan with no text"),
  empty: phrase("it has no text"),
  broken: phrase("it is damaged"),
  "not-utf-8": phrase("not UTF-8 text: save the file again with UTF-8 as its encoding"),
  unsupported: phrase("a kind that Council cannot read"),
  unavailable: phrase("it could not be fetched"),
};

const REMEDIES: Partial<Record<UnreadCause, Phrase>> = {
  "documents-off": phrase("set documents: true"),
  "images-off": phrase("set images: true"),
  "links-off": phrase("list hosts under links.hosts"),
  "host-not-listed": phrase("list hosts under links.hosts"),
  "private-address": phrase("list hosts under links.hosts"),
  "mention-only": phrase("turn off access.mentionOnly"),
};

/** A quotation, and the source that it names if there is one. */
export type Citation = Evidence & { from: NumberedSource | undefined };

/** `Read 25 messages and incidents.pdf`, what was looked up, then `Not read: …`. A list has at most `most` names. */
export function readingLines(record: CouncilRecord, most = NAMES_SHOWN): string[] {
  const { read, unread } = readingTexts(record, most);
  return present([read, ...lookUpTotals(record), unread]);
}

export function readingTexts(
  record: CouncilRecord,
  most = NAMES_SHOWN,
): { read: string; unread: string } {
  const { sources, unread } = gatheredSources(record);
  const count = (kind: SourceKind): number => sources.filter((it) => it.kind === kind).length;
  const named = sources.filter(
    ({ kind, name }) =>
      ["file", "page", "sheet", "slide", "link", "image"].includes(kind) &&
      (kind !== "image" || !unread.some((it) => it.name === name)),
  );
  const read = present([
    count("message") > 0 &&
      t("{count, plural, one {# message} other {# messages}}", { count: count("message") }),
    count("forward") > 0 &&
      t("{count, plural, one {# forward} other {# forwards}}", { count: count("forward") }),
    ...new Set(named.map(({ name }) => name)),
    count("note") > 0 &&
      t("{count, plural, one {# team note} other {# team notes}}", { count: count("note") }),
    count("background") > 0 &&
      t("{count, plural, one {# earlier dispute} other {# earlier disputes}}", {
        count: count("background"),
      }),
  ]);
  return {
    read: read.length > 0 ? t("Read {sources}", { sources: shortList(read, most) }) : "",
    unread:
      unread.length > 0
        ? t("Not read: {sources}", { sources: shortList(unread.map(unreadText), most) })
        : "",
  };
}

export function unreadText({ name, phrase: said, cause, detail }: Unread): string {
  return `${said ? inWords(said) : name} (${inWords(detail ?? CAUSES[cause])})`;
}

/** How to allow what a setting kept unread. */
export function remedyLine(record: CouncilRecord): string | null {
  const remedies = new Set(
    gatheredSources(record)
      .unread.flatMap(({ cause }) => REMEDIES[cause] ?? [])
      .map(inWords),
  );
  return remedies.size > 0
    ? t("To allow that, an admin can {changes} in council.yaml.", {
        changes: joinWithAnd([...remedies]),
      })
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
  const where = from
    ? `${sourceName(from)} [${source}]`
    : t("{id}, which is no source", { id: source });
  return {
    found: t("Found in {source}", { source: where }),
    "not-found": t("Not found in {source}", { source: where }),
    "too-short": t("Too short to check, in {source}", { source: where }),
  }[match];
}

/** Whole addresses only, and without the characters that end a link in Slack's or Markdown's markup. */
export function safeLink(link: string | null): string | null {
  const url = URL.parse(link ?? "");
  if (!url || !/^https?:$/.test(url.protocol)) return null;
  return url.href.replace(/[|<>()\\]/g, (it) => `%${it.charCodeAt(0).toString(16)}`);
}
