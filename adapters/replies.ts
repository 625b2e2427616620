// How a reply reaches a person despite a platform's limits on length, time and access.
import type { Answer } from "../src/chat/contract.ts";
import { notice, smallPrint } from "../src/view/sections.ts";
import type { Fits, Form, Line, Section, View } from "../src/view/view.ts";
import { plainSections } from "./plain-text.ts";
import { halveLine, runs } from "./views.ts";
import { t } from "../src/words/words.ts";

/** A Slack `response_url` takes five messages, and Discord promises no more follow-ups than that. */
const MAX_MESSAGES = 5;

type Message = Extract<Answer, { kind: "notice" | "file" }>;

/** A line with its section, or with null the section's heading. */
type Row = { section: Section; line: Line | null };

/** A view as private messages. What they cannot hold is a file in the last of them. */
export function splitIntoMessages(view: View, fits: Fits): [Message, ...Message[]] {
  if (fits(view)) return [{ kind: "notice", view }];
  const page = (rows: Row[], isContinued: boolean): View => ({
    ...view,
    sections: [...(isContinued ? smallPrint([t("Continued")]) : []), ...toSections(rows)],
  });
  const hasRoom = (rows: Row[]): boolean => fits(page(rows, true));
  const pages: Row[][] = [];
  let rest = view.sections.flatMap(toRows);
  while (rest.length > 0 && pages.length < MAX_MESSAGES) {
    const [taken, left] = takePage(rest, hasRoom);
    if (left.length > 0 && pages.length === MAX_MESSAGES - 1) break;
    pages.push(taken);
    rest = left;
  }
  const [first = [], ...later] = pages;
  const message = (rows: Row[]): Message => ({
    kind: "notice",
    view: page(rows, rows !== first && rows[0]?.line !== null),
  });
  return [message(first), ...later.map(message), ...(rest.length > 0 ? [restAsFile(rest)] : [])];
}

function restAsFile(rows: Row[]): Message {
  return {
    kind: "file",
    private: true,
    view: notice(t("The rest is too long for messages, so it is in a file.")),
    file: { name: "council-rest.txt", content: plainSections(toSections(rows)) },
  };
}

/** As many rows as fit, and at least one. A row that no page holds is halved. */
function takePage(rows: Row[], hasRoom: (rows: Row[]) => boolean): [taken: Row[], left: Row[]] {
  let count = 0;
  while (count < rows.length && hasRoom(rows.slice(0, count + 1))) count += 1;
  const next = rows[count];
  const end = rows.slice(0, count + 1).findLastIndex((_, at) => at > 0 && canBeginPage(rows, at));
  if (!next) return [rows, []];
  const halves = next.line && (end < 0 || !hasRoom([next])) && halveLine(next.line);
  if (halves)
    return takePage(
      rows.toSpliced(count, 1, ...halves.map((line) => ({ ...next, line }))),
      hasRoom,
    );
  const cut = end > 0 ? end : Math.max(count, 1);
  return [rows.slice(0, cut), rows.slice(cut)];
}

/** A note stays under its line, and an answer's first line under what introduces it. */
function canBeginPage(rows: Row[], at: number): boolean {
  const [above, row] = [rows[at - 1], rows[at]];
  if (above?.line === null || row?.line?.style === "note") return false;
  return !row?.section.isAnswer || above?.section.isAnswer === true;
}

function toRows(section: Section): Row[] {
  return [...(section.heading ? [null] : []), ...section.lines].map((line) => ({ section, line }));
}

function toSections(rows: Row[]): Section[] {
  return runs(rows, (it) => it.section).map(([section, own]) => ({
    ...section,
    heading: own[0]?.line === null ? section.heading : undefined,
    lines: own.flatMap(({ line }) => line ?? []),
  }));
}

/** Tries each way to reach a person until one works. If none does, rejects as the last did. */
export async function byAnyRoute(routes: (() => Promise<unknown>)[]): Promise<void> {
  for (const [index, route] of routes.entries()) {
    try {
      await route();
      return;
    } catch (error) {
      if (index === routes.length - 1) throw error;
    }
  }
}

/** A command has no button to press again, so it gets one, and what was typed after it. */
export function lateForm({ title, action, fields }: Form): View {
  const typed = fields.flatMap((it) =>
    it.kind !== "person" && it.value ? t("You wrote: {text}", { text: it.value }) : [],
  );
  const lead = t("The form did not open in time. This button opens it.");
  const lines = [lead, ...typed].map((text) => ({ text }));
  return { title: lead, sections: [{ lines }], buttons: [{ label: title, action }] };
}
