import type { CouncilRecord } from "../../../council/record/record.ts";
import { contextSummaryOf } from "../../../council/record/topic.ts";
import { askedOf, rewordingOf } from "../../../council/verdict/title.ts";
import { readingLines } from "../../presentation/sources.ts";
import { present } from "../../sections.ts";
import { type Fragment, html } from "./html.ts";
import { disclosure, facts, inline, note } from "./parts.ts";

/** What the council read. It can be longer than all the rest, so it comes last. */
export function background(record: CouncilRecord): Fragment {
  const { remarks, aliases } = record.charter;
  const { question, context } = askedOf(record);
  const people = aliases.map(
    ({ label, name }, index) => html`${index > 0 && "; "}${label} is ${inline(name)}`,
  );
  const listed = facts({
    Question: question,
    "As put to the seats": rewordingOf(record),
    Read: [...readingLines(record, Infinity), ...remarks].join("\n"),
    Summary: contextSummaryOf(record),
    Added: present(record.endedPauses.map(({ fact }) => fact)).join("\n"),
    Context: context,
  });
  return html`<aside id="background">
    ${people.length > 0 && note(html`Models saw people by label, and their words keep it: ${people}.`)}
    ${disclosure("The question and its context", present([listed]))}
  </aside>`;
}
