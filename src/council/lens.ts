/** A viewpoint. Each council stores its own copy, so editing a lens does not change history. */
export interface Lens {
  /** The file's name, such as `risk-analyst`. */
  id: string;
  name: string;
  /** What the seat is told, in the second person. */
  text: string;
}
