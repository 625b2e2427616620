import { configFor } from "../../config/channels.ts";
import type { Alias } from "../../engine/record/charter.ts";
import type { Person } from "../../engine/record/place.ts";
import {
  combined,
  type Gathered,
  gatheredTexts,
  mapGathered,
  type Source,
  type Unread,
} from "../../engine/record/source.ts";
import { type FileInput, readFiles } from "../../sources/files.ts";
import { readLinks } from "../../sources/links/links.ts";
import { aliasesFor, findAlias, freeLabels, hideNames } from "../../text/aliases.ts";
import { oneLine } from "../../text/text.ts";
import { requireRight } from "../access.ts";
import type { Actor, Service } from "../service.ts";
import { CONTEXT_CHARACTERS, requireWithin } from "../limits.ts";
import type { GatheredTopic } from "./request.ts";
import { isResearchSetUp } from "./research.ts";
import { formatOf } from "../../sources/documents/format.ts";
import { Refusal } from "../../lib/errors.ts";
import { inEnglish, t } from "../../words/words.ts";

/** One person's or app's words, before anyone has a label. */
export interface Utterance {
  kind: "message" | "forward";
  author: Person;
  isApp: boolean;
  text: string;
  /** The part of it that a person typed. */
  typed?: string | undefined;
  mentions: Person[];
  link: string | null;
  /** When it was first sent, which for a forward is not when it was forwarded. */
  at?: number | undefined;
}

/** What a front end has for a council, as people wrote and attached it. */
export interface Material {
  question: string;
  /** The asking words before they were masked. Only their links are used, to open one that is signed. */
  typed?: string | undefined;
  /** The people whom the question mentions. */
  mentions: Person[];
  utterances: Utterance[];
  /** The asker's own first, since the last may find no room. */
  files: FileInput[];
  /** They were named on purpose, so they are read whatever the settings say. */
  areFilesWanted?: true;
  /** What the front end itself could not read. */
  unread: Unread[];
}

/** Leaves room for the team's notes, which are added later. */
const SOURCE_CHARACTERS = CONTEXT_CHARACTERS - 30_000;

/**
 * Reads the files and links that the channel's settings allow, and gives people their labels.
 * `earlier` is what a parent council hands on, and comes first.
 */
export async function gather(
  service: Service,
  actor: Actor,
  material: Material,
  earlier: Gathered & { aliases: Alias[] } = { sources: [], unread: [], aliases: [] },
): Promise<GatheredTopic & { relabel: (text: string) => string }> {
  await requireRight(service, actor, "convene");
  const { question, mentions, utterances } = material;
  const config = configFor(service.config, actor.place);
  const said = utterances.map(({ text }) => text);
  requireWithin(
    said.join(""),
    CONTEXT_CHARACTERS,
    "thread",
    t("Ask in a new thread, with a summary."),
  );

  const allowed = material.areFilesWanted ? { documents: true, images: true } : config;
  const before = [...gatheredTexts(earlier), ...said];
  const room = material.areFilesWanted ? CONTEXT_CHARACTERS : roomAfter(before);
  const files = await inEnglish(() => readFiles(material.files, allowed, room));
  const texts = [...before, ...files.sources.map(({ text }) => text)];
  const links = await inEnglish(() =>
    readLinks([material.typed ?? question, ...said], config, roomAfter(texts)),
  );
  const keepsTyped = isResearchSetUp(service.config);
  const named = files.sources.map((it) =>
    keepsTyped && material.files.some(({ name }) => name === it.name)
      ? { ...it, typed: it.name }
      : it,
  );
  const read = combined([
    { sources: [], unread: material.unread },
    { ...files, sources: named },
    links,
  ]);

  const people = [
    ...utterances.filter(({ isApp }) => !isApp).map(({ author }) => author),
    // Someone at a terminal has only a login name, which no text will use.
    ...(utterances.length > 0 || !actor.trusted ? [actor.person] : []),
    ...utterances.flatMap((it) => it.mentions),
    ...mentions,
  ];
  const apps = utterances.filter(({ isApp }) => isApp).map(({ author }) => author.name);
  const typed = [question, ...said, ...apps, ...gatheredTexts(read)];
  const { relabel, ...freed } = freeLabels(earlier.aliases, typed, gatheredTexts(earlier));
  const inherited = mapGathered(earlier, relabel);
  const aliases = aliasesFor(people, [...typed, ...gatheredTexts(inherited)], freed.aliases);
  const { sources, unread } = mapGathered(read, (text) => hideNames(text, aliases));
  const messages = utterances.map((it) =>
    toSource(keepsTyped ? it : { ...it, typed: undefined }, aliases),
  );
  return {
    question: hideNames(question, aliases, mentions),
    aliases,
    relabel,
    sources: [...inherited.sources, ...messages, ...sources],
    unread: [...inherited.unread, ...unread],
  };
}

export function toSource(
  { kind, author, isApp, text, typed, mentions, link, at }: Utterance,
  aliases: Alias[],
): Source {
  const name = isApp ? oneLine(author.name) : findAlias(author, aliases)?.label;
  const source = {
    kind,
    name: name || "Someone",
    link,
    text: hideNames(text, aliases, mentions),
    ...(typed && { typed: hideNames(typed, aliases, mentions) }),
  };
  // An app can put anything in a forward's time, and a date that is none cannot be printed.
  return at && new Date(at).getTime() ? { ...source, at } : source;
}

function roomAfter(texts: string[]): number {
  return Math.max(0, SOURCE_CHARACTERS - texts.join("").length);
}

/** Words with nothing attached. */
export function wordsAlone(question: string): Material {
  return { question, mentions: [], utterances: [], files: [], unread: [] };
}

/** A file that came with no type, as from a command line. */
export function givenFile(name: string, bytes: Buffer): FileInput {
  // Text is text under any name, such as Makefile or /dev/fd/63.
  const isText = !bytes.includes(0);
  const labels = { name, mimeType: isText ? "text/plain" : "application/octet-stream" };
  const download = async (): Promise<Buffer> => {
    if (isText && (await formatOf(labels, bytes)) === "text") {
      const size = bytes.toString().length;
      if (size > CONTEXT_CHARACTERS)
        throw new Refusal(
          t(
            "{name} has {size, number} characters, and the limit is {limit, number}. Give a part of it.",
            { name, size, limit: CONTEXT_CHARACTERS },
          ),
        );
    }
    return bytes;
  };
  return { ...labels, sizeBytes: bytes.length, link: null, download };
}
