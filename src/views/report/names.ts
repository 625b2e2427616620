import type { Alias } from "../../council/record/charter.ts";
import { restoreNames } from "../../text/aliases.ts";
import type { Citation } from "../presentation/sources.ts";
import type { Block } from "./blocks.ts";

/** Puts people's names where models wrote labels. Not for what a person typed after the council. */
export function withNames(blocks: Block[], aliases: Alias[]): Block[] {
  const say = (text: string): string => restoreNames(text, aliases);
  const cited = ({ from, quote, ...rest }: Citation): Citation => ({
    ...rest,
    quote: say(quote),
    from: from && { ...from, name: say(from.name), text: say(from.text) },
  });
  const named = (block: Block): Block => {
    switch (block.kind) {
      case "list":
        return { ...block, items: block.items.map(say) };
      case "citation":
        return { ...block, citation: cited(block.citation) };
      case "answer":
        return { ...block, citations: block.citations.map(cited) };
      case "evidence":
        return { ...block, blocks: block.blocks.map(named) };
      case "group":
        return { ...block, heading: say(block.heading), blocks: block.blocks.map(named) };
      case "quote":
        return { ...block, lead: say(block.lead), text: say(block.text) };
      default:
        return { ...block, text: say(block.text) };
    }
  };
  return blocks.map(named);
}
