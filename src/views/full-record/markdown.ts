import type { CouncilRecord } from "../../council/record/record.ts";
import { blocksMarkdown } from "../report/render/markdown.ts";
import { inline, page } from "../report/render/markup.ts";
import type { OutFile } from "../view.ts";
import { recordParts } from "./chapters.ts";

export function recordFile(record: CouncilRecord): OutFile {
  const { id } = record.charter;
  const parts = recordParts(record).flatMap(({ title, blocks }) => [
    `## ${inline(title)}`,
    ...blocksMarkdown(blocks, 3),
  ]);
  return { name: `council-${id}.md`, content: page([`# Council ${id}`, ...parts]) };
}
