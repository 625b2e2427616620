/**
 * mrkdwn has no escape character. A soft hyphen is invisible but is no word boundary, so a marker
 * between two of them neither opens nor closes a span.
 */
const GUARD = "\u00AD";
const MARKER = /[*_~]/g;
const MAY_BE_MARKUP = /[*_~`&<>]|:\S/;
const OPENER = /(?<![\p{L}\p{N}])[*_~](?=\S)/gu;
const EMOJI_OPENER = /(?<![\p{L}\p{N}]):(?=[\w+'-]+:)/gu;
const REFERENCE = /<([^<>|]+)(?:\|([^<>]*))?>/g;
const BY_ID = /<@([A-Z0-9]+)(?:\|[^<>]*)?>|<#([A-Z0-9]+)\|?>|<!subteam\^([A-Z0-9]+)\|?>/g;

/** Something that a message names only by its id. */
export interface Reference {
  kind: "user" | "channel" | "group";
  id: string;
}

/** One line as mrkdwn that shows just that line. Only what Slack would interpret is touched. */
export function escapeLine(line: string): string {
  // A card is rendered several times to see what fits, and most of its lines need nothing.
  return MAY_BE_MARKUP.test(line) ? escapeMarkup(line, spanningMarkers(line)) : line;
}

/** Part of a line. Any of its markers could pair with one in another part. */
export function escapePart(part: string): string {
  return escapeMarkup(part, new Set("*_~`"));
}

function escapeMarkup(line: string, spanning: Set<string>): string {
  const hasCode = spanning.has("`") || line.indexOf("`") !== line.lastIndexOf("`");
  const guarded = line
    .replace(MARKER, (marker) => (spanning.has(marker) ? guard(marker) : marker))
    .replaceAll("`", hasCode ? guard("`") : "`")
    .replace(EMOJI_OPENER, `:${GUARD}`)
    .replace(/^\s*(?=>)/, `$&${GUARD}`);
  return escapePlain(guarded);
}

export function bold(line: string): string {
  // A single asterisk is harmless elsewhere, but here it would pair with ours.
  return `*${escapeMarkup(line.trim(), spanningMarkers(line).add("*"))}*`;
}

/** Disarms mentions and addresses. */
export function escapePlain(text: string): string {
  return breakAddresses(escapeEntities(text));
}

/** An edit cannot turn previews off, so no address stays whole. */
export function breakAddresses(text: string): string {
  return text.replaceAll("://", `:${GUARD}//`);
}

export function escapeEntities(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

function guard(marker: string): string {
  return GUARD + marker + GUARD;
}

function spanningMarkers(line: string): Set<string> {
  const closers = new Map<string, number>();
  for (const match of line.matchAll(/[*_~](?![\p{L}\p{N}])/gu)) closers.set(match[0], match.index);
  const openers = [...line.matchAll(OPENER)];
  const closed = openers.filter((match) => (closers.get(match[0]) ?? -1) > match.index);
  return new Set(closed.map((match) => match[0]));
}

export function referencesIn(text: string): Reference[] {
  const all = [...text.matchAll(BY_ID)].map(([, user, channel, group = ""]): Reference => ({
    kind: user ? "user" : channel ? "channel" : "group",
    id: user ?? channel ?? group,
  }));
  return [...new Map(all.map((it) => [it.id, it])).values()];
}

/** The words of mrkdwn that we wrote, without its guards and its links' addresses. */
export function shownWords(mrkdwn: string): string {
  const labelled = mrkdwn.replace(
    REFERENCE,
    (_, target: string, label?: string) => label ?? target,
  );
  return undoMarkup(labelled).replaceAll(GUARD, "");
}

/** A message as its author saw it, but for each `Reference`, which reads `@ID` or `#ID`. */
export function undoMarkup(text: string): string {
  return text
    .replace(REFERENCE, (_, target: string, label?: string) => readReference(target, label))
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&amp;", "&");
}

function readReference(target: string, label: string | undefined): string {
  const id = target.slice(1);
  if (target.startsWith("@")) return target;
  if (target.startsWith("!subteam^")) return label || `@${id.split("^")[1]}`;
  if (target.startsWith("#")) return `#${label || id}`;
  if (target.startsWith("!")) return id.includes("^") && label ? label : `@${id.split("^")[0]}`;
  if (!label) return target;
  // Slack links what looks like an address by itself, and keeps what was typed as the label.
  const wasTyped = [target, target.replace(/^[a-z]+:(\/\/)?/, "")].includes(label);
  return wasTyped ? label : `${label} (${target})`;
}
