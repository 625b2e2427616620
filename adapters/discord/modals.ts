import {
  type APIComponentInLabel,
  type APIModalInteractionResponseCallbackData,
  type APIModalSubmission,
  ComponentType,
  SelectMenuDefaultValueType,
  TextInputStyle,
} from "discord.js";
import type { Person } from "../../src/engine/record/place.ts";
import type { Field, Form } from "../../src/view/view.ts";
import { toPerson } from "./messages.ts";
import { truncate } from "../views.ts";

const MAX_INPUT_CHARS = 4000;
const MAX_LABEL_CHARS = 45;
const MAX_DETAIL_CHARS = 100;

function fieldInput(field: Field): APIComponentInLabel {
  const common = { custom_id: field.name, required: field.required };
  if (field.kind === "choice") {
    return {
      ...common,
      type: ComponentType.StringSelect,
      min_values: field.required ? 1 : 0,
      options: field.options.map(({ value, label, detail }) => ({
        value,
        label: truncate(label, MAX_DETAIL_CHARS),
        ...(value === field.value && { default: true }),
        ...(detail && { description: truncate(detail, MAX_DETAIL_CHARS) }),
      })),
    };
  }
  if (field.kind === "person") {
    return {
      ...common,
      type: ComponentType.UserSelect,
      min_values: field.required ? 1 : 0,
      ...(field.value && {
        default_values: [{ id: field.value.id, type: SelectMenuDefaultValueType.User }],
      }),
    };
  }
  if (field.kind === "date") {
    return {
      ...common,
      type: ComponentType.TextInput,
      style: TextInputStyle.Short,
      max_length: MAX_DETAIL_CHARS,
      placeholder: "YYYY-MM-DD",
      ...(field.value && { value: field.value }),
    };
  }
  const maxLength = Math.min(field.maxLength, MAX_INPUT_CHARS);
  return {
    ...common,
    type: ComponentType.TextInput,
    style: field.kind === "paragraph" ? TextInputStyle.Paragraph : TextInputStyle.Short,
    max_length: maxLength,
    ...(field.value && { value: truncate(field.value, maxLength) }),
  };
}

/** Discord words the submit button itself. */
export function renderDiscordForm(form: Form): APIModalInteractionResponseCallbackData {
  return {
    custom_id: form.action,
    title: truncate(form.title, MAX_LABEL_CHARS),
    components: form.fields.map((field) => ({
      type: ComponentType.Label,
      label: truncate(field.label, MAX_LABEL_CHARS),
      ...(field.hint && { description: truncate(field.hint, MAX_DETAIL_CHARS) }),
      component: fieldInput(field),
    })),
  };
}

export function submittedValues(submission: APIModalSubmission): Record<string, string> {
  const values: Record<string, string> = {};
  for (const row of submission.components) {
    if (row.type !== ComponentType.Label) continue;
    const input = row.component;
    const value = "values" in input ? input.values[0] : input.value;
    if (typeof value === "string" && value.trim() !== "") values[input.custom_id] = value;
  }
  return values;
}

export function pickedPeople({ components, resolved }: APIModalSubmission): Record<string, Person> {
  const people: Record<string, Person> = {};
  for (const row of components) {
    if (row.type !== ComponentType.Label || row.component.type !== ComponentType.UserSelect)
      continue;
    const [id = ""] = row.component.values;
    const user = resolved?.users?.[id];
    if (user && !user.bot)
      people[row.component.custom_id] = toPerson(user, resolved?.members?.[id]);
  }
  return people;
}
