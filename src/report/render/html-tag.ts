import { printable } from "../../text/text.ts";

/** Markup that the `html` tag built. Any other value is text. */
export interface Html {
  readonly markup: string;
}

export type Fragment = Html | string | number | false | null | undefined | Fragment[];

/** Escapes every value, for an element's text or a quoted attribute. Absent values leave nothing. */
export function html(strings: TemplateStringsArray, ...values: Fragment[]): Html {
  const parts = strings.map((part, index) => part.replace(/\n\s*/g, "\n") + render(values[index]));
  return { markup: parts.join("") };
}

function render(value: Fragment): string {
  if (value === false || value === null || value === undefined) return "";
  if (Array.isArray(value)) return value.map(render).join("");
  if (typeof value === "object") return value.markup;
  return printable(String(value)).replace(/[&<>"']/g, (it) => `&#${it.charCodeAt(0)};`);
}
