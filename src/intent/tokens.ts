const KINDS = ["quoted", "mention", "emoji", "word", "symbol", "pause"] as const;

export interface Token {
  kind: (typeof KINDS)[number];
  /** Lower case, without apostrophes or hyphens: "Let’s" reads "lets". Empty when quoted. */
  value: string;
  /** Offsets in the original text. */
  start: number;
  end: number;
}

/** Each is one token, so nothing inside can be read as a request. */
const QUOTED = [
  /```[^]*?(?:```|(?![^]))/u,
  /``[^`]+``|`[^`]+`/u,
  /^(?:>>>|&gt;&gt;&gt;)[^]*/u,
  /^(?:>|&gt;).*/u,
  /(?<!\d)"[^"\n]*"/u,
  /(?<![\p{L}\p{N}])'(?:[^'\n]|(?<=\p{L})'(?=\p{L}))*'(?!\p{L})/u,
  /~~?[^~\s\d][^~\n]*~~?/u,
  /https?:\/\/\S+/u,
];

const PATTERNS: Record<Token["kind"], RegExp[]> = {
  quoted: QUOTED,
  mention: [/(?<![\p{L}\p{N}])@council(?![\p{L}\p{N}-])/u],
  emoji: [/(?<![\p{L}\p{N}]):[a-z+][\w+-]{0,40}:/u, /[\p{Extended_Pictographic}\p{EMod}^↑]/u],
  word: [/\d+\.\d+/u, /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:['_-][\p{L}\p{N}\p{M}]+)*/u],
  // A bullet, and the sign in "-5", "--force" or ".NET", belong to what follows them.
  symbol: [/^[-*](?= )/u, /(?<=[\s(])(?:--?|\.)(?=\w)/u, /[^\s*_.,:;!?…—–\p{Cf}\p{M}-]/u],
  pause: [/[.,:;!?…—–\n-]/u],
};

// What no pattern takes is skipped: spaces, and the marks for bold and italics.
const TOKEN = new RegExp(
  KINDS.map((kind) => `(${PATTERNS[kind].map(({ source }) => source).join("|")})`).join("|"),
  "gimu",
);

export function tokenize(text: string): Token[] {
  // One character for one, so that offsets hold.
  const plain = text.replaceAll(/[‘’ʼ]/gu, "'").replaceAll(/[“”„«»]/gu, '"');
  return Array.from(plain.matchAll(TOKEN), (match) => {
    const kind = KINDS.find((_, group) => match[group + 1] !== undefined) ?? "symbol";
    const end = match.index + match[0].length;
    return { kind, value: valueOf(kind, match[0]), start: match.index, end };
  });
}

function valueOf(kind: Token["kind"], text: string): string {
  if (kind === "quoted") return "";
  return kind === "word" ? text.toLowerCase().replaceAll(/['-]/gu, "") : text;
}
