import { hasVerdict } from "../../council/flow/steps.ts";
import type { CouncilRecord } from "../../council/record/record.ts";
import { button } from "../actions.ts";
import { present, section } from "../sections.ts";
import type { Fits, Line, Section, View } from "../view.ts";
import { chaptersOf } from "./chapters.ts";

const FIRST_CHAPTER = "points";
/** Short enough for any page, even if every character needs escaping. */
const PIECE = /.{1,600}(?:\s|$)|.{1,600}/gsu;

/** One page of the full record. `page` is as a button carries it, such as `seat0.2`. */
export function recordPage(record: CouncilRecord, page: string, fits: Fits): View {
  const { id, replay, parent } = record.charter;
  const canInvert = hasVerdict(record) && !replay && parent?.relation !== "inversion";
  const [chapterId, written] = (page || FIRST_CHAPTER).split(".");
  const number = Number(written ?? 0) || 0;
  const chapters = chaptersOf(record);
  const chapter = chapters.find((it) => it.id === chapterId);
  const frame = (sections: Section[], hasMore: boolean): View => ({
    title: chapter?.title ?? "Full record",
    sections,
    buttons: present([
      hasMore && button("Next page", "record", id, `${chapterId}.${number + 1}`),
      ...chapters.map((it) => it !== chapter && button(it.title, "record", id, it.id)),
      button("Markdown file", "download", id),
      button("Briefing", "export", id, "html"),
      button("Briefing, no thread", "export", id, "html-no-context"),
      button("ADR", "export", id, "adr"),
      button("Zip folder", "export", id, "folder"),
      canInvert && button("Invert", "invert", id),
    ]),
  });
  const pages = paginate(
    chapter?.sections ?? [],
    (sections) => fits(frame(sections, true)),
    number + 2,
  );
  return frame(pages[number] ?? section(null, ["Nothing here."]), number + 1 < pages.length);
}

/** Breaks sections into pages without losing a word, and stops once there are `enough`. */
function paginate(
  sections: Section[],
  fits: (page: Section[]) => boolean,
  enough: number,
): Section[][] {
  const pages: Section[][] = [];
  let page: Section[] = [];
  for (const whole of sections) {
    let part: Section = { ...whole, lines: [] };
    for (const line of whole.lines.flatMap(piecesOf)) {
      const longer = { ...part, lines: [...part.lines, line] };
      if (fits([...page, longer])) {
        part = longer;
        continue;
      }
      pages.push(part.lines.length > 0 ? [...page, part] : page);
      if (pages.length === enough) return pages;
      page = [];
      part = { ...whole, lines: [line] };
    }
    page.push(part);
  }
  return page.length > 0 ? [...pages, page] : pages;
}

function piecesOf(line: Line): Line[] {
  return (line.text.match(PIECE) ?? []).map((text) => ({ ...line, text }));
}
