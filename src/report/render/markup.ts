import { Document, Scalar, visit } from "yaml";
import { oneLine, printable } from "../../text/text.ts";
import { present } from "../../view/sections.ts";

/** Markdown in which every outside text is already escaped. An empty one is left out. */
export type Markdown = string | false | null | undefined;

export interface ExportedFile {
  path: string;
  text: string;
}

export function page(blocks: Markdown[]): string {
  return `${present(blocks).join("\n\n")}\n`;
}

/** Nothing when there is nothing to put under the heading, unless `otherwise` is given. */
export function under(heading: string, blocks: Markdown[], otherwise?: string): string[] {
  const body = present(blocks);
  if (body.length > 0) return [heading, ...body];
  return otherwise ? [heading, otherwise] : [];
}

/** One line of text that no renderer reads as HTML, a link, an image or a block of its own. */
function escapeMarkdown(text: string): string {
  return oneLine(text)
    .replace(/[\\`*[\]<~|]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&")
    .replace(/:(?=\/\/)|(?<=www)\.|@/gi, "\\$&")
    .replace(/^[#>+=-]/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

/** Outside text within a line. A run of `#` could pass for one of the format's headings. */
export function inline(text: string): string {
  return escapeMarkdown(text).replace(/(?<=#)#|(?<= )#$/g, "\\#");
}

export function field(label: string, value: string | null | undefined): string {
  return value ? `**${label}:** ${inline(value)}` : "";
}

export function bullets(items: string[]): string {
  return items.map((item) => `- ${inline(item)}`).join("\n");
}

export function table(head: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  return [head, head.map(() => "---"), ...rows.map((row) => row.map(inline))].map(line).join("\n");
}

/** Marks that open nothing when they stand alone. Prose is full of them: `~40 jobs`, `< 5 ms`. */
const LONE_MARKS = /^([^~]+)~(?=[^~]*$)|<(?=[\s\d=][^>]*$)/g;

/**
 * Someone's words, unchanged in the file as well as on the screen, so that they can be searched for.
 * Backslashes would change them, so words that could be read as markup are set as code.
 */
export function quotation(words: string): string {
  const text = printable(words).trim();
  const plain = text.replace(LONE_MARKS, "$1x");
  if (escapeMarkdown(plain) === plain) return `> ${text}`;
  return blockquote(text === oneLine(text) ? codeSpan(text) : codeBlock(text));
}

export function blockquote(markdown: string): string {
  const lines = markdown.split(/[\n\u2028\u2029]/);
  return lines.map((line) => (line ? `> ${line}` : ">")).join("\n");
}

export function codeSpan(text: string): string {
  return `${ticksAround(text)} ${oneLine(text)} ${ticksAround(text)}`;
}

export function codeBlock(text: string): string {
  const fence = ticksAround(text).padEnd(3, "`");
  return `${fence}text\n${printable(text)}\n${fence}`;
}

function ticksAround(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(longest + 1);
}

/** A renderer that does not know front matter reads it as Markdown, so markup is written as escapes. */
export function frontMatter(values: object): string {
  const markup = /[<[#`*~]|\b_|_\b|:(?=\/\/)|(?<=www)\.|@/gi;
  const document = new Document(values, { compat: "yaml-1.1" });
  visit(document, {
    Scalar(_, scalar) {
      if (typeof scalar.value !== "string") return;
      const text = oneLine(scalar.value);
      scalar.value = text;
      if (text.search(markup) >= 0) scalar.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return `---\n${document.toString({ lineWidth: 0 }).replace(markup, unicodeEscape)}---`;
}

/** The format's tools find the block's end by its backticks, and put the data into a page. */
export function jsonBlock(data: object): string {
  const flat = (_: string, value: unknown): unknown =>
    typeof value === "string" ? oneLine(value) : value;
  const json = JSON.stringify(data, flat, 2).replace(/`(?=``)|<(?=[/!a-z])/gi, unicodeEscape);
  return `\`\`\`json\n${json}\n\`\`\``;
}

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
