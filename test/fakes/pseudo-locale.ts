// A made-up language: English, a third longer, between markers. A fake checks its platform's limits
// on what the bot really sent, and then reads it as English, so that tests need no second wording.
import { isUtf8 } from "node:buffer";
import { IntlMessageFormat } from "intl-messageformat";
import { sourceSentences } from "../../scripts/source-sentences.ts";

/** The usual tag of a pseudo-locale. Its plurals, lists and numbers are English. */
export const PSEUDO = "en-XA";
const [OPEN, FILLER, CLOSE] = ["⟦", "░", "⟧"];
/** The filler comes last, so a label that is clipped loses only that. */
const ADDED = /░+…|[⟦░⟧]/g;
/** The fields of both platforms' payloads that people read. */
const SHOWN = new Set(["text", "content", "label", "title", "description", "placeholder", "name"]);
/** What is the same in every language. */
const NO_LANGUAGE = [
  // Mentions, addresses and entities.
  /<[@#][^>]*>|https?:[^\s|>)]+|&\w+;/g,
  // The names of files and calls, and the ids of statements.
  /[\w-]+\.(?:txt|md|html|zip|\d+)\b|\bcouncil-[\w-]+/g,
  // This is stored in the person's own text, which the models read too.
  /\[secret masked\]/g,
  // Other ids have a digit, or no vowel.
  /\w*\d\w*|\b[b-df-hj-np-tv-xz]{10}\b|YYYY-MM-DD/g,
];
/** The help's lines of exact commands. */
const COMMANDS = /rounds=3$|· tl;dr ·|show ID ·/;

let catalogue;

export function pseudoCatalogue(): Record<string, string> {
  catalogue ??= Object.fromEntries([...sourceSentences().keys].map((key) => [key, lengthen(key)]));
  return catalogue;
}

/** Each line has its own markers, because a platform may show lines apart. */
function lengthen(key: string): string {
  const ast = new IntlMessageFormat(key, "en", undefined, { ignoreTag: true }).getAst();
  const filler = FILLER.repeat(Math.ceil(longestWording(ast) / 3));
  return OPEN + key.replaceAll("\n", `${CLOSE}\n${OPEN}`) + filler + CLOSE;
}

function longestWording(elements): number {
  const lengths = elements.map(({ type, value, options = {} }) =>
    type === 0
      ? value.length
      : Math.max(0, ...Object.values(options).map((it) => longestWording(it.value))),
  );
  return lengths.reduce((sum, length) => sum + length, 0);
}

const inEnglish = (text: string) => text.replace(ADDED, "");

function wordsIn(text: string): string[] {
  const plain = NO_LANGUAGE.reduce(
    (rest, pattern) => rest.replace(pattern, " "),
    text.replace(/[\\\u00AD\u200B]/g, ""),
  );
  return plain.toLowerCase().match(/[a-z]{2,}/g) ?? [];
}

function outsideMarkers(text: string): string {
  let [depth, outside] = [0, ""];
  for (const piece of text.split(/([⟦⟧])/)) {
    if (piece === OPEN) depth += 1;
    // A sentence that began in another block ends here.
    else if (piece === CLOSE && depth === 0) outside = "";
    else if (piece === CLOSE) depth -= 1;
    else if (depth === 0) outside += ` ${piece}`;
  }
  return outside;
}

function shownTexts(value, isShown = true): string[] {
  if (typeof value === "string") return isShown ? [value] : [];
  if (!(value instanceof Object)) return [];
  // Slack's rich text divides a sentence wherever its style changes.
  if (value.type === "rich_text_section") return [value.elements.map((it) => it.text).join("")];
  return Object.entries(value).flatMap(([key, it]) => shownTexts(it, SHOWN.has(key)));
}

function allTexts(value): string[] {
  if (typeof value === "string" || Buffer.isBuffer(value)) return [String(value)];
  return value instanceof Object ? Object.values(value).flatMap(allTexts) : [];
}

/** Reads what the bot sends in the pseudo-locale, and finds the English that no catalogue gave. */
export class PseudoReader {
  #allowed = new Set<string>();
  #labels = new Set<string>();
  #unmarked = new Set<string>();
  #sent = new WeakMap();

  /** Takes every text in `given` as the words of a person, a model, a file or a setting. */
  allow(given) {
    for (const word of allTexts(given).flatMap(wordsIn)) this.#allowed.add(word);
  }

  /** Takes a label from a file as a whole, so that its words hide no stray elsewhere. */
  allowLabel(label: string) {
    this.#labels.add(label.toLowerCase());
  }

  /** A payload or a text as it would have been in English. */
  read(payload) {
    for (const text of shownTexts(payload))
      for (const line of outsideMarkers(text).split("\n")) this.#unmarked.add(line.trim());
    const english = JSON.parse(inEnglish(JSON.stringify(payload)));
    if (english instanceof Object) this.#sent.set(english, payload);
    return english;
  }

  /** A file is not searched for stray English, since some formats stay English. */
  readFile(content: Buffer): Buffer {
    return isUtf8(content) ? Buffer.from(inEnglish(String(content))) : content;
  }

  /** The payload that `read` gave this for. */
  asSent(english) {
    return this.#sent.get(english) ?? english;
  }

  /** The stray English since the last call. */
  takeStrays(): string[] {
    const lines = [...this.#unmarked];
    this.#unmarked.clear();
    return lines.flatMap((line) => {
      if (this.#labels.has(line.toLowerCase()) || COMMANDS.test(line)) return [];
      const strays = wordsIn(line).filter((word) => !this.#isAllowed(word, line));
      return strays.length > 0 ? `Stray English (${strays.join(", ")}): ${line}` : [];
    });
  }

  #isAllowed(word: string, line: string): boolean {
    if (this.#allowed.has(word)) return true;
    const isClipped = line.toLowerCase().includes(`${word}…`);
    return isClipped && this.#allowed.values().some((it) => it.startsWith(word));
  }
}
