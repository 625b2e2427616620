import type { CouncilRecord } from "../../../council/record/record.ts";
import { NO_QUESTION, topicOf } from "../../../council/record/topic.ts";
import { present } from "../../sections.ts";
import { type Fragment, html } from "./html.ts";
import { disclosure, facts, inline, note } from "./parts.ts";

/** What the council read. It can be longer than all the rest, so it comes last. */
export function background(record: CouncilRecord): Fragment {
  const { question, context, sources, aliases } = record.charter;
  const asPut = topicOf(record).question;
  const people = aliases.map(
    ({ label, name }, index) => html`${index > 0 && "; "}${label} is ${inline(name)}`,
  );
  const listed = facts({
    "As first put": question === asPut || question === NO_QUESTION ? null : question,
    "As put to the seats": asPut === NO_QUESTION ? null : asPut,
    Read: sources.join(" · "),
    Summary: record.turns.find((turn) => turn.kind === "summary")?.summary ?? null,
    Added: present(record.openedGates.map(({ fact }) => fact)).join("\n"),
    Context: context,
  });
  return html`<aside id="background">
    ${people.length > 0 && note(html`Models saw people by label, and their words keep it: ${people}.`)}
    ${disclosure("The question and its context", present([listed]))}
  </aside>`;
}
