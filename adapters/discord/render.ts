import { createHash } from "node:crypto";
import {
  type APIActionRowComponent,
  type APIButtonComponent,
  type APIMessage,
  type APIMessageTopLevelComponent,
  type APISeparatorComponent,
  type APITextDisplayComponent,
  ButtonStyle,
  ComponentType,
  MessageFlags,
  type RawFile,
  type RESTPostAPIChannelMessageJSONBody,
} from "discord.js";
import type { Button, OutFile, View } from "../../src/view/view.ts";
import { toMarkdown } from "./markup.ts";
import { plainSections } from "../plain-text.ts";
import { limitMentions, runs, truncate, withTitle } from "../views.ts";
import { t } from "../../src/words/words.ts";

/** Discord allows 4,000 and does not say how it counts. UTF-16 units are never the lower count. */
const MAX_TEXT_CHARS = 3800;
const MAX_BUTTONS = 25;
/** Discord allows 40, which include each row and button. One is kept for a file. */
const MAX_COMPONENTS = 39;
const BUTTONS_PER_ROW = 5;
const MAX_LABEL_CHARS = 80;
const USER_ID = /^\d+$/;

/** A request for the REST client, as a message or as the answer to an interaction. */
export interface Rendered {
  body: RESTPostAPIChannelMessageJSONBody;
  files: RawFile[];
}

interface Extras {
  /** Only a new post has one, and only a new post may ping. */
  marker?: string;
  file?: OutFile;
  ephemeral?: boolean;
}

type Part = APITextDisplayComponent | APISeparatorComponent;

function textDisplay(content: string): Part {
  return { type: ComponentType.TextDisplay, content };
}

/** An answer is one text between two separators, which no text can draw. */
function partsFor({ title, sections }: View): Part[] {
  const separator: Part = { type: ComponentType.Separator, divider: true };
  const parts = runs(sections, (it) => it.isAnswer).flatMap(([isAnswer, run]) => {
    const text = toMarkdown(run);
    if (text === "") return [];
    return isAnswer ? [separator, textDisplay(text), separator] : [textDisplay(text)];
  });
  return parts.length > 0 ? parts : [textDisplay(toMarkdown([{ lines: [{ text: title }] }]))];
}

function hasRoom(parts: Part[], buttons: Button[]): boolean {
  const texts = [
    ...parts.map((part) => ("content" in part ? part.content : "")),
    ...buttons.map(({ label }) => label),
  ];
  const count = texts.length + Math.ceil(buttons.length / BUTTONS_PER_ROW);
  return count <= MAX_COMPONENTS && texts.join("").length <= MAX_TEXT_CHARS;
}

export function fitsDiscord(view: View): boolean {
  return view.buttons.length <= MAX_BUTTONS && hasRoom(partsFor(withTitle(view)), view.buttons);
}

/** History drops nonces but keeps a component's numeric id, which nobody sees. */
function markerStamp(marker: string): number {
  // From 2^30 up: clear of the ids that Discord assigns, and within a signed 32-bit integer.
  return 2 ** 30 + (createHash("sha256").update(marker).digest().readUInt32BE() >>> 2);
}

export function hasMarker(message: APIMessage, marker: string): boolean {
  return message.components?.[0]?.id === markerStamp(marker);
}

function buttonRows(buttons: Button[]): APIActionRowComponent<APIButtonComponent>[] {
  return Array.from({ length: Math.ceil(buttons.length / BUTTONS_PER_ROW) }, (_, row) => ({
    type: ComponentType.ActionRow,
    components: buttons
      .slice(row * BUTTONS_PER_ROW, (row + 1) * BUTTONS_PER_ROW)
      .map(({ label, action }) => ({
        type: ComponentType.Button,
        style: ButtonStyle.Secondary,
        label: truncate(label, MAX_LABEL_CHARS),
        custom_id: action,
      })),
  }));
}

function rawFile({ name, content }: OutFile): RawFile {
  // An attachment:// address matches only a name that Discord leaves as it is.
  return { name: name.replace(/[^\w.-]+/g, "-"), data: Buffer.from(content) };
}

/** Cutting a long view could remove the part that matters, so all of it travels as a file. */
function overflow(view: View): { parts: Part[]; file: OutFile } {
  const lines = [{ text: t("This is too long for one Discord message, so it is attached.") }];
  return {
    parts: [textDisplay(toMarkdown([{ heading: truncate(view.title, 200), lines }]))],
    file: { name: "message.txt", content: plainSections(view.sections) },
  };
}

function envelope(
  components: APIMessageTopLevelComponent[],
  files: RawFile[],
  users: string[] = [],
): Rendered["body"] {
  return {
    components,
    attachments: files.map((file, id) => ({ id: String(id), filename: file.name })),
    // On every request, because Discord parses an edit's mentions afresh.
    allowed_mentions: { parse: [], ...(users.length > 0 && { users }), replied_user: false },
  };
}

/** Components V2, because plain content holds only 2,000 characters. */
export function renderForDiscord(given: View, { marker, file, ephemeral }: Extras = {}): Rendered {
  const sections = limitMentions(given.sections, (id) => marker !== undefined && USER_ID.test(id));
  const view = { ...given, sections };
  const pinged = view.sections.flatMap(({ lines }) => lines.flatMap((it) => it.mention?.id ?? []));
  const parts = partsFor(view);
  const shown = hasRoom(parts, view.buttons) ? { parts, file: undefined } : overflow(view);
  const files = [shown.file, file].filter((each) => each !== undefined).map(rawFile);
  const components: APIMessageTopLevelComponent[] = [
    ...shown.parts.map((part, at) =>
      marker && at === 0 ? { ...part, id: markerStamp(marker) } : part,
    ),
    ...files.map(({ name }): APIMessageTopLevelComponent => ({
      type: ComponentType.File,
      file: { url: `attachment://${name}` },
    })),
    ...buttonRows(view.buttons),
  ];
  const body = {
    ...envelope(components, files, pinged),
    flags:
      MessageFlags.IsComponentsV2 |
      MessageFlags.SuppressEmbeds |
      (ephemeral ? MessageFlags.Ephemeral : 0),
    ...(marker && { nonce: marker, enforce_nonce: true }),
  };
  return { body, files };
}

/** A plain attachment, which Discord previews where a file component only offers a download. */
export function renderFile(file: OutFile): Rendered {
  const files = [rawFile(file)];
  return { body: envelope([], files), files };
}
