import { present } from "../../view/sections.ts";
import type { Citation } from "../presentation/sources.ts";
import type { Section } from "../../view/view.ts";
import type { Alias } from "../../engine/record/charter.ts";
import { restoreNames } from "../../text/aliases.ts";

/** A piece of a report, for no format in particular. As in a view, every string is plain text. */
export type Block =
  | { kind: "text"; text: string; tone?: Tone; url?: string | null }
  | { kind: "field"; label: string; text: string }
  | { kind: "list"; items: string[]; tone?: Tone }
  /** Someone's words exactly as stored, so people are in them by label. */
  | { kind: "quote"; lead: string; text: string }
  | { kind: "citation"; citation: Citation }
  | AnswerBlock
  /** The statements that a point rests on. Each is also in the report in its own place. */
  | { kind: "evidence"; from: string; blocks: Block[] }
  | Group;

export type Tone = "headline" | "strong" | "quiet" | "warning";

export interface AnswerBlock {
  kind: "answer";
  sections: Section[];
  /** The citations that the lines' spans point to. */
  citations: Citation[];
}

export interface Group {
  kind: "group";
  heading: string;
  blocks: Block[];
  /** A `folded` group starts closed where a format can do that. */
  look?: "referee" | "dissent" | "decision" | "folded";
}

/** One heading of a document, with a name that a link or a button can carry. */
export interface ReportPart {
  id: string;
  title: string;
  blocks: Block[];
}

type Maybe<T> = T | false | null | undefined;

// Each builder gives nothing when there is nothing to say, so a layout is one list with no conditions.

export function paragraph(text: Maybe<string>, tone?: Tone): Block[] {
  return text ? [{ kind: "text", text, tone }] : [];
}

export function linked(text: string, url: string | null): Block[] {
  return [{ kind: "text", text, url }];
}

export function labelled(label: string, text: Maybe<string>): Block[] {
  return text ? [{ kind: "field", label, text }] : [];
}

export function list(all: Maybe<string>[], tone?: Tone): Block[] {
  const items = present(all);
  return items.length > 0 ? [{ kind: "list", items, tone }] : [];
}

export function quoted(text: Maybe<string>, lead = ""): Block[] {
  return text && text.trim() ? [{ kind: "quote", lead, text }] : [];
}

export function part(id: string, title: string, contents: Block[][]): ReportPart {
  return { id, title, blocks: contents.flat() };
}

export function group(heading: string, contents: Block[][], look?: Group["look"]): Block[] {
  const blocks = contents.flat();
  return blocks.length > 0 ? [{ kind: "group", heading, blocks, look }] : [];
}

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
