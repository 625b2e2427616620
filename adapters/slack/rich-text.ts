// Rich text holds its words apart from their formatting, so nothing in them needs escaping, and
// emphasis works inside a word, as Japanese and Chinese need.
import type { types } from "@slack/bolt";
import type { Line, Span } from "../../src/view/view.ts";
import { joinSpans, listDepth, listMarker, spanRows } from "../views.ts";
import { breakAddresses } from "./markup.ts";

export type RichLine = Line & { opensSection?: boolean };

/** Slack's types lack `offset`, the number of items that an ordered list skips. */
type List = types.RichTextList & { offset?: number };

export function richText(lines: RichLine[]): types.RichTextBlock {
  const elements: (Exclude<types.RichTextBlockElement, types.RichTextList> | List)[] = [];
  let paragraphs: Span[] = [];
  const endParagraphs = (): void => {
    if (paragraphs.length > 0) elements.push(section(paragraphs));
    paragraphs = [];
  };
  for (const line of lines) {
    const spans = spanRows(line).flatMap((row, at) => (at > 0 ? [{ text: "\n" }, ...row] : row));
    const text = spans.map((it) => it.text).join("");
    if (text.trim() === "") continue;
    const isListed = listMarker(line) !== "";
    if (!isListed && line.style === undefined) {
      // Neighbours share one element, because each element counts against the message's size.
      if (paragraphs.length > 0) paragraphs.push({ text: "\n" });
      if (line.opensSection && paragraphs.length + elements.length > 0)
        paragraphs.push({ text: "\n" });
      paragraphs.push({ text: "    ".repeat(listDepth(line)) }, ...spans);
      continue;
    }
    endParagraphs();
    if (line.style === "code") {
      elements.push({ type: "rich_text_preformatted", elements: [{ type: "text", text }] });
    } else if (line.style === "quote") {
      elements.push({ type: "rich_text_quote", elements: joinSpans(spans).map(inline) });
    } else {
      const list = listFor(line, spans);
      const last = elements.at(-1);
      if (last?.type === "rich_text_list" && continues(last, list))
        last.elements.push(...list.elements);
      else elements.push(list);
    }
  }
  endParagraphs();
  return { type: "rich_text", elements };
}

function listFor(line: Line, spans: Span[]): List {
  const { number } = line;
  // Slack counts from 1, so an item numbered 0 says so itself.
  const item = number === 0 ? [{ text: listMarker(line) }, ...spans] : spans;
  return {
    type: "rich_text_list",
    style: number ? "ordered" : "bullet",
    indent: listDepth(line),
    ...(number && { offset: number - 1 }),
    elements: [section(item)],
  };
}

function continues(list: List, next: List): boolean {
  const offset = list.offset === undefined ? undefined : list.offset + list.elements.length;
  return list.indent === next.indent && offset === next.offset;
}

function section(spans: Span[]): types.RichTextSection {
  return { type: "rich_text_section", elements: joinSpans(spans).map(inline) };
}

function inline({ text, url, bold, italic, code, struck: strike }: Span): types.RichTextElement {
  const style = (bold ?? italic ?? code ?? strike) && { style: { bold, italic, code, strike } };
  if (url) return { type: "link", url, text, ...style };
  // Code is there to be copied, and Slack previews no address in it.
  return { type: "text", text: code ? text : breakAddresses(text), ...style };
}
