import type { Line, View } from "../src/views/view.ts";

/** Cuts a label to a platform's limit, without splitting a surrogate pair. */
export function truncate(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  return `${text.slice(0, maxChars - 1).replace(/\p{Surrogate}$/u, "")}…`;
}

/** Puts the title on top, unless the view begins with it. An empty view is shown as its title. */
export function withTitle(view: View): View {
  const [first] = view.sections;
  if (!first || (first.heading ?? first.lines[0]?.text) === view.title) return view;
  return { ...view, sections: [{ heading: view.title, lines: [] }, ...view.sections] };
}

/** A line's words, with whomever it mentions as a plain name. */
export function plainLine({ mention, text }: Line): string {
  return mention ? `${mention.name}: ${text}` : text;
}

/** Turns each mention into a plain name, unless `mayPing` accepts the person's id. */
export function limitMentions(view: View, mayPing: (id: string) => boolean): View {
  const limit = (line: Line): Line =>
    !line.mention || mayPing(line.mention.id)
      ? line
      : { ...line, text: plainLine(line), mention: undefined };
  return { ...view, sections: view.sections.map((it) => ({ ...it, lines: it.lines.map(limit) })) };
}
