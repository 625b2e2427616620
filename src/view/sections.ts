import { hasAccount, type Person } from "../engine/record/place.ts";
import { oneLine } from "../text/text.ts";
import type { Button, Line, Section, View } from "./view.ts";

type Maybe<T> = T | "" | false | null | undefined;

/** Leaves out what is empty, so that a view can be written as one list of conditions. */
export function present<T>(items: Maybe<T>[]): T[] {
  return items.filter((item): item is T => Boolean(item));
}

/** No section when there is nothing to put in it. */
export function section(heading: string | null, items: Maybe<string | Line>[]): Section[] {
  const lines = present(items).map((item) => (typeof item === "string" ? { text: item } : item));
  if (lines.length === 0) return [];
  return [heading === null ? { lines } : { heading, lines }];
}

export function smallPrint(items: Maybe<string | Line>[]): Section[] {
  return section(null, items).map((it) => ({ ...it, quiet: true }));
}

export function bullet(text: string): Line {
  return { text, style: "bullet" };
}

export function quote(text: string): Line {
  return { text, style: "quote" };
}

export function link(text: string, url: string | null): Line {
  return url ? { text, url } : { text };
}

/** The only way to ping someone. */
export function mention(person: Person, text: string): Line {
  return hasAccount(person)
    ? { mention: person, text }
    : { text: `${oneLine(person.name)}: ${text}` };
}

export function notice(text: string, buttons: Button[] = []): View {
  const lines = text.split("\n");
  return { title: lines[0] ?? text, sections: section(null, lines), buttons };
}
