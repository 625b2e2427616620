/** A viewpoint. Each council stores its own copy, so editing a lens does not change history. */
export interface Lens {
  /** The file's name, such as `risk-analyst`. */
  id: string;
  name: string;
  /** What the seat is told, in the second person. */
  text: string;
  /** It applies a real person's published ideas, and is labelled so wherever it is credited. */
  simulated?: boolean;
  /** The only words that a simulated seat may quote. */
  quotes?: string[];
  /** Other names that people call it by, such as `Martin Fowler`. */
  aliases?: string[];
}
