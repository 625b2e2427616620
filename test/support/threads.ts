// Invented threads, each with what a good answer holds, as councils on the pure rules.
import { readFileSync } from "node:fs";
import { aliasesFor } from "../../src/text/aliases.ts";
import { convene } from "./council.ts";

const MORNING = Date.UTC(2026, 11, 31, 9);
const MINUTE = 60_000;

/** The thread's last message asks, on the morning of 31 December 2026. Each seat has its real lens. */
export function conveneOn({ question, thread, files = [] }) {
  const messages = thread.split("\n").map((line) => /^(.+?)[:：] ?(.*)$/.exec(line).slice(1));
  const people = messages.map(([name]) => ({ id: name, name }));
  const aliases = aliasesFor(people, [thread]);
  const sources = [
    ...messages.slice(0, -1).map(([name, text], index) => ({
      kind: "message",
      name: aliases.find((it) => it.name === name).label,
      link: null,
      at: MORNING + index * MINUTE,
      text,
    })),
    ...files.map(({ name, text }) => ({ kind: "file", name, link: null, text })),
  ];
  const seats = convene().charter.seats.map((seat) => {
    const file = readFileSync(new URL(`../../lenses/${seat.id}.md`, import.meta.url), "utf8");
    return { ...seat, lens: { ...seat.lens, text: file.split("---").at(-1).trim() } };
  });
  const record = convene({
    asker: people.at(-1),
    question,
    sources,
    aliases,
    seats,
    isAskedInThread: true,
  });
  return { ...record, convenedAt: MORNING + messages.length * MINUTE };
}
