import { Locale } from "discord.js";
import { buttonsOf, flatten, liveParts, markdownOf } from "./markup.ts";
import { ApiError, FLAG, invalid } from "./world.ts";

const MESSAGE_KEYS = new Set(
  "content embeds components attachments flags allowed_mentions nonce enforce_nonce message_reference".split(
    " ",
  ),
);

export function within(what, value, min, max) {
  const size = value?.length ?? 0;
  if (size < min || size > max) throw invalid(`${what} has length ${size}, not ${min} to ${max}`);
}

function unique(what, values) {
  if (new Set(values).size !== values.length) throw invalid(`${what} is duplicated`);
}

function checkComponents(components, files) {
  const parts = flatten(components);
  within("components", parts, 0, 40);
  for (const part of parts) {
    if (part.id !== undefined && !(part.id >= 0 && part.id < 2 ** 31))
      throw invalid("component id");
    if (part.type === 1) within("action row", part.components, 1, 5);
    if (part.type === 10) within("text display", part.content.trim(), 1, 4000);
    if (part.type === 13 && !files.some(({ name }) => part.file.url === `attachment://${name}`)) {
      throw invalid(`${part.file.url} was not uploaded`);
    }
  }
  const buttons = buttonsOf({ components });
  for (const button of buttons) {
    within("button label", button.label, 1, 80);
    within("custom_id", button.custom_id, 1, 100);
  }
  unique(
    "custom_id",
    buttons.map((button) => button.custom_id),
  );
}

/** Throws what Discord would refuse, and records what it would accept to people's harm. */
export function checkMessage(world, body, files, flags = body.flags) {
  const unknown = Object.keys(body).find((key) => !MESSAGE_KEYS.has(key));
  if (unknown) throw invalid(`unknown key ${unknown}`);
  const text = markdownOf(body);
  if (!text && files.length === 0)
    throw new ApiError(400, 50006, "Cannot send an empty message", true);
  if (body.embeds?.length) throw invalid("embeds need Embed Links, which the invite leaves out");
  within("nonce", body.nonce, 0, 25);
  checkComponents(body.components, files);
  if (flags & FLAG.v2) {
    if (body.content) throw invalid("content cannot be used with Components V2");
    within("displayable text", text, 0, 4000);
    const shown = flatten(body.components).filter((part) => part.type === 13);
    if (shown.length < files.length) world.violations.push("A file has no component to show it");
  } else {
    within("content", body.content, 0, 2000);
    within("action rows", body.components, 0, 5);
    if (body.components?.some((part) => part.type !== 1)) throw invalid("the V2 flag is missing");
  }
  if (files.some((file) => file.content.length > 10 * 2 ** 20)) {
    throw new ApiError(413, 40005, "Request entity too large", true);
  }
  if (body.allowed_mentions?.parse?.length !== 0)
    world.violations.push("Mentions are not suppressed");
  const allowed = body.allowed_mentions?.users ?? [];
  // Only a new post has a nonce.
  if (allowed.length > 0 && !body.nonce) world.violations.push("An edit or a reply may ping");
  const unasked = liveParts(text).filter((part) => !allowed.some((id) => part === `<@${id}>`));
  for (const part of unasked) world.violations.push(`Live mention or link: ${part}`);
}

export function checkModal({ custom_id, title, components }) {
  within("modal custom_id", custom_id, 1, 100);
  within("modal title", title, 1, 45);
  within("modal components", components, 1, 5);
  unique(
    "custom_id",
    components.map((row) => row.component.custom_id),
  );
  for (const { label, description, component: input } of components) {
    within("label", label, 1, 45);
    within("description", description, 0, 100);
    within("custom_id", input.custom_id, 1, 100);
    if (input.type === 4) {
      if (input.max_length > 4000) throw invalid("max_length is over 4000");
      within("value", input.value, 0, input.max_length ?? 4000);
      continue;
    }
    if (input.type === 5) {
      within("default values", input.default_values, 0, 1);
      if (input.default_values?.some(({ id, type }) => type !== "user" || !/^\d+$/.test(id)))
        throw invalid("a default value is no user");
      continue;
    }
    within("options", input.options, 1, 25);
    within(
      "default options",
      input.options.filter((option) => option.default),
      0,
      1,
    );
    unique(
      "option value",
      input.options.map((option) => option.value),
    );
    for (const option of input.options) {
      within("option label", option.label, 1, 100);
      within("option value", option.value, 1, 100);
      within("option description", option.description, 0, 100);
    }
  }
}

function inEveryLocale(part, field) {
  const localized = part[`${field}_localizations`] ?? {};
  const unknown = Object.keys(localized).find((it) => !Object.values(Locale).includes(it));
  if (unknown) throw invalid(`${unknown} is not a locale`);
  return [part[field], ...Object.values(localized)];
}

export function checkCommands(commands) {
  unique(
    "command",
    commands.map(({ type, name }) => `${type} ${name}`),
  );
  for (const command of commands) {
    for (const name of inEveryLocale(command, "name")) within("command name", name, 1, 32);
    if (command.type !== 1) {
      if (command.description || command.options) throw invalid("a menu command takes only a name");
      continue;
    }
    within("command options", command.options, 0, 25);
    for (const part of [command, ...(command.options ?? [])]) {
      for (const name of inEveryLocale(part, "name"))
        if (!/^[-_\p{Ll}\p{N}]{1,32}$/u.test(name)) throw invalid(`${name} is not a valid name`);
      for (const description of inEveryLocale(part, "description"))
        within("command description", description, 1, 100);
    }
  }
}
