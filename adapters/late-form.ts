import type { Form, View } from "../src/views/view.ts";

/** A command has no button to press again, so it gets one, and what was typed after it. */
export function lateForm({ title, action, fields }: Form): View {
  const typed = fields.flatMap((it) =>
    it.kind !== "person" && it.value ? `You wrote: ${it.value}` : [],
  );
  const lead = "The form did not open in time. This button opens it.";
  const lines = [lead, ...typed].map((text) => ({ text }));
  return { title: lead, sections: [{ lines }], buttons: [{ label: title, action }] };
}
