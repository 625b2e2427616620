import type { types } from "@slack/bolt";
import { escapeEntities } from "./markup.ts";
import { phrase, type Phrase } from "../../src/words/words.ts";

type Element =
  | types.KnownBlock
  | types.ActionsBlockElement
  | types.ContextActionsBlockElement
  | types.ContextBlockElement
  | types.InputBlockElement
  | types.RichTextBlockElement
  | types.RichTextElement
  | types.RawTextElement
  | types.RawNumberElement
  | types.ActionCellElement
  | types.URLSourceElement;

type Reader<T> = (it: T) => Piece[] | string;
type Readers = { [Type in Element["type"]]: Reader<Extract<Element, { type: Type }>> };
/** Mrkdwn, or an element to read. A list of them has one on each line. */
type Piece = string | object | undefined;

/** Reads Block Kit as mrkdwn, and notes what has no text. A kind that Slack adds to its types fails to compile. */
export class BlockReader {
  readonly unread: Phrase[] = [];
  /** Of the images that are stored in Slack. */
  readonly fileIds: string[] = [];
  readonly #attached: Set<string | undefined>;

  /** A canvas that is among the message's `files` is read as one of them. */
  constructor(files: { id?: string }[] = []) {
    this.#attached = new Set(files.map(({ id }) => id));
  }

  read(piece: Piece): string {
    if (typeof piece !== "object") return piece ?? "";
    const type = "type" in piece ? String(piece.type) : "unknown";
    if (!Object.hasOwn(this.#readers, type))
      return this.#skip(phrase('a Slack "{type}" element', { type }));
    try {
      const readers: Record<string, unknown> = this.#readers;
      const read = (readers[type] as Reader<object>)(piece);
      return typeof read === "string" ? read : this.#join(read, "\n");
    } catch {
      // What Slack sends is not always what its types say. The rest of the message still counts.
      return this.#skip(phrase('a Slack "{type}" element', { type }));
    }
  }

  readonly #readers: Readers = {
    actions: (it) => this.#join(it.elements, " "),
    alert: (it) => this.#join([it.level && `(${it.level})`, it.text], " "),
    auth_provider: (it) => [it.name, it.description, it.connected_identity, it.connected_context],
    card: (it) => [it.hero_image, it.title, it.subtitle, it.body, ...(it.actions ?? [])],
    carousel: (it) => it.elements,
    container: (it) => [it.rich_text_title ?? it.title, it.subtitle, ...it.child_blocks],
    // An image here is an icon.
    context: (it) =>
      this.#join(
        it.elements.map((each) => (each.type === "image" ? plain(each.alt_text) : each)),
        " ",
      ),
    context_actions: (it) => this.#join(it.elements, " "),
    data_table: (it) => [plain(it.caption), this.#table(it.rows)],
    data_visualization: (it) => [plain(it.title), this.#table(chartRows(it.chart))],
    divider: () => "",
    file: () => this.#skip(phrase("a file kept outside Slack")),
    header: (it) => [it.text],
    image: (it) => {
      if ("slack_file" in it && "id" in it.slack_file) this.fileIds.push(it.slack_file.id);
      else this.#skip(phrase("an image in a message"));
      return ["title" in it ? it.title : "", it.alt_text && `(image: ${plain(it.alt_text)})`];
    },
    input: (it) => [it.label, it.element, it.hint],
    layout: (it) => [
      plain(it.label),
      ...it.rows.flatMap(({ items }) => items.map(({ block }) => block)),
    ],
    markdown: (it) => plain(it.text),
    plan: (it) => [plain(it.title), ...(it.tasks ?? []).map((t) => ({ type: "task_card", ...t }))],
    rich_text: (it) => it.elements,
    section: (it) => [it.text, ...(it.fields ?? []), it.accessory],
    table: (it) => this.#table(it.rows),
    task_card: (it) => [
      `${plain(it.title)} (${it.status})`,
      it.details,
      it.output,
      ...(it.sources ?? []),
    ],
    video: (it) => {
      this.#skip(phrase("a video"));
      const title = link(it.title_url, it.title.text);
      return [title, it.description, plain(it.author_name), plain(it.provider_name)];
    },

    mrkdwn: (it) => it.text,
    // Slack returns its ampersands escaped already.
    plain_text: (it) => it.text.replaceAll("<", "&lt;").replaceAll(">", "&gt;"),
    raw_text: (it) => plain(it.text),
    raw_number: (it) => plain(it.text || String(it.value)),
    action_cell: (it) => [it.element],
    url: (it) => link(it.url, it.text),

    rich_text_section: (it) => this.#join(it.elements, "").trimEnd(),
    rich_text_quote: (it) => this.#join(it.elements, "").replace(/^/gm, "&gt; "),
    rich_text_preformatted: (it) => ["```", this.#join(it.elements, ""), "```"],
    rich_text_list: (it) => {
      const first = 1 + ("offset" in it ? Number(it.offset) : 0);
      return it.elements.map((item, index) => {
        const marker = it.style === "ordered" ? `${first + index}.` : "•";
        return `${"  ".repeat(it.indent ?? 0)}${marker} ${this.read(item)}`;
      });
    },
    // Of the styles, only this one changes what is said.
    text: (it) => (it.style?.strike ? `~${plain(it.text)}~` : plain(it.text)),
    link: (it) => link(it.url, it.text),
    emoji: (it) => `:${it.name}:`,
    color: (it) => plain(it.value),
    date: (it) => plain(it.fallback) || moment(it.timestamp),
    broadcast: (it) => `<!${it.range}>`,
    user: (it) => `<@${it.user_id}>`,
    canvas_user_mention: (it) => `<@${it.user_id}>`,
    usergroup: (it) => `<!subteam^${it.usergroup_id}>`,
    channel: (it) => `<#${it.channel_id}>`,
    team: () => this.#skip(phrase("the name of a workspace")),
    canvas: (it) =>
      (this.#attached.has(it.file_id) ? "" : this.#skip(phrase("a canvas"))) +
      link(it.url, it.text ?? it.label),
    canvas_message_unfurl: () => this.#skip(phrase("a message in a canvas")),
    attachment_mention: (it) => link(it.url, it.text),
    message_mention: (it) => link(it.url, it.text) || this.#skip(phrase("a linked message")),
    work_object_mention: (it) => link(it.url, it.text),
    workflow_mention: (it) => link(it.url, it.text),

    button: (it) => this.#control(it.url ? link(it.url, it.text.text) : it.text),
    icon_button: (it) => this.#control(it.text),
    workflow_button: (it) => this.#control(it.text),
    feedback_buttons: (it) => this.#control(it.positive_button.text, it.negative_button.text),
    checkboxes: (it) => this.#choices(it.options, it.initial_options ?? []),
    radio_buttons: (it) => this.#choices(it.options, [it.initial_option]),
    // A closed menu shows only its choice, or else its placeholder.
    overflow: () => "",
    static_select: (it) => this.#control(it.initial_option?.text ?? it.placeholder),
    external_select: (it) => this.#control(it.initial_option?.text ?? it.placeholder),
    users_select: (it) => this.#menu([it.initial_user], "@", it),
    channels_select: (it) => this.#menu([it.initial_channel], "#", it),
    conversations_select: (it) => this.#menu([it.initial_conversation], "#", it),
    multi_static_select: (it) => this.#chosen(it),
    multi_external_select: (it) => this.#chosen(it),
    multi_users_select: (it) => this.#menu(it.initial_users ?? [], "@", it),
    multi_channels_select: (it) => this.#menu(it.initial_channels ?? [], "#", it),
    multi_conversations_select: (it) => this.#menu(it.initial_conversations ?? [], "#", it),
    datepicker: (it) => this.#control(it.initial_date ?? it.placeholder),
    timepicker: (it) => this.#control(it.initial_time ?? it.placeholder),
    datetimepicker: (it) => this.#control(it.initial_date_time ? moment(it.initial_date_time) : ""),
    plain_text_input: (it) => this.#control(plain(it.initial_value) || it.placeholder),
    email_text_input: (it) => this.#control(plain(it.initial_value) || it.placeholder),
    url_text_input: (it) => this.#control(plain(it.initial_value) || it.placeholder),
    number_input: (it) => this.#control(plain(it.initial_value) || it.placeholder),
    rich_text_input: (it) => this.#control(it.initial_value ?? it.placeholder),
    file_input: () => "",
  };

  #skip(name: Phrase): string {
    this.unread.push(name);
    return "";
  }

  #join(pieces: Piece[], separator: string): string {
    return pieces.flatMap((it) => this.read(it) || []).join(separator);
  }

  #table(rows: (Piece | null)[][]): string {
    const cell = (it: Piece | null): string => this.read(it ?? "").replaceAll("\n", " ");
    return rows.map((row) => row.map(cell).join(" | ")).join("\n");
  }

  #control(...labels: Piece[]): string {
    const text = this.#join(labels, ", ");
    return text && `[${text}]`;
  }

  #menu(ids: (string | undefined)[], sign: string, { placeholder }: types.Placeholdable): string {
    const chosen = ids.flatMap((id) => (id ? `<${sign}${id}>` : []));
    return this.#control(chosen.join(", ") || placeholder);
  }

  #chosen(menu: types.MultiStaticSelect | types.MultiExternalSelect): string {
    return this.#control(...(menu.initial_options?.map(({ text }) => text) ?? [menu.placeholder]));
  }

  #choices(options: types.Option[], chosen: (types.Option | undefined)[]): string[] {
    return options.map(({ text, description, value }) => {
      const box = chosen.some((it) => it && it.value === value) ? "[x]" : "[ ]";
      return this.#join([box, text, description], " ");
    });
  }
}

function plain(text = ""): string {
  return escapeEntities(text);
}

function link(url: string | undefined, text: string | undefined): string {
  if (!url) return plain(text);
  return `<${plain(url).replaceAll("|", "%7C")}${text ? `|${plain(text)}` : ""}>`;
}

function moment(seconds: number): string {
  return new Date(seconds * 1000).toISOString();
}

function chartRows(chart: types.DataVisualizationChart): string[][] {
  if (chart.type === "pie") return chart.segments.map((it) => [plain(it.label), String(it.value)]);
  const { x_label: x, y_label: y } = chart.axis_config;
  const points = chart.series.flatMap(({ name, data }) =>
    data.map(({ label, value }) => [plain(name), plain(label), String(value)]),
  );
  return x || y ? [["", plain(x), plain(y)], ...points] : points;
}
