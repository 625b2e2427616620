import type { Person } from "../engine/record/place.ts";

/**
 * What people see, for no platform in particular. Every string is plain text that may come from a
 * user or a model: a renderer must keep it from pinging, unfurling or being read as markup.
 */
export interface View {
  /** One line for notifications, and the heading of a private view. */
  title: string;
  sections: Section[];
  buttons: Button[];
}

/** A paragraph. */
export interface Section {
  /** Bold, on a line of its own. */
  heading?: string;
  lines: Line[];
  /** Small print. */
  quiet?: boolean;
  /**
   * It is a seat's answer, in that model's own formatting. A renderer sets it apart in a way that no
   * text can imitate, so that nothing in it passes for one of the bot's own lines.
   */
  isAnswer?: true;
}

/** A run of words with one formatting. */
export interface Span {
  text: string;
  bold?: true;
  italic?: true;
  code?: true;
  struck?: true;
  /** As in `Line`. */
  url?: string;
  /** The source that it cites, and the words quoted from it. Chat renderers ignore it. */
  cite?: { source: string; quotes: string[] };
}

export interface Line {
  text: string;
  /** The words of `text` with their formatting. A span may hold line breaks. */
  spans?: Span[];
  /** A `note` is the bot's remark on the line above it, inside an answer. No other text can look like one. */
  style?: "bullet" | "quote" | "code" | "note";
  /** Stands in the bullet's place. */
  number?: number;
  /** How many lists it is nested in, besides its own. */
  depth?: number;
  /** Makes the line a link. Only ever an address that came from `Chat.link` or `safeLink`. */
  url?: string;
  /** Opens the line. It pings in `Chat.post` alone: in an edit or a reply it is only a name. */
  mention?: Person;
}

export interface Button {
  /** At most 75 characters. */
  label: string;
  /** Comes back in `Press`. At most 90 characters, and unique within the view. */
  action: string;
}

export interface OutFile {
  name: string;
  content: string | Uint8Array;
}

/** At most five fields, which is Discord's limit, unless `Chat.maxFormFields` allows more. */
export interface Form {
  /** Comes back in `Submission`. At most 90 characters. */
  action: string;
  /** At most 24 characters, like `submit`. */
  title: string;
  submit: string;
  fields: Field[];
}

export type Field = {
  name: string;
  /** At most 45 characters. */
  label: string;
  /** At most 100 characters. */
  hint?: string;
  required: boolean;
} & (
  | { kind: "text" | "paragraph"; maxLength: number; value?: string }
  /** Comes back as YYYY-MM-DD from a date picker, and as typed where the platform has none. */
  | { kind: "date"; value?: string }
  /** The platform's person picker. Who was picked comes back in `Submission.people`. */
  | { kind: "person"; value?: Person }
  /**
   * One to 25 options, or to 100 in a form of over five fields. Only `value` is preselected.
   * A `compact` choice is always a menu.
   */
  | { kind: "choice"; options: Option[]; value?: string; compact?: true }
);

export interface Option {
  value: string;
  /** At most 75 characters, like `detail`. */
  label: string;
  detail?: string;
}

/** Whether a view is within a platform's limits once it is rendered. */
export type Fits = (view: View) => boolean;
