// A later council inherits its parent's sources, but must not read what people have since taken back.
import type { Alias } from "../engine/record/charter.ts";
import type { Place } from "../engine/record/place.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import { type Source, gatheredTexts, isLookedUp } from "../engine/record/source.ts";
import { gatheredSources } from "../engine/record/topic.ts";
import { toSource } from "../service/convene/gather.ts";
import type { GatheredTopic } from "../service/convene/request.ts";
import { cleanText } from "../service/secrets.ts";
import { linksIn } from "../sources/links/find.ts";
import { aliasesFor, hideNames } from "../text/aliases.ts";
import type { Chat, Message } from "./contract.ts";
import { attachmentName, RECENT_MESSAGES, toUtterances } from "./read-thread.ts";

/** The council as if it had read its messages as they now stand. `thread` is null if it cannot be read. */
export async function withCurrentMessages(
  chat: Chat,
  record: CouncilRecord,
  thread: Message[] | null,
): Promise<CouncilRecord> {
  const { charter, turns } = record;
  const topic = { ...charter, ...gatheredSources(record) };
  const current = await withCurrentSources(chat, topic, thread);
  if (current === topic) return record;
  // A summary retells the old words, and an image's reading is now in its source.
  return {
    ...record,
    charter: {
      ...current,
      sources: current.sources.filter(({ text }) => text),
      summaryWords: null,
    },
    turns: turns.filter(({ kind }) => kind !== "summary" && kind !== "reading"),
  };
}

/** Drops what came from a deleted message, and rereads an edited one. Gives the same object if none changed. */
export async function withCurrentSources<T extends GatheredTopic & { place: Place }>(
  chat: Chat,
  topic: T,
  thread: Message[] | null,
): Promise<T> {
  const { place, question } = topic;
  if (!thread || place.thread === null) return topic;
  const channel = { ...place, thread: null };
  // One read covers most that came from outside the thread, and Slack may allow only one a minute.
  const hasOutside = topic.sources.some(({ messageId }) => messageId);
  const recent = hasOutside ? await chat.readRecent(place, place.thread, RECENT_MESSAGES) : [];
  const messages = [...recent, ...thread];
  const byLink = new Map(
    messages.flatMap((it) => [place, channel].map((at) => [chat.link(at, it.id), it] as const)),
  );
  const chatHost = URL.parse(chat.link(place, place.thread))?.host;
  const isFromWeb = ({ kind, link }: Source): boolean =>
    kind === "link" || (link !== null && URL.parse(link)?.host !== chatHost);
  const aliases = aliasesFor(
    messages.flatMap(({ mentions }) => mentions),
    [question, ...gatheredTexts(topic)],
    topic.aliases,
  );

  const current: Source[] = [];
  for (const source of topic.sources) {
    const { link, isOutside, messageId } = source;
    if (!link || isFromWeb(source) || (isOutside && !messageId)) {
      current.push(source);
      continue;
    }
    const message = byLink.get(link) ?? (messageId && (await chat.readMessage(channel, messageId)));
    const standing = message && (await currentSource(source, message, topic.aliases, aliases));
    if (standing) current.push(standing);
  }
  if (topic.sources.every((it, at) => it === current[at])) return topic;

  const said = current.filter((it) => !isFromWeb(it)).map(({ text }) => text);
  const linked = linksIn([question, ...said]).map(({ name }) => name);
  const sources = current.filter(
    (it) => !isFromWeb(it) || isLookedUp(it) || linked.includes(it.name),
  );
  return { ...topic, aliases, sources };
}

/** The source itself if the message still holds it, else what stands in its place, if anything. */
async function currentSource(
  source: Source,
  message: Message,
  earlier: Alias[],
  aliases: Alias[],
): Promise<Source | undefined> {
  if (source.kind !== "message" && source.kind !== "forward") {
    const names = message.attachments.map((it) =>
      cleanText(hideNames(attachmentName(it), earlier)),
    );
    return (await Promise.all(names)).includes(source.name) ? source : undefined;
  }
  const textsIn = (it: Message, labels: Alias[]): Promise<string[]> =>
    Promise.all(
      toUtterances(it, source.link)
        .filter(({ kind }) => kind === source.kind)
        .map((said) => cleanText(toSource(said, labels).text)),
    );
  // The words of a message that asked for a council were its question, and no source.
  const forms = await Promise.all(
    [message, { ...message, text: "" }].map((it) => textsIn(it, earlier)),
  );
  if (forms.flat().includes(source.text)) return source;
  const [text] = await textsIn(message, aliases);
  const typed =
    source.typed && (await cleanText(hideNames(message.text, aliases, message.mentions)));
  return text ? { ...source, text, typed } : undefined;
}
