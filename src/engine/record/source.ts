import { localTime } from "../../text/dates.ts";
import { inEnglish, inWords, type Phrase, t, type Values } from "../../words/words.ts";

export type SourceKind =
  | "message"
  /** A message from elsewhere, forwarded or linked to. */
  | "forward"
  /** A whole file, or one `part` of it. */
  | "file"
  | "page"
  | "sheet"
  | "slide"
  | "link"
  /** Its text is a model's reading. */
  | "image"
  | "note"
  /** Something that a person added while the council ran. */
  | "fact"
  /** What a follow-up is told of its parent's debate. */
  | "background"
  | "summary"
  /** A whole context in one text. */
  | "context";

export type SourceOrigin = "person" | "web" | "tool" | "model";

/** One piece of the context. Its number is its place in the list. */
export interface Source {
  kind: SourceKind;
  /** A speaker's label, or the name of an app, a file or a web page. */
  name: string;
  /** A page's or slide's number, or a sheet's name. */
  part?: string;
  link: string | null;
  /** When a message was sent. */
  at?: number;
  /** A table has a row on each line, and ` | ` between its cells. */
  text: string;
  /** Only for what was looked up. `sourceOrigin` gives every source's. */
  origin?: "web" | "tool";
  /** When it was looked up. */
  readAt?: number;
  /**
   * All that the planner of look-ups may see of it: the words that a person typed, without any
   * unfurl or embed, or a file's name. A message or a file has it only where look-ups are set up.
   */
  typed?: string | undefined;
  /** It came from outside the council's thread, so reading that thread again would not find it. */
  isOutside?: true;
  /** The message outside the thread that it came from. A later council checks it for changes. */
  messageId?: string;
  /** Only in a request. A council's images are stored apart, and only until it ends. */
  image?: Image;
  /** In a whole context: where its thread is, and the words of each message and file. */
  spans?: { thread: Span | null; entries: Span[] };
}

/** A part of a text, as `slice` takes it. */
export type Span = [start: number, end: number];

export interface Image {
  mediaType: string;
  base64: string;
}

export type UnreadCause =
  | "documents-off"
  | "images-off"
  | "links-off"
  | "mention-only"
  | "host-not-listed"
  | "private-address"
  | "sign-in"
  | "no-model-sees"
  | "reading-failed"
  | "too-many"
  | "too-large"
  | "too-slow"
  | "locked"
  /** A person who opens the file does not see it. */
  | "hidden"
  | "scanned"
  | "empty"
  | "broken"
  | "not-utf-8"
  | "unsupported"
  | "unavailable";

/** Something that people can see and the seats cannot. */
export interface Unread {
  name: string;
  /** The name as people read it, where it is the bot's own words, such as "a video". */
  phrase?: Phrase | undefined;
  cause: UnreadCause;
  /** What a platform or a server said, such as `HTTP 404`. */
  detail?: Phrase;
}

/** For what has no name but the bot's own words. Prompts and JSON get their English. */
export function unreadNamed(said: Phrase, cause: UnreadCause): Unread {
  return { name: inEnglish(() => inWords(said)), phrase: said, cause };
}

export interface Gathered {
  sources: Source[];
  unread: Unread[];
}

export type NumberedSource = Source & { id: string };

export function numbered(sources: Source[]): NumberedSource[] {
  return sources.map((source, index) => ({ ...source, id: `S${index + 1}` }));
}

export function sourceOrigin({ origin, kind }: Source): SourceOrigin {
  return origin ?? (["summary", "image", "background"].includes(kind) ? "model" : "person");
}

export function isLookedUp({ origin }: Source): boolean {
  return origin !== undefined;
}

export function combined(parts: Gathered[]): Gathered {
  return { sources: parts.flatMap((it) => it.sources), unread: parts.flatMap((it) => it.unread) };
}

/** `incidents.pdf p. 2` */
export function sourceName({ kind, name, part = "" }: Source): string {
  const names: Record<SourceKind, () => string> = {
    message: () => t("{name}''s message", { name }),
    forward: () => t("a forward from {name}", { name }),
    file: () => name,
    page: () => t("{file} p. {page}", { file: name, page: part }),
    sheet: () => t("{file}, sheet {sheet}", { file: name, sheet: part }),
    slide: () => t("{file}, slide {slide}", { file: name, slide: part }),
    link: () => name,
    image: () => t("a model's reading of {image}", { image: name }),
    note: () => (name ? t("the team's notes in {file}", { file: name }) : t("a team note")),
    fact: () => t("a fact added by the team"),
    background: () => t("an earlier council"),
    summary: () => t("a model's summary"),
    context: () => t("the context"),
  };
  return names[kind]();
}

/** The context as the seats read it. Lines are indented, so that none can pass for another source. */
export function contextText(sources: NumberedSource[], timeZone?: string): string {
  const [only, second] = sources;
  if (only?.kind === "context" && !second) return only.text;
  const entry = (source: NumberedSource): string => {
    const name = source.kind === "message" ? source.name : inEnglish(() => sourceName(source));
    const time = source.at === undefined ? "" : `(${localTime(source.at, timeZone, "short")}) `;
    const found = isLookedUp(source)
      ? ` (looked up, from ${source.link ?? `a ${source.origin} search`})`
      : "";
    return `[${source.id}] ${time}${name}${found}: ${source.text || "(not read)"}`.replace(
      /[\n\u2028\u2029]/g,
      "\n  ",
    );
  };
  return sources.map(entry).join("\n");
}

/** Changes every text that a person or a page had a hand in. */
export function mapGathered(
  { sources, unread }: Gathered,
  change: (text: string) => string,
): Gathered {
  return {
    sources: sources.map((it) => ({
      ...it,
      name: change(it.name),
      text: change(it.text),
      ...(it.part && { part: change(it.part) }),
      ...(it.typed && { typed: change(it.typed) }),
    })),
    unread: unread.map((it) => ({
      ...it,
      name: change(it.name),
      ...(it.phrase && { phrase: mapValues(it.phrase, change) }),
      ...(it.detail && { detail: mapValues(it.detail, change) }),
    })),
  };
}

export function gatheredTexts({ sources, unread }: Gathered): string[] {
  return [
    ...sources.flatMap(({ name, part = "", text }) => [name, part, text]),
    ...unread.flatMap((it) => [it.name, ...textValues(it.phrase), ...textValues(it.detail)]),
  ];
}

function mapValues({ key, values }: Phrase, change: (text: string) => string): Phrase {
  if (!values) return { key };
  const changed = Object.entries(values).map(([name, value]) => {
    if (typeof value === "object") return [name, mapValues(value, change)];
    return [name, typeof value === "string" ? change(value) : value];
  });
  return { key, values: Object.fromEntries(changed) as Values };
}

function textValues(said: Phrase | undefined): string[] {
  return Object.values(said?.values ?? {}).flatMap((value) => {
    if (typeof value === "object") return textValues(value);
    return typeof value === "string" ? [value] : [];
  });
}

/** The step that writes an image's text. Null for any other source, and for an image read before. */
export function imageStepKey({ kind, text, id }: NumberedSource): string | null {
  return kind === "image" && !text ? `image-${id.slice(1)}` : null;
}
