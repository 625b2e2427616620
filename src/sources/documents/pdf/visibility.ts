// Which of a page's glyphs a person sees, and which of those are struck through.
import { hexBlendsIn } from "../contrast.ts";
import { type Glyph, isInBox, type PagePoint, type Shape } from "./drawing.ts";

const PAPER = "#ffffff";
const SMALLEST_POINTS = 1.1;

export function visibleGlyphs(glyphs: Glyph[], shapes: Shape[]): Glyph[] {
  // A scan's recognised text is invisible, and stands for the words in the picture.
  const isScan = glyphs.filter((it) => it.colours.length === 0).length > glyphs.length / 2;
  return glyphs.filter((glyph) => {
    const { centre, colours, size, shapesBefore } = glyph;
    if (glyph.isClipped || size < SMALLEST_POINTS) return false;
    let background: string | undefined = PAPER;
    let isOnPicture = false;
    let index = -1;
    for (const shape of shapes) {
      index++;
      if (!isInBox(centre, shape) || thickness(shape) < size / 3) continue;
      if (!isInOutlines(centre, shape)) continue;
      isOnPicture ||= Boolean(shape.isPicture);
      if (index < shapesBefore || shape.isPicture) background = shape.colour;
      else if (shape.colour && thickness(shape) > size / 2) return false;
    }
    if (colours.length === 0) return isScan && isOnPicture;
    return colours.some(
      (colour) => !colour || !background || !hexBlendsIn(colour.slice(1), background.slice(1)),
    );
  });
}

/** Word processors strike text with a thin shape. One that runs well past the text is a rule. */
export function markStruck(glyphs: Glyph[], shapes: Shape[]): void {
  const level = glyphs.filter((it) => it.angle === 0);
  for (const { left, top, right, bottom } of shapes) {
    if (bottom < top || right - left < 2 * (bottom - top) || right - left < 2) continue;
    const crossed = level.filter(
      ({ centre: [x, y], size }) =>
        x > left &&
        x < right &&
        bottom - top < size / 4 &&
        Math.abs((top + bottom) / 2 - y) < size / 6,
    );
    const width = crossed.reduce((sum, it) => sum + it.right - it.left, 0);
    if (width > 0.6 * (right - left)) for (const glyph of crossed) glyph.isStruck = true;
  }
}

function thickness({ left, top, right, bottom }: Shape): number {
  return Math.min(right - left, bottom - top);
}

/** By winding number, since a frame is often a filled shape with a hole. */
function isInOutlines([x, y]: PagePoint, { outlines, isEvenOdd }: Shape): boolean {
  if (!outlines) return true;
  let winding = 0;
  for (const points of outlines) {
    for (const [index, [x1, y1]] of points.entries()) {
      const [x2, y2] = points.at(index - 1) ?? [x1, y1];
      const isCrossed = y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1);
      if (isCrossed) winding += Math.sign(y2 - y1);
    }
  }
  return (isEvenOdd ? winding % 2 : winding) !== 0;
}
