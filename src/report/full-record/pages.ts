import { hasVerdict } from "../../engine/steps.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import { button } from "../../view/buttons.ts";
import { bullet, present, section } from "../../view/sections.ts";
import type { Fits, Line, Section, Span, View } from "../../view/view.ts";
import { recordChapters } from "./chapters.ts";
import { t } from "../../words/words.ts";

const FIRST_CHAPTER = "points";
const EXPORTS_PAGE = "exports";
/** Short enough for any page, even if every character needs escaping. */
const PIECE_CHARACTERS = 600;
/** The rest of a text if it fits, else up to a late space or stop, else as many whole characters as fit. */
const PIECE = new RegExp(
  [
    `.{1,${PIECE_CHARACTERS}}$`,
    `.{${PIECE_CHARACTERS / 2},${PIECE_CHARACTERS}}[\\s。！？]`,
    `.{1,${PIECE_CHARACTERS}}(?<!\\u200d)(?![\\p{M}\\p{Emoji_Modifier}\\u200d])`,
    `.{1,${PIECE_CHARACTERS}}`,
  ].join("|"),
  "gsu",
);

/** One page of the full record. `page` is as a button carries it, such as `seat0.2`. */
export function recordPage(record: CouncilRecord, page: string, fits: Fits): View {
  const { id, replay, parent } = record.charter;
  if (page === EXPORTS_PAGE) return exportsPage(id);
  const canInvert = hasVerdict(record) && !replay && parent?.relation !== "inversion";
  const [chapterId, written] = (page || FIRST_CHAPTER).split(".");
  const number = Number(written ?? 0) || 0;
  const chapters = recordChapters(record);
  const chapter = chapters.find((it) => it.id === chapterId);
  const frame = (sections: Section[], hasMore: boolean): View => ({
    title: chapter?.title ?? t("Full record"),
    sections,
    buttons: present([
      hasMore && button(t("Next page"), "record", id, `${chapterId}.${number + 1}`),
      ...chapters.map((it) => it !== chapter && button(it.title, "record", id, it.id)),
      button(t("Export"), "record", id, EXPORTS_PAGE),
      canInvert && button(t("Invert"), "invert", id),
    ]),
  });
  const pages = paginate(
    chapter?.sections ?? [],
    (sections) => fits(frame(sections, true)),
    number + 2,
  );
  return frame(pages[number] ?? section(null, [t("Nothing here.")]), number + 1 < pages.length);
}

function exportsPage(id: string): View {
  return {
    title: t("Export"),
    sections: section(null, [
      bullet(t("Briefing: one web page with the answer and the dissent, to pass on.")),
      bullet(t("ADR: a decision record for a repository.")),
      bullet(t("Markdown file: this full record.")),
      bullet(t("Zip folder: everything, with each exact prompt and reply.")),
      t(
        "“Briefing” and “ADR” hold only the passages that the models quoted, and “Briefing, no thread” not even those. The others hold the whole thread and people's names.",
      ),
    ]),
    buttons: [
      button(t("Briefing"), "export", id, "html"),
      button(t("Briefing, no thread"), "export", id, "html-no-context"),
      button(t("Briefing, whole thread"), "export", id, "html-whole"),
      button(t("ADR"), "export", id, "adr"),
      button(t("ADR, whole thread"), "export", id, "adr-whole"),
      button(t("Markdown file"), "download", id),
      button(t("Zip folder"), "export", id, "folder"),
      button(t("Back to the record"), "record", id),
    ],
  };
}

/** Breaks sections into pages without losing a word, and stops once there are `enough`. */
function paginate(
  sections: Section[],
  fits: (page: Section[]) => boolean,
  enough: number,
): Section[][] {
  const split = sections.map((it) => ({ ...it, lines: it.lines.flatMap(splitLongLine) }));
  const total = split.reduce((sum, { lines }) => sum + lines.length, 0);
  const pages: Section[][] = [];
  let start = 0;
  do {
    const count = mostThatFit(total - start, (it) => fits(sliceLines(split, start, start + it)));
    pages.push(sliceLines(split, start, start + count));
    start += count;
  } while (start < total && pages.length < enough);
  return pages.filter(({ length }) => length > 0);
}

/** From 1 to `most`. Each try renders a whole page, so the step doubles while it fits, and then halves. */
function mostThatFit(most: number, fits: (count: number) => boolean): number {
  const isTaken = (count: number): boolean => count <= most && fits(count);
  let count = 1;
  while (isTaken(count * 2)) count *= 2;
  for (let step = count / 2; step >= 1; step /= 2) if (isTaken(count + step)) count += step;
  return count;
}

/** Lines are counted across the sections. A section that has none goes with the line before it. */
function sliceLines(sections: Section[], start: number, end: number): Section[] {
  let next = 0;
  return sections.flatMap((whole) => {
    const first = next;
    next += whole.lines.length;
    if (first === next) return (first > start || start === 0) && first <= end ? whole : [];
    const lines = whole.lines.slice(Math.max(0, start - first), Math.max(0, end - first));
    return lines.length > 0 ? { ...whole, lines } : [];
  });
}

/** A line as several, if it is too long for one page. Each piece keeps its own formatting. */
function splitLongLine(line: Line): Line[] {
  const split = <T extends Span>(whole: T): T[] =>
    (whole.text.match(PIECE) ?? []).map((text) => ({ ...whole, text }));
  if (!line.spans) return split(line);
  const pieces: Line[] = [];
  for (const span of line.spans.flatMap(split)) {
    const last = pieces.at(-1);
    if (last && last.text.length + span.text.length <= PIECE_CHARACTERS) {
      last.text += span.text;
      last.spans?.push(span);
    } else pieces.push({ ...line, text: span.text, spans: [span] });
  }
  return pieces;
}
