import { isDeepStrictEqual } from "node:util";
import { z } from "zod";

const text = (max) => z.string().min(1).max(max);
const plain = (max) =>
  z.strictObject({ type: z.literal("plain_text"), text: text(max), emoji: z.literal(false) });
/** The one form of ping that the bot may send: one user, at the start of a line. */
const MENTION = /^<@([UW][A-Z0-9]+)> /gm;
// Slack itself accepts the last two. The fake does not, because they are how text pings and links.
const mrkdwn = z.strictObject({
  type: z.literal("mrkdwn"),
  text: text(3000).refine((value) => !/<[!@#]/.test(value.replace(MENTION, "")), "pings"),
  verbatim: z.literal(true),
});
const typed = (type, shape) => z.strictObject({ type: z.literal(type), ...shape });
const block = (type, shape) => typed(type, { block_id: text(255).optional(), ...shape });
const control = (type, shape) => typed(type, { action_id: text(255), ...shape });
const distinct = (key) => (items) => {
  const ids = items.flatMap((item) => item[key] ?? []);
  return new Set(ids).size === ids.length;
};
const option = z.strictObject({
  value: text(150),
  text: plain(75),
  description: plain(75).optional(),
});
const chooser = (type, max) =>
  control(type, {
    options: z.array(option).min(1).max(max).refine(distinct("value"), "repeats a value"),
    initial_option: option.optional(),
  }).refine(
    ({ options, initial_option: initial }) =>
      !initial || options.some((it) => isDeepStrictEqual(it, initial)),
    "preselects an option that it lacks",
  );

const button = control("button", { text: plain(75), value: text(2000).optional() });
const flag = z.boolean().optional();
const style = z.strictObject({ bold: flag, italic: flag, strike: flag, code: flag }).optional();
const words = typed("text", { text: z.string().min(1), style });
// Slack also accepts users, groups, channels and broadcasts here. The fake does not: they ping.
const inlines = z
  .array(
    z.discriminatedUnion("type", [
      words.refine((it) => it.style?.code || !it.text.includes("://"), "holds a whole address"),
      typed("link", { url: z.url().max(3000), text: z.string().min(1), style }),
    ]),
  )
  .min(1);
const richSection = typed("rich_text_section", { elements: inlines });
const richElement = z.discriminatedUnion("type", [
  richSection,
  typed("rich_text_quote", { elements: inlines }),
  typed("rich_text_preformatted", { elements: z.array(words).min(1) }),
  typed("rich_text_list", {
    style: z.enum(["bullet", "ordered"]),
    indent: z.int().min(0).max(8).optional(),
    offset: z.int().min(0).optional(),
    elements: z.array(richSection).min(1),
  }),
]);
const shown = [
  block("divider", {}),
  block("rich_text", { elements: z.array(richElement).min(1) }),
  block("section", { text: mrkdwn, expand: z.boolean().optional() }),
  block("context", { elements: z.array(mrkdwn).min(1).max(10) }),
  block("actions", {
    elements: z.array(button).min(1).max(25).refine(distinct("action_id"), "repeats an action_id"),
  }),
] as const;
const input = block("input", {
  label: plain(2000),
  hint: plain(2000).optional(),
  optional: z.boolean(),
  element: z.discriminatedUnion("type", [
    control("datepicker", { initial_date: z.iso.date().optional() }),
    control("users_select", {
      initial_user: z
        .string()
        .regex(/^[UW][A-Z0-9]+$/)
        .optional(),
    }),
    chooser("radio_buttons", 10),
    chooser("static_select", 100),
    control("plain_text_input", {
      multiline: z.boolean(),
      max_length: z.int().min(1).max(3000),
      initial_value: text(3000).optional(),
    }),
  ]),
});
const blocks = (kinds, max) =>
  z
    .array(z.discriminatedUnion("type", kinds))
    .min(1)
    .max(max)
    .refine(distinct("block_id"), "repeats a block_id");

const anyMessage = z.object({
  // Slack does not say how it counts the 4,000, so the fake takes the strictest way.
  text: text(4000)
    .refine((value) => Buffer.byteLength(value) <= 4000, "too long")
    .refine((value) => !/<|:\/\//.test(value), "pings or links"),
  blocks: blocks(shown, 50).refine((all) => JSON.stringify(all).length <= 12_000, "too long"),
  link_names: z.never().optional(),
});

const pingsNobody = (surface) => pingsOf(surface).length === 0;

/** An edit or a private message. Only a new post may ping. */
export const messageSchema = anyMessage.refine(pingsNobody, "pings");

export const postSchema = anyMessage.extend({
  unfurl_links: z.literal("false"),
  unfurl_media: z.literal("false"),
});

export const modalSchema = typed("modal", {
  title: plain(24),
  submit: plain(24).optional(),
  close: plain(24).optional(),
  callback_id: text(255).optional(),
  private_metadata: z.string().max(3000).optional(),
  blocks: blocks([...shown, input], 100),
})
  .refine(pingsNobody, "pings")
  .refine((modal) => modal.submit || !inputsOf(modal).length, "has inputs but no submit")
  .refine((modal) => JSON.stringify(modal).length <= 250_000, "is too large");

export const homeSchema = typed("home", {
  private_metadata: z.string().max(3000).optional(),
  blocks: blocks(shown, 100),
});

export function buttonsOf(surface) {
  return surface.blocks.flatMap((each) => (each.type === "actions" ? each.elements : []));
}

export function inputsOf(surface) {
  return surface.blocks.filter((each) => each.type === "input");
}

const textsOf = (surface) =>
  surface.blocks.flatMap((each) => (each.type === "context" ? each.elements : (each.text ?? [])));

/** The ids of the users whom it mentions. */
export function pingsOf(surface): string[] {
  return textsOf(surface).flatMap((each) => [...each.text.matchAll(MENTION)].map(([, id]) => id));
}

/** What a person reads: spans and links are consumed as a Slack client would consume them. */
export function visibleText(surface): string {
  const title = surface.title ? [surface.title.text] : [];
  const texts = surface.blocks.flatMap((each) =>
    each.type === "rich_text"
      ? each.elements.map(readRichText)
      : textsOf({ blocks: [each] }).map((it) => readMrkdwn(it.text)),
  );
  return [...title, ...texts].join("\n");
}

function readRichText({ type, elements, style: kind, indent = 0, offset = 0 }): string {
  if (type !== "rich_text_list")
    return elements.map((it) => it.text.replaceAll("\u00AD", "")).join("");
  const marker = (at) => (kind === "ordered" ? `${offset + at + 1}.` : "•");
  return elements
    .map((item, at) => `${"   ".repeat(indent)}${marker(at)} ${readRichText(item)}`)
    .join("\n");
}

function readMrkdwn(source: string): string {
  return source
    .replace(/^(>|&gt;) ?/gm, "")
    .replace(/<[^<>|]+\|([^<>]*)>/g, "$1")
    .replace(/(?<![\p{L}\p{N}\u00AD])([*_~`])(\S.*?)\1(?![\p{L}\p{N}\u00AD])/gu, "$2")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&amp;", "&")
    .replaceAll("\u00AD", "");
}
