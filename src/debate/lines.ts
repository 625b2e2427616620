import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { printable } from "../text/text.ts";
import type { AnswerLine, WrittenAnswer } from "../engine/record/turn.ts";

/** Nesting that no real answer comes near. The parser's time grows with the square of the depth. */
const TOO_DEEP = /^(?:[ \t]*(?:>|[-+*][ \t]|\d+[.)][ \t])){20}|^[ \t]{200}/m;

/** More than a real paragraph has. The parser's time grows with the square of their number. */
const MOST_EMPHASIS_MARKS = 300;

/** Splits an answer into the lines that critics mark. Every word of it is in one of them. */
export function splitAnswer(markdown: string): WrittenAnswer {
  const answer = printable(markdown).trim();
  const lines: AnswerLine[] = TOO_DEEP.test(answer)
    ? [{ kind: "code", text: answer }]
    : splitTokens(new Lexer().blockTokens(answer), 0);
  return { answer, lines: lines.filter(({ text }) => text.trim()) };
}

/** A line's words with their emphasis and code. */
export function inlineTokens(text: string): Token[] {
  const marks = text.match(/[*_~[`]/g)?.length ?? 0;
  return marks > MOST_EMPHASIS_MARKS ? [{ type: "text", raw: text, text }] : Lexer.lexInline(text);
}

function splitTokens(tokens: Token[], depth: number): AnswerLine[] {
  const nesting = depth > 0 ? { depth } : {};
  return (tokens as MarkedToken[]).flatMap((token): AnswerLine[] => {
    switch (token.type) {
      case "space":
      case "hr":
      case "checkbox":
        return [];
      case "list":
        return token.items.flatMap((item, index) =>
          itemLines(item, token.ordered ? { number: Number(token.start) + index } : {}, depth),
        );
      case "blockquote":
        return [{ kind: "quote", text: token.text.trim(), ...nesting }];
      case "heading":
        return [{ kind: "heading", text: token.text, ...nesting }];
      case "code": {
        // One word after the fence names a language. More are something that the writer says.
        const caption = /\s/.test(token.lang ?? "") ? `${token.lang}\n` : "";
        return [{ kind: "code", text: caption + token.text, ...nesting }];
      }
      // Chat has no tables, and columns line up only in code.
      case "table":
        return [{ kind: "code", text: token.raw.trim(), ...nesting }];
      case "paragraph":
      case "text":
        return [{ kind: "paragraph", text: token.text.trim(), ...nesting }];
      default:
        return [{ kind: "paragraph", text: token.raw.trim(), ...nesting }];
    }
  });
}

/** An item's first paragraph carries its marker. Whatever else it holds is nested under that. */
function itemLines(
  item: Tokens.ListItem,
  marker: { number?: number },
  depth: number,
): AnswerLine[] {
  const inside = splitTokens(item.tokens, depth + 1);
  const [first, ...rest] = inside;
  const box = item.task && !item.loose ? `[${item.checked ? "x" : " "}] ` : "";
  if (first?.kind === "paragraph" || first?.kind === "heading")
    return [
      { kind: "item", text: box + first.text, ...marker, ...(depth > 0 && { depth }) },
      ...rest,
    ];
  // The parser takes a lone figure such as "42." for an empty item.
  return first || marker.number === undefined
    ? inside
    : [{ kind: "paragraph", text: item.raw.trim() }];
}
