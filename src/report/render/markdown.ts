import { citationLead, safeLink } from "../presentation/sources.ts";
import type { Line, Span } from "../../view/view.ts";
import type { Block } from "../document/blocks.ts";
import { blockquote, bullets, codeBlock, codeSpan, field, inline, quotation } from "./markup.ts";
import { t } from "../../words/words.ts";

const FORMATS = ["bold", "italic", "code", "url"] as const;

/** `level` is that of a group's heading. */
export function blocksMarkdown(blocks: Block[], level: number): string[] {
  return blocks.flatMap((block): string | string[] => {
    switch (block.kind) {
      case "text":
        return spanMarkdown({
          text: block.text,
          url: block.url ?? undefined,
          ...(block.tone === "strong" && { bold: true }),
        });
      case "field":
        return field(inline(block.label), block.text);
      case "list":
        return bullets(block.items);
      case "quote":
        return [...(block.lead ? [`${inline(block.lead)}:`] : []), quotation(block.text)];
      case "citation":
        return [`${inline(citationLead(block.citation))}:`, quotation(block.citation.quote)];
      case "answer":
        return answerMarkdown(block.sections.flatMap(({ lines }) => lines));
      case "evidence":
        return [`**${inline(t("Evidence"))}:**`, ...blocksMarkdown(block.blocks, level)];
      case "group":
        return [
          `${"#".repeat(level)} ${inline(block.heading)}`,
          ...blocksMarkdown(block.blocks, level + 1),
        ];
    }
  });
}

/** The seat's words are a block quotation. A note stands outside it, where no answer can write. */
function answerMarkdown(lines: Line[]): string {
  let deepest = 0;
  const rows = lines.map((line, index) => {
    // Markdown reads an item as code if it is indented under no other item.
    const depth = Math.min(line.depth ?? 0, deepest);
    deepest = line.style === "note" ? 0 : depth + Number(line.style === "bullet");
    const isApart = line.style === "note" || lines[index - 1]?.style === "note";
    const gap = index === 0 ? "" : isApart ? "\n\n" : "\n>\n";
    if (line.style === "note") return `${gap}${inline(line.text)}`;
    return gap + blockquote(lineMarkdown(line).replace(/^/gm, "    ".repeat(depth)));
  });
  return rows.join("");
}

function lineMarkdown({ text, spans = [{ text }], style, number }: Line): string {
  if (style === "code") return codeBlock(text);
  const written = joined(spans).map(spanMarkdown).join("").trim();
  const words = spans.some(({ struck }) => struck) ? `~~${written}~~` : written;
  if (style === "bullet") return `${number === undefined ? "-" : `${number}.`} ${words}`;
  return style === "quote" ? `> ${words}` : words;
}

/** Escaped one by one, `https:` and `//x.io` would join into a link. */
function joined(spans: Span[]): Span[] {
  const runs: Span[] = [];
  for (const span of spans) {
    const last = runs.at(-1);
    if (last && FORMATS.every((key) => last[key] === span[key])) last.text += span.text;
    else runs.push({ ...span });
  }
  return runs;
}

function spanMarkdown({ text, bold, italic, code, url }: Span): string {
  if (!text.trim()) return " ";
  const marks = `${bold ? "**" : ""}${italic ? "*" : ""}`;
  const words = `${marks}${code ? codeSpan(text) : inline(text)}${marks}`;
  const address = safeLink(url ?? null);
  const [before, after] = [/^\s/, /\s$/].map((edge) => (edge.test(text) ? " " : ""));
  return `${before}${address ? `[${words}](${address})` : words}${after}`;
}
