import { mapGathered, type Source, gatheredTexts } from "../../engine/record/source.ts";
import { freeLabels, hideNames } from "../../text/aliases.ts";
import { cleanText } from "../secrets.ts";
import type { GatheredTopic } from "./request.ts";

/** Cleans every text of a topic. A link that cleaning would change is dropped. */
export async function cleanTopic({
  question,
  aliases,
  ...gathered
}: GatheredTopic): Promise<GatheredTopic> {
  const cleaned = new Map<string, string>();
  const links = gathered.sources.flatMap(({ link }) => link ?? []);
  const typed = gathered.sources.flatMap((it) => it.typed ?? []);
  for (const text of new Set([question, ...gatheredTexts(gathered), ...typed, ...links]))
    cleaned.set(text, await cleanText(text));
  const clean = (text: string): string => cleaned.get(text) ?? "";
  const { sources, unread } = mapGathered(gathered, clean);
  return {
    question: clean(question),
    aliases,
    sources: sources.map((it) =>
      it.link && clean(it.link) !== it.link ? { ...it, link: null } : it,
    ),
    unread,
  };
}

/** Puts the notes first. One that a parent council read is there already. */
export function withNotes(topic: GatheredTopic, notes: Source[]): GatheredTopic {
  const typed = notes.map(({ text }) => text);
  const { aliases, relabel } = freeLabels(topic.aliases, typed, [
    topic.question,
    ...gatheredTexts(topic),
  ]);
  const { sources, unread } = mapGathered(topic, relabel);
  const isThere = ({ text }: Source): boolean =>
    sources.some((it) => (it.kind === "note" || it.kind === "context") && it.text.includes(text));
  const fresh = notes
    .map((it) => ({ ...it, text: hideNames(it.text, aliases) }))
    .filter((it) => !isThere(it));
  return { question: relabel(topic.question), aliases, sources: [...fresh, ...sources], unread };
}
