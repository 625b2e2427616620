import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { printable } from "../../text/text.ts";
import type { AnswerLine, WrittenAnswer } from "../record/turn.ts";

/** The parser recurses, and its time grows with the square of the depth. No real answer comes near this. */
const TOO_DEEP = /^(?:[ \t]*(?:>|[-+*] |\d+[.)] )){20}|^[ \t]{200}/m;

/** Splits an answer into the lines that critics mark. Every word of it is in one of them. */
export function splitAnswer(markdown: string): WrittenAnswer {
  const answer = printable(markdown).trim();
  const lines: AnswerLine[] = TOO_DEEP.test(answer)
    ? [{ kind: "code", text: answer }]
    : linesIn(new Lexer().blockTokens(answer), 0);
  return { answer, lines: lines.filter(({ text }) => text.trim()) };
}

function linesIn(tokens: Token[], depth: number): AnswerLine[] {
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
      case "code":
        return [{ kind: token.type, text: token.text, ...nesting }];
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
  const inside = linesIn(item.tokens, depth + 1);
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
