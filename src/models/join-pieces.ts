import { StringDecoder } from "node:string_decoder";
import { setImmediate } from "node:timers/promises";

/** At most this much is held back, so that the reader can still end a reply that never would. */
const HELD_CHARACTERS = 16_000;

/** An event with a piece of the answer, in OpenAI's two protocols or Anthropic's. */
const PIECE =
  /^((?:event: .*\n)?data: .*?"(?:content|delta|text_delta","text)": ?")((?:[^"\\\n]|\\.)+)(".*)$/;
/** What vendors vary from one such event to the next, and nobody reads. */
const PADDING = /"sequence_number":\d+|"obfuscation":"[^"]*"| +/g;

interface Piece {
  before: string;
  /** As JSON has it, with its escapes. */
  text: string;
  after: string;
}

/**
 * Joins neighbouring server-sent events that differ only in their piece of the answer. The SDK takes
 * each event through three streams and a schema, and Council shows no reply before it is whole.
 */
export async function* joinPieces(body: AsyncIterable<Buffer>): AsyncGenerator<Buffer, undefined> {
  const joiner = new Joiner();
  try {
    for await (const bytes of body) {
      joiner.add(bytes);
      if (joiner.isFull) yield Buffer.from(joiner.flush());
    }
  } catch (error) {
    yield Buffer.from(joiner.flush());
    // A web stream that fails drops what it has queued, so the reader gets its turn first.
    await setImmediate();
    throw error;
  }
  yield Buffer.from(joiner.flush());
}

class Joiner {
  readonly #decoder = new StringDecoder();
  #joined = "";
  #last: Piece | null = null;
  #unfinished = "";

  get isFull(): boolean {
    const length = this.#joined.length + (this.#last?.text.length ?? 0) + this.#unfinished.length;
    return length > HELD_CHARACTERS;
  }

  add(bytes: Buffer): void {
    const events = (this.#unfinished + this.#decoder.write(bytes)).split(/\r?\n\r?\n/);
    this.#unfinished = events.pop() ?? "";
    for (const event of events) {
      const piece = pieceOf(event);
      if (piece && this.#last && areAlike(this.#last, piece)) {
        this.#last.text += piece.text;
        continue;
      }
      this.#joined += eventOf(this.#last) + (piece ? "" : `${event}\n\n`);
      this.#last = piece;
    }
  }

  flush(): string {
    const all = this.#joined + eventOf(this.#last) + this.#unfinished;
    this.#joined = this.#unfinished = "";
    this.#last = null;
    return all;
  }
}

function eventOf(piece: Piece | null): string {
  return piece ? `${piece.before}${piece.text}${piece.after}\n\n` : "";
}

function pieceOf(event: string): Piece | null {
  const [, before, text, after] = (event.length < HELD_CHARACTERS && PIECE.exec(event)) || [];
  return before && text && after ? { before, text, after } : null;
}

function areAlike(one: Piece, other: Piece): boolean {
  return isSame(one.before, other.before) && isSame(one.after, other.after);
}

function isSame(one: string, other: string): boolean {
  return one === other || one.replace(PADDING, "") === other.replace(PADDING, "");
}
