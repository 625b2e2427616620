import type { types, ViewOutput } from "@slack/bolt";
import { z } from "zod";
import type { Place } from "../../src/engine/record/place.ts";
import type { Field, Form, Option, View } from "../../src/view/view.ts";
import { plainText, renderBlocks } from "./render.ts";
import { withTitle } from "../views.ts";
import { t } from "../../src/words/words.ts";

const MAX_TITLE_CHARS = 24;
const MAX_LABEL_CHARS = 2000;
const MAX_OPTION_CHARS = 75;
const MAX_INPUT_CHARS = 3000;
const MAX_RADIO_OPTIONS = 10;
const INPUT_ID = "input";

/** What a modal must remember, since its payloads name no channel. */
export interface FormOrigin {
  place: Place;
  /** The thread for ephemeral answers. Null if the place's thread may have no replies yet. */
  shownIn: string | null;
  /** How many modals are stacked, this one included. */
  depth: number;
  /** Reaches the person for half an hour, even in a channel that the bot is not in. */
  responseUrl?: string;
}

const originSchema = z.object({
  place: z.object({
    platform: z.literal("slack"),
    workspace: z.string(),
    channel: z.string(),
    thread: z.string().nullable(),
  }),
  shownIn: z.string().nullable(),
  depth: z.number(),
  responseUrl: z.string().optional(),
});

export function readFormOrigin(modal: ViewOutput): FormOrigin {
  return originSchema.parse(JSON.parse(modal.private_metadata));
}

export function renderDetails(view: View, origin: FormOrigin): types.ModalView {
  const titleFits = view.title.length <= MAX_TITLE_CHARS;
  return {
    type: "modal",
    title: plainText(titleFits ? view.title : "Council", MAX_TITLE_CHARS),
    close: plainText(origin.depth > 1 ? t("Back") : t("Close"), MAX_TITLE_CHARS),
    private_metadata: JSON.stringify(origin),
    blocks: renderBlocks(titleFits ? view : withTitle(view), origin.place.thread),
  };
}

export function renderSlackForm(form: Form, origin: FormOrigin): types.ModalView {
  return {
    type: "modal",
    callback_id: form.action,
    title: plainText(form.title, MAX_TITLE_CHARS),
    submit: plainText(form.submit, MAX_TITLE_CHARS),
    close: plainText(t("Cancel"), MAX_TITLE_CHARS),
    private_metadata: JSON.stringify(origin),
    blocks: form.fields.map((field) => ({
      type: "input",
      block_id: field.name,
      label: plainText(field.label, MAX_LABEL_CHARS),
      ...(field.hint && { hint: plainText(field.hint, MAX_LABEL_CHARS) }),
      optional: !field.required,
      element: { ...renderInput(field), action_id: INPUT_ID },
    })),
  };
}

export function readValues(modal: ViewOutput): Record<string, string> {
  const entries = Object.entries(modal.state.values).flatMap(([name, inputs]) => {
    const input = inputs[INPUT_ID];
    const value =
      input?.value ?? input?.selected_option?.value ?? input?.selected_date ?? input?.selected_user;
    return value?.trim() ? [[name, value] as const] : [];
  });
  return Object.fromEntries(entries);
}

/** The ids of the users who were picked, each with its field's name. */
export function readPicked(modal: ViewOutput): [field: string, user: string][] {
  return Object.entries(modal.state.values).flatMap(([name, inputs]): [string, string][] => {
    const user = inputs[INPUT_ID]?.selected_user;
    return user ? [[name, user]] : [];
  });
}

function renderInput(field: Field): types.InputBlockElement {
  if (field.kind === "date") return { type: "datepicker", initial_date: field.value };
  if (field.kind === "person") return { type: "users_select", initial_user: field.value?.id };
  if (field.kind === "choice") {
    const options = field.options.map(renderOption);
    const initial_option = options.find(({ value }) => value === field.value);
    // Radio buttons show every option in full, which a menu on a phone does not.
    return options.length <= MAX_RADIO_OPTIONS && !field.compact
      ? { type: "radio_buttons", options, initial_option }
      : { type: "static_select", options, initial_option };
  }
  return {
    type: "plain_text_input",
    multiline: field.kind === "paragraph",
    max_length: Math.min(field.maxLength, MAX_INPUT_CHARS),
    ...(field.value && { initial_value: field.value }),
  };
}

function renderOption({ value, label, detail }: Option): types.PlainTextOption {
  return {
    value,
    text: plainText(label, MAX_OPTION_CHARS),
    ...(detail && { description: plainText(detail, MAX_OPTION_CHARS) }),
  };
}
