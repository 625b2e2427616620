import type { Gathered } from "../council/record/source.ts";
import { clip } from "../text/text.ts";
import type { ReadingSettings } from "./files.ts";

const NAME_CHARACTERS = 60;

/** Every link in the texts ends among the sources or the unread. Together the sources fit `characters`. */
export async function readLinks(
  texts: string[],
  _settings: ReadingSettings & { links: { hosts: string[] } },
  _characters: number,
): Promise<Gathered> {
  const links = texts.join("\n").match(/(?<=https?:\/\/)[^\s<>|)]*[^\s<>|).,;:?!]/gi) ?? [];
  const names = new Set(
    links.map((link) => clip(link.replace(/^[^/]*@|[?#].*/g, ""), NAME_CHARACTERS)),
  );
  return { sources: [], unread: [...names].map((name) => ({ name, cause: "links-off" })) };
}
