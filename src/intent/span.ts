// Finds exact phrases in a message, whatever their case, emphasis or kind of punctuation.
import { memo } from "../lib/memo.ts";

/** Each row has the phrases that mean one thing. */
export type PhraseTable<Meaning> = [phrases: string[], meaning: Meaning][];

const QUOTED = new RegExp(
  [
    /```[^]*?(?:```|(?![^]))/u,
    /``[^`]+``|`[^`]+`/u,
    /^(?:>>>|&gt;&gt;&gt;)[^]*/u,
    /^(?:>|&gt;).*/u,
    /(?<!\d)"[^"\n]*"|「[^「」\n]*」|『[^『』\n]*』/u,
    /(?<![\p{L}\p{N}])'(?:[^'\n]|(?<=\p{L})'(?=\p{L}))*'(?!\p{L})/u,
    /~~?[^~\s\d][^~\n]*~~?/u,
    /https?:\/\/\S+/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gmu",
);
const MENTION = /(?<![a-z\d])@council(?![a-z\d-])/giu;
const EMOJI_NAME = /(?<![\p{L}\p{N}]):[a-z+][\w+-]{0,40}:/gu;
/** Takes the place of quoted text: a letter, so that it counts as words, that is in no phrase. */
const HIDDEN = "ǂ";

const coverWith = (character: string) => (found: string) => character.repeat(found.length);

const patternFor = memo((phrases: string[]): RegExp => {
  const longestFirst = phrases
    .toSorted((a, b) => b.length - a.length)
    .map((it) => it.replaceAll(/[ -]/gu, String.raw`[\s*_-]+`).replaceAll("'", "'?"));
  return new RegExp(String.raw`^[\s*_¡¿]{0,40}(?:${longestFirst.join("|")})(?![\p{L}\p{N}])`, "iu");
});

const phrasesIn = memo((table: PhraseTable<unknown>) => table.flatMap(([phrases]) => phrases));

/** A stretch of a message. Each `after` method gives what follows a match at its start, or null. */
export class Span {
  readonly typed: string;
  /** Where phrases are sought. It is as long as `typed`. */
  readonly plain: string;

  constructor(typed: string, plain: string) {
    this.typed = typed;
    this.plain = plain;
  }

  /** A mention ends a sentence, as a full-width stop does. */
  static of(typed: string): Span {
    const plain = typed
      .replaceAll(/[‘’ʼ]/gu, "'")
      .replaceAll(/[“”„«»]/gu, '"')
      .replaceAll(/[。！？]/gu, "\n")
      .replaceAll(/[、，]/gu, ",")
      .replaceAll(/[＂-～]/gu, (wide) => wide.normalize("NFKC"))
      .replaceAll(/[\p{Cf}\r\t\u00A0\u202F\u3000]/gu, coverWith(" "))
      .replaceAll(QUOTED, coverWith(HIDDEN))
      .replaceAll(EMOJI_NAME, coverWith("☺"))
      .replaceAll(MENTION, coverWith("\n"));
    return new Span(typed, plain);
  }

  slice(from: number, to?: number): Span {
    return new Span(this.typed.slice(from, to), this.plain.slice(from, to));
  }

  afterPattern(pattern: RegExp): Span | null {
    const found = pattern.exec(this.plain);
    return found && this.slice(found[0].length);
  }

  after(phrases: string[]): Span | null {
    return this.afterPattern(patternFor(phrases));
  }

  afterColon(): Span | null {
    return this.afterPattern(/^[\s*_]*(?::|[—–]|--?(?=\s))/u);
  }

  skipComma(): Span {
    return this.afterPattern(/^[\s*_]{0,40}[,;(]/u) ?? this;
  }

  lookUp<Meaning>(table: PhraseTable<Meaning>): { meaning: Meaning; rest: Span } | null {
    const rest = this.after(phrasesIn(table));
    const row = rest && table.find(([it]) => this.after(it)?.plain.length === rest.plain.length);
    return row ? { meaning: row[1], rest } : null;
  }

  /** Only punctuation, emoji and mentions are left. */
  isBlank(): boolean {
    return !/[\p{L}\p{N}]/u.test(this.plain);
  }

  /** The words as typed, without the mention and the marks that belong to the request around them. */
  typedWords(): string {
    if (this.isBlank()) return "";
    const words = this.typed
      .replace(/^(?:@council\b|[\s,;:!?)、，。！？：]|[.*_]+(?=[\s,:])){1,40}/iu, "")
      .trimEnd()
      .replace(/[\s,]{0,9}@council$/iu, "");
    const [, inner = words, mark = ""] = /^([^]*[^\s*_])([*_]){1,3}$/u.exec(words) ?? [];
    return inner.includes(mark) ? words : inner;
  }
}
