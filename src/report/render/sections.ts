import { citationLead } from "../presentation/sources.ts";
import { bullet, link, quote } from "../../view/sections.ts";
import type { Line, Section } from "../../view/view.ts";
import type { Block } from "../document/blocks.ts";
import { t } from "../../words/words.ts";

/** For chat and the terminal, which have one level of heading. */
export function blockSections(blocks: Block[], heading?: string): Section[] {
  let open: Section = { ...(heading && { heading }), lines: [] };
  const sections = [open];
  for (const block of blocks) {
    if (block.kind !== "group" && block.kind !== "answer") {
      open.lines.push(...blockLines(block));
      continue;
    }
    // A section needs a line, and an answer's section may hold none of the bot's.
    if (open.heading && open.lines.length === 0)
      sections.splice(-1, 1, {
        lines: [{ text: open.heading, spans: [{ text: open.heading, bold: true }] }],
      });
    open = { lines: [] };
    const inner =
      block.kind === "group" ? blockSections(block.blocks, block.heading) : block.sections;
    sections.push(...inner, open);
  }
  return sections.filter(({ lines }) => lines.length > 0);
}

function blockLines(block: Block): Line[] {
  const rows = (text: string): string[] => text.split("\n").filter((row) => row.trim());
  switch (block.kind) {
    case "text":
      return rows(block.text).map((row) => link(row, block.url ?? null));
    case "field":
      return rows(`${block.label}: ${block.text}`).map((text) => ({ text }));
    case "list":
      return block.items.map(bullet);
    case "quote":
      return [...(block.lead ? [{ text: `${block.lead}:` }] : []), ...rows(block.text).map(quote)];
    case "citation":
      return [
        {
          text: t("{lead}: “{words}”", {
            lead: citationLead(block.citation),
            words: block.citation.quote,
          }),
        },
      ];
    default:
      return block.kind === "evidence" ? block.blocks.flatMap(blockLines) : [];
  }
}
