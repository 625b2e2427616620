import { createHash } from "node:crypto";
import { isSameWording } from "../../debate/positions.ts";
import { type Decision, type Draft, RESULTS } from "../../engine/record/people.ts";
import { canBePicked } from "../../engine/record/place.ts";
import { type CouncilRecord, DECISION_CHARACTERS } from "../../engine/record/record.ts";
import { type Choice, findNamedChoice, distinctChoices } from "../../debate/verdict/choices.ts";
import { computeVerdict } from "../../debate/verdict/verdict.ts";
import { capitalise, clip, oneLine } from "../../text/text.ts";
import { button, encodeAction } from "../../view/buttons.ts";
import type { Button, Field, Form } from "../../view/view.ts";
import { councilWording, resultWords } from "../../report/wording.ts";

export const OPTION_CHARACTERS = 70;

/** Names an option by its words, since a referee that tries again can change their order. */
export function optionValue(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 12);
}

const OWNER = { name: "owner", label: "Owner", kind: "person", required: false } as const;
const DUE = { name: "due", label: "Due on", kind: "date", required: false } as const;

/** Only a person's own announcement fills anything in. What does not fit is left to `assignForm`. */
export function decisionForm(record: CouncilRecord, maxFields = Infinity, draft: Draft = {}): Form {
  const { say } = councilWording(record, OPTION_CHARACTERS);
  const choices = distinctChoices(computeVerdict(record));
  const options = [
    ...choices.map((choice) => {
      const when = whenRight(record, choice);
      return {
        value: optionValue(choice.name),
        label: say(choice.name),
        ...(when && { detail: say(when) }),
      };
    }),
    { value: "other", label: "Something else" },
    { value: "not-yet", label: "Not yet" },
  ];
  const paragraph = { kind: "paragraph", required: false, maxLength: DECISION_CHARACTERS } as const;
  const meant = draft.choice ? findNamedChoice(draft.choice, choices) : undefined;
  const value = meant ? optionValue(meant.name) : draft.choice && "other";
  const fields: Field[] = [
    {
      name: "choice",
      label: "What did you decide?",
      kind: "choice",
      required: true,
      options,
      value,
    },
    {
      name: "other",
      label: "If something else, what?",
      ...paragraph,
      value: meant ? undefined : draft.choice,
    },
    { name: "reason", label: "Why?", ...paragraph },
    { name: "revisit", label: "Revisit on", kind: "date", required: false },
    ...(draft.dueOn ? [{ ...DUE, value: draft.dueOn }, OWNER] : [OWNER, DUE]),
  ];
  return {
    // How many decisions this person has seen, to tell them of any made while the form was open.
    action: encodeAction("decide", record.charter.id, record.decisions.length),
    title: "Record the decision",
    submit: "Record",
    fields: fields.slice(0, maxFields),
  };
}

export function assignButton({ charter, decisions }: CouncilRecord): Button {
  return button("Owner and due date", "assign", charter.id, decisions.length - 1);
}

export function assignForm(
  { charter, decisions }: CouncilRecord,
  { owner, dueOn }: Decision,
): Form {
  const canShow = owner && canBePicked(owner, charter.place);
  const ownerField = canShow
    ? { value: owner }
    : owner && { hint: `Left empty, it stays ${clip(oneLine(owner.name), OPTION_CHARACTERS)}.` };
  return {
    action: encodeAction("assign", charter.id, decisions.length - 1),
    title: "Owner and due date",
    submit: "Save",
    fields: [
      { ...OWNER, ...ownerField },
      { ...DUE, value: dueOn },
    ],
  };
}

/** The referee says when a path is right. A bottom line is right when what its author assumed is true. */
function whenRight(record: CouncilRecord, { camp, path }: Choice): string {
  if (path?.when || !camp) return path?.when ?? "";
  const { statements, positions } = computeVerdict(record);
  // Assumptions belong to the first round, so those of a seat that moved are for another choice.
  const authors = positions
    .filter(
      ({ round, bottomLine }) => round === 1 && isSameWording(bottomLine, camp.position.bottomLine),
    )
    .map(({ seat }) => seat);
  const assumption = statements.find(
    ({ kind, seat }) => kind === "assumption" && authors.includes(seat),
  );
  return assumption
    ? `Assumes: ${assumption.text}`
    : `Held by ${councilWording(record).models(camp.seats)}`;
}

export function reviewForm({ charter }: CouncilRecord, index: string): Form {
  const options = RESULTS.map((value) => ({ value, label: capitalise(resultWords()[value]) }));
  return {
    action: encodeAction("review", charter.id, index),
    title: "How did it turn out?",
    submit: "Record",
    fields: [
      { name: "result", label: "The decision…", kind: "choice", required: true, options },
      {
        name: "reason",
        label: "What happened?",
        kind: "paragraph",
        required: false,
        maxLength: DECISION_CHARACTERS,
      },
    ],
  };
}
