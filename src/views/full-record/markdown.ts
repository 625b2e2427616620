import type { CouncilRecord } from "../../council/record/record.ts";
import { oneLine } from "../../text/text.ts";
import { chaptersOf } from "./chapters.ts";
import type { Line, Section, OutFile } from "../view.ts";

export function recordFile(record: CouncilRecord): OutFile {
  const { id } = record.charter;
  const chapters = chaptersOf(record).flatMap(({ title, sections }) => [
    `## ${escapeMarkdown(title)}`,
    ...sections.map((it) => sectionMarkdown(it, it.heading === title ? null : "###")),
  ]);
  return {
    name: `council-${id}.md`,
    content: `${[`# Council ${id}`, ...chapters].join("\n\n")}\n`,
  };
}

/** One line of text that no renderer reads as HTML, a link, an image or a block of its own. */
export function escapeMarkdown(text: string): string {
  return oneLine(text)
    .replace(/[\\`*[\]<~|]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&")
    .replace(/:(?=\/\/)|(?<=www)\.|@/gi, "\\$&")
    .replace(/^[#>+=-]/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

function sectionMarkdown({ heading, lines }: Section, level: string | null): string {
  const body = lines.map((line, index) => {
    const continuesList = line.style === "bullet" && lines[index - 1]?.style === "bullet";
    return `${continuesList ? "" : "\n"}${lineMarkdown(line)}`;
  });
  const title = heading && level ? [`${level} ${escapeMarkdown(heading)}`] : [];
  return [...title, ...body].join("\n").trim();
}

function lineMarkdown({ text, style, url }: Line): string {
  const escaped = url ? `[${escapeMarkdown(text)}](${url})` : escapeMarkdown(text);
  if (style === "bullet") return `- ${escaped}`;
  return style === "quote" ? `> ${escaped}` : escaped;
}
