/** Whichever comes first of an escape, a code block and inline code. Nothing in them is markup. */
const LITERAL = /\\([^0-9A-Za-z\s])|```(?:[\w+.#-]+\n)?\n*([^\n].*?)\n*```|(`+)(.*?[^`])\3(?!`)/gs;
const MASKED_LINK = /\[([^\]]*)\]\(<?(https?:[^)>]*)>?\)/g;

/** Hides literal characters in a private-use plane, where no rule below can match them. */
const protect = (text) =>
  text.replace(LITERAL, (_, escaped, block, _ticks, inline) =>
    (escaped ?? block ?? inline.replace(/^ (?= *`)|(?<=` *) $/g, "")).replace(/[ -~]/g, (char) =>
      String.fromCodePoint(0xf0000 + char.charCodeAt(0)),
    ),
  );
const restore = (text) =>
  text.replace(/[\u{F0000}-\u{FFFFF}]/gu, (char) =>
    String.fromCharCode(char.codePointAt(0) - 0xf0000),
  );

/** What a reader sees: whatever Discord takes for markup is gone, intended or not. */
export function visibleText(markdown) {
  return restore(
    protect(markdown)
      .replace(/^>(>>)? /gm, "")
      .replace(/^(-#|#{1,3}) /gm, "")
      .replace(/^( *)[-*] /gm, "$1• ")
      .replace(MASKED_LINK, "\u200B$1\u200B")
      .replace(/(~~|__|\|\|)(.+?)\1/gs, "$2")
      .replace(/\*\*(.+?)\*\*(?!\*)/gs, "$1")
      .replace(/\*(.+?)\*/gs, "$1")
      .replace(/\b_(.+?)_\b/gs, "$1")
      .replaceAll("\u200B", ""),
  );
}

/** The rows that Discord draws as small print. */
export function smallPrint(markdown) {
  const rows = protect(markdown).matchAll(/^(?:> | *(?:[-*]|\d+\.) )* *-# (.*)/gm);
  return [...rows].map(([, row]) => visibleText(row));
}

/** Mentions and addresses that Discord would act on, apart from links to its own messages. */
export function liveParts(markdown) {
  const text = protect(markdown).replace(MASKED_LINK, (link, label, url) =>
    url.startsWith("https://discord.com/channels/") ? label : link,
  );
  return text.match(/<[@#][!&]?\d+>|@everyone|@here|https?:\/\/\S+|discord\.gg\/\S+/g) ?? [];
}

export function flatten(components = []) {
  return components.flatMap((part) => [
    part,
    ...flatten(part.components ?? (part.component ? [part.component] : [])),
  ]);
}

export function markdownOf(message) {
  const displays = flatten(message.components).filter((part) => part.type === 10);
  return [message.content, ...displays.map((part) => part.content)].filter(Boolean).join("\n");
}

export const buttonsOf = (message) => flatten(message.components).filter((part) => part.type === 2);

export function toPost({ raw, postedAt, edits, pinged = [] }) {
  const text = [visibleText(markdownOf(raw)), ...raw.attachments.map((file) => file.filename)];
  const buttons = buttonsOf(raw).map((button) => button.label);
  return {
    id: raw.id,
    text: text.filter(Boolean).join("\n"),
    buttons,
    raw,
    postedAt,
    edits,
    pinged,
  };
}
