// What people see in a message besides its typed words, with Discord's markup still in it.
import {
  type APIEmbed,
  type APIEmbedField,
  type APIMessage,
  type APIMessageComponent,
  type APIMessageSnapshotFields,
  type APIPoll,
  ComponentType,
  MessageFlags,
} from "discord.js";
import { type MessagePart, unreadPart } from "../../src/chat/contract.ts";
import { phrase, verbatim, type Phrase } from "../../src/words/words.ts";

/** Discord sets this many inline fields side by side. */
const FIELDS_PER_ROW = 3;

export type BodyPart = Exclude<MessagePart, { kind: "forward" }>;

/** A message, or the snapshot of a forwarded one. */
export type MessageBody = APIMessageSnapshotFields &
  Pick<APIMessage, "poll" | "reactions" | "activity" | "shared_client_theme">;

type Optional = string | null | undefined;

/** Something that is shown from an address: a picture, a video, a sound or a file. */
interface Media {
  kind: "media";
  name: Phrase;
  url: string;
}

type Piece = BodyPart | Media;

function line(...texts: Optional[]): BodyPart[] {
  // Bots fill a field that must not be empty with a zero-width space.
  const text = texts.filter((it) => it && /[^\s\u200b]/.test(it)).join(": ");
  return text ? [{ kind: "content", text }] : [];
}

function labelled(label: string, ...texts: Optional[]): BodyPart[] {
  return texts.some(Boolean) ? line(label, ...texts) : [];
}

function linked(text: Optional, url: Optional): Optional {
  return text && url ? `${text} (${url})` : (text ?? url);
}

function unread(name: Phrase): BodyPart[] {
  return [unreadPart(name)];
}

function media(name: Phrase, item?: { url?: string; description?: Optional }): Piece[] {
  if (!item) return [];
  return [
    ...labelled(`Description of ${unreadPart(name).name}`, item.description),
    { kind: "media", name, url: item.url ?? "" },
  ];
}

/** Discord has no tables, so bots write each column as an inline field with a line for each cell. */
function fieldRow(fields: APIEmbedField[]): BodyPart[] {
  const columns = fields.map(({ name, value }) => [name, ...value.split("\n")]);
  const [first = []] = columns;
  const isTable =
    columns.length > 1 && first.length > 2 && columns.every((it) => it.length === first.length);
  return isTable
    ? first.flatMap((_, row) => line(columns.map((column) => column[row]).join(" | ")))
    : fields.flatMap(({ name, value }) => line(name, value));
}

function fieldParts(fields: APIEmbedField[]): BodyPart[] {
  const rows: APIEmbedField[][] = [];
  for (const field of fields) {
    const row = rows.at(-1);
    if (field.inline && row?.[0]?.inline && row.length < FIELDS_PER_ROW) row.push(field);
    else rows.push([field]);
  }
  return rows.flatMap(fieldRow);
}

function embedPieces(embed: APIEmbed): Piece[] {
  const pieces = [
    ...line(embed.provider?.name),
    ...line(embed.author?.name),
    ...line(embed.title && linked(embed.title, embed.url)),
    ...line(embed.description),
    ...fieldParts(embed.fields ?? []),
    ...(embed.components ?? []).flatMap(componentPieces),
    ...media(phrase("an embedded picture"), embed.thumbnail),
    ...media(phrase("an embedded picture"), embed.image),
    ...media(phrase("an embedded video"), embed.video),
    ...media(phrase("an embedded sound"), embed.audio),
    ...line(embed.footer?.text),
    ...line(embed.timestamp),
  ];
  return pieces.length > 0 ? pieces : unread(phrase("an embed"));
}

function componentPieces(component: APIMessageComponent): Piece[] {
  switch (component.type) {
    case ComponentType.TextDisplay:
      return line(component.content);
    case ComponentType.ActionRow:
    case ComponentType.Container:
      return component.components.flatMap(componentPieces);
    case ComponentType.Section:
      return [...component.components, component.accessory].flatMap(componentPieces);
    case ComponentType.Button: {
      if ("sku_id" in component) return unread(phrase("a purchase button"));
      const label = component.label ?? component.emoji?.name;
      return labelled("Button", linked(label, "url" in component ? component.url : null));
    }
    case ComponentType.StringSelect:
      return [
        ...labelled("Menu", component.placeholder),
        ...component.options.flatMap((it) =>
          labelled(it.default ? "Chosen option" : "Option", it.label, it.description),
        ),
      ];
    case ComponentType.UserSelect:
    case ComponentType.RoleSelect:
    case ComponentType.MentionableSelect:
    case ComponentType.ChannelSelect: {
      const signs = { user: "@", role: "@&", channel: "#" };
      const chosen = component.default_values?.map(({ type, id }) => `<${signs[type]}${id}>`);
      return labelled("Menu", component.placeholder, chosen?.join(", "));
    }
    case ComponentType.OverflowMenu:
      return component.groups.flatMap((group) => [
        ...labelled("Menu", group.label),
        ...group.components.flatMap(componentPieces),
      ]);
    case ComponentType.MenuActionItem:
      return labelled("Option", component.label, component.description);
    case ComponentType.Thumbnail:
      return media(phrase("a picture"), { ...component.media, description: component.description });
    case ComponentType.MediaGallery:
      return component.items.flatMap((it) =>
        media(phrase("a picture"), { ...it.media, description: it.description }),
      );
    case ComponentType.File:
      return media(component.name ? verbatim(component.name) : phrase("a file"), component.file);
    case ComponentType.Separator:
      return [];
    default:
      (component) satisfies never;
      return unread(phrase("a part of a Discord message"));
  }
}

function pollParts({ question, answers, results }: APIPoll): BodyPart[] {
  const rows = answers.flatMap(({ answer_id, poll_media: { emoji, text } }) => {
    const answer = [emoji?.name, text].filter(Boolean).join(" ");
    // Without results the counts are unknown. With them, an answer that is left out has no votes.
    if (!results) return line(answer);
    const votes = results.answer_counts.find(({ id }) => id === answer_id)?.count ?? 0;
    return line(`${answer} | ${votes} ${votes === 1 ? "vote" : "votes"}`);
  });
  return [...line(results?.is_finalized ? "Closed poll" : "Poll", question.text), ...rows];
}

/** An attachment is read as a file, so only other media count as not read. */
function withoutAttached(pieces: Piece[], { attachments }: MessageBody): BodyPart[] {
  return pieces.flatMap((piece) => {
    if (piece.kind !== "media") return [piece];
    const isAttached = attachments.some(
      ({ id, filename }) =>
        piece.url.includes(`/${id}`) || piece.url === `attachment://${filename}`,
    );
    return isAttached ? [] : unread(piece.name);
  });
}

export function messageParts(body: MessageBody): BodyPart[] {
  const embeds = (body.flags ?? 0) & MessageFlags.SuppressEmbeds ? [] : body.embeds;
  const reactions = body.reactions?.map(({ emoji, count }) => `${emoji.name ?? "?"} ${count}`);
  const pieces = [
    ...body.attachments.flatMap((it) => labelled(`Description of ${it.filename}`, it.description)),
    ...embeds.flatMap(embedPieces),
    ...(body.poll ? pollParts(body.poll) : []),
    ...(body.components ?? []).flatMap(componentPieces),
    ...(body.sticker_items ?? []).flatMap(({ name }) => line("Sticker", name)),
    ...(body.activity ? unread(phrase("an invitation to an activity")) : []),
    ...(body.shared_client_theme ? unread(phrase("a shared theme")) : []),
    ...labelled("Reactions", reactions?.join(", ")),
  ];
  return withoutAttached(pieces, body);
}
