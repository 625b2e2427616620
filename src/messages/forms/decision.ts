import { createHash } from "node:crypto";
import { isSameWording } from "../../debate/positions.ts";
import { type Decision, type Draft } from "../../engine/record/people.ts";
import { canBePicked, type Person } from "../../engine/record/place.ts";
import {
  type CouncilRecord,
  DECISION_CHARACTERS,
  decisionInForce,
} from "../../engine/record/record.ts";
import { type Choice, choiceText, distinctChoices } from "../../debate/verdict/choices.ts";
import { computeVerdict } from "../../debate/verdict/verdict.ts";
import { restoreNames } from "../../text/aliases.ts";
import { clip, oneLine } from "../../text/text.ts";
import { button, encodeAction } from "../../view/buttons.ts";
import type { Button, Field, Form } from "../../view/view.ts";
import { councilWording } from "../../report/wording.ts";
import { t } from "../../words/words.ts";

export const OPTION_CHARACTERS = 70;

/** Names an option by its words, since a referee that tries again can change their order. */
export function optionValue(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 12);
}

function ownerField({ charter }: CouncilRecord, owner: Person | undefined): Field {
  const field = { name: "owner", label: t("Owner"), kind: "person", required: false } as const;
  if (!owner) return field;
  if (canBePicked(owner, charter.place)) return { ...field, value: owner };
  const name = clip(oneLine(owner.name), OPTION_CHARACTERS);
  return { ...field, hint: t("Left empty, it stays {name}.", { name }) };
}

function dueField(value?: string): Field {
  return { name: "due", label: t("Due on"), kind: "date", required: false, value };
}

/** It opens with the decision in force, under what the person has announced. What does not fit is left to `assignForm`. */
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
    { value: "other", label: t("Something else") },
    { value: "not-yet", label: t("Not yet") },
    ...(decisionInForce(record) ? [] : [{ value: "close", label: t("No decision needed") }]),
  ];
  const paragraph = { kind: "paragraph", required: false, maxLength: DECISION_CHARACTERS } as const;
  const kept = decisionInForce(record);
  const isAnnounced = Boolean(draft.choice ?? draft.option);
  const { value, other } = isAnnounced ? draftedChoice(choices, draft) : choiceInForce(record);
  const [owner, due] = [ownerField(record, kept?.owner), dueField(draft.dueOn ?? kept?.dueOn)];
  const fields: Field[] = [
    {
      name: "choice",
      label: t("What did you decide?"),
      kind: "choice",
      required: true,
      options,
      value,
    },
    {
      name: "other",
      label: t("If something else, what?"),
      ...paragraph,
      value: other,
    },
    {
      name: "reason",
      label: t("Why?"),
      ...paragraph,
      value: (!isAnnounced && kept?.reason) || undefined,
    },
    {
      name: "revisit",
      label: t("Revisit on"),
      kind: "date",
      required: false,
      value: kept?.revisitOn ?? undefined,
    },
    ...(draft.dueOn ? [due, owner] : [owner, due]),
  ];
  const leftOut = fields.slice(maxFields).map(({ name }) => name);
  return {
    // How many decisions this person has seen, to tell them of any made while the form was open,
    // and which fields they did not see, since an empty one comes back just as a missing one does.
    action: encodeAction(
      "decide",
      record.charter.id,
      [record.decisions.length, ...leftOut].join("-"),
    ),
    title: t("Record the decision"),
    submit: t("Save"),
    fields: fields.slice(0, maxFields),
  };
}

/** The option that is chosen when the form opens, and the words beside it. */
interface FilledChoice {
  value?: string;
  other?: string;
}

/** It goes by the words, since a carried decision names no camp of this council. */
export function choiceInForce(record: CouncilRecord): FilledChoice {
  const decision = decisionInForce(record);
  if (!decision) return {};
  const words = choiceText(record, decision);
  const offered = decision.kind === "path" ? distinctChoices(computeVerdict(record)) : [];
  for (const { name } of offered.toSorted((a, b) => b.name.length - a.name.length)) {
    const shown = restoreNames(name, record.charter.aliases);
    if (words === shown) return { value: optionValue(name) };
    if (words.startsWith(`${shown} (`) && words.endsWith(")"))
      return { value: optionValue(name), other: words.slice(shown.length + 2, -1) };
  }
  return { value: "other", other: clip(words, DECISION_CHARACTERS) };
}

function draftedChoice(choices: Choice[], draft: Draft): FilledChoice {
  const meant = choices.find((choice) => isDrafted(choice, draft));
  if (meant) return { value: optionValue(meant.name) };
  return { value: draft.choice && "other", other: draft.choice };
}

/** The reader names an option. Typed words count only if they are its name, or "path" and its letter. */
function isDrafted({ name, path }: Choice, { option, choice: typed = "" }: Draft): boolean {
  if (option) return optionValue(name) === option;
  return isSameWording(name, typed) || typed.toUpperCase() === `PATH ${path?.letter}`;
}

export function assignButton({ charter, decisions }: CouncilRecord): Button {
  return button(t("Owner and due date"), "assign", charter.id, decisions.length - 1);
}

export function assignForm(record: CouncilRecord, { owner, dueOn }: Decision): Form {
  return {
    action: encodeAction("assign", record.charter.id, record.decisions.length - 1),
    title: t("Owner and due date"),
    submit: t("Save"),
    fields: [ownerField(record, owner), dueField(dueOn)],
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
    ? t("Assumes: {assumption}", { assumption: assumption.text })
    : t("Held by {who}", { who: councilWording(record).models(camp.seats) });
}
