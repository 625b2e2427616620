import type { View } from "../src/views/view.ts";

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
