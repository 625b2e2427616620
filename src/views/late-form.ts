import { notice } from "./sections.ts";
import type { Form, View } from "./view.ts";

/** A command has no button to press again, so it gets one, and what was typed after it. */
export function lateForm({ title, action, fields }: Form): View {
  const typed = fields.flatMap((it) => ("value" in it && it.value ? `You wrote: ${it.value}` : []));
  const text = ["The form did not open in time. This button opens it.", ...typed].join("\n");
  return notice(text, [{ label: title, action }]);
}
