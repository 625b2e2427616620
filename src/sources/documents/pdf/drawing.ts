// What a PDF page paints, in order. PDF.js's own text has no colours, shapes, clips or layers.
import type { getDocumentProxy } from "unpdf";
import { normalizeUnicode, OPS, Util } from "unpdf/pdfjs";

export type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
type Page = Awaited<ReturnType<Pdf["getPage"]>>;
type Layers = Awaited<ReturnType<Pdf["getOptionalContentConfig"]>>;
type Matrix = [number, number, number, number, number, number];
export type PagePoint = [x: number, y: number];

/** In points from the top left corner of the page as it is shown. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Shape extends Box {
  /** `#rrggbb`. Pictures, patterns and translucent paint have none. */
  colour?: string;
  isPicture?: boolean;
  /** Without them, the shape fills its box. */
  outlines?: PagePoint[][];
  isEvenOdd?: boolean;
}

export interface Glyph {
  text: string;
  /** Degrees clockwise. `left`, `right` and `baseline` are on a page turned to level the text. */
  angle: number;
  left: number;
  right: number;
  baseline: number;
  size: number;
  centre: PagePoint;
  /** The colours of the fill and the outline. Invisible text has neither. */
  colours: (string | undefined)[];
  isClipped: boolean;
  shapesBefore: number;
  isStruck?: boolean;
}

interface Font {
  fontMatrix?: Matrix;
  bbox?: [number, number, number, number];
  vertical?: boolean;
  isType3Font?: boolean;
}

type Shown = number | { unicode: string; width: number; isSpace: boolean; vmetric?: PagePoint };

const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
const NOWHERE: Box = { left: 0, top: 0, right: -1, bottom: -1 };
/** By PDF.js's codes for move, line, cubic curve, quadratic curve and close. */
const POINTS_IN_STEP = [1, 1, 3, 2, 0];
/** Chromium names a Chinese character by the radical that shares its glyph. */
const RADICAL = /\p{Radical}/gu;
const FAINTEST_ALPHA = 0.05;
const OPERATOR_NAMES = Object.fromEntries(Object.entries(OPS).map(([name, code]) => [code, name]));

const INITIAL = {
  matrix: IDENTITY,
  clip: NOWHERE,
  fill: "#000000" as string | undefined,
  stroke: "#000000" as string | undefined,
  lineWidth: 1,
  // These four have the names that PDF gives them: fill and stroke alpha, blend mode and mask.
  ca: 1,
  CA: 1,
  BM: "source-over",
  SMask: false,
  groupAlpha: 1,
  isInBlendedGroup: false,
  isOmitted: false,
  font: "",
  fontSize: 0,
  textMode: 0,
  charSpacing: 0,
  wordSpacing: 0,
  widthScale: 1,
  leading: 0,
  rise: 0,
};

function boxAround(points: PagePoint[]): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

export function isInBox([x, y]: PagePoint, box: Box): boolean {
  return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

export function placeBox([x1 = 0, y1 = 0, x2 = 0, y2 = 0]: Iterable<number>, on: number[]): Box {
  return boxAround([x1, x2].flatMap((x) => [y1, y2].map((y) => placePoint(x, y, on))));
}

function placePoint(x: number, y: number, matrix: number[]): PagePoint {
  const [a, b, c, d, e, f] = matrix as Matrix;
  return [a * x + c * y + e, b * x + d * y + f];
}

function multiply(outer: number[], inner: number[]): Matrix {
  return Util.transform(outer, inner) as Matrix;
}

/** Follows a page's operators. A method that has an operator's name in PDF.js carries it out. */
class Painter {
  glyphs: Glyph[] = [];
  shapes: Shape[] = [];
  #state = { ...INITIAL };
  #saved: (typeof INITIAL)[] = [];
  #pageState: typeof INITIAL;
  #layersShown: boolean[] = [];
  #textMatrix = IDENTITY;
  #lineMatrix = IDENTITY;
  #isClipping = false;
  #isTransformUnused = false;
  #page: Page;
  #layers: Layers;
  #omitted: Set<string>;

  constructor(page: Page, layers: Layers, omitted: Set<string>) {
    const { transform } = page.getViewport({ scale: 1 });
    this.#state = { ...INITIAL, matrix: transform as Matrix, clip: placeBox(page.view, transform) };
    this.#pageState = { ...this.#state };
    this.#page = page;
    this.#layers = layers;
    this.#omitted = omitted;
  }

  save = () => this.#saved.push({ ...this.#state });
  clip = () => (this.#isClipping = true);
  eoClip = this.clip;
  setLineWidth = (width: number) => (this.#state.lineWidth = width);
  setFillRGBColor = (colour: string) => (this.#state.fill = colour);
  setStrokeRGBColor = (colour: string) => (this.#state.stroke = colour);
  setFillColorN = () => (this.#state.fill = undefined);
  setStrokeColorN = () => (this.#state.stroke = undefined);
  setTextRenderingMode = (mode: number) => (this.#state.textMode = mode % 4);
  setCharSpacing = (spacing: number) => (this.#state.charSpacing = spacing);
  setWordSpacing = (spacing: number) => (this.#state.wordSpacing = spacing);
  setHScale = (percent: number) => (this.#state.widthScale = percent / 100);
  setLeading = (leading: number) => (this.#state.leading = leading);
  setTextRise = (rise: number) => (this.#state.rise = rise);
  setFont = (font: string, fontSize: number) => Object.assign(this.#state, { font, fontSize });
  setTextMatrix = (matrix: Matrix) => (this.#textMatrix = this.#lineMatrix = matrix);
  beginText = () => this.setTextMatrix(IDENTITY);
  nextLine = () => this.moveText(0, -this.#state.leading);
  shadingFill = () => this.#paint(this.#state.clip);
  beginMarkedContent = () => this.#layersShown.push(true);
  endMarkedContent = () => this.#layersShown.pop();
  paintFormXObjectEnd = () => this.restore();
  endGroup = () => this.restore();

  /** PDF.js drops the pictures that it is told not to decode, and leaves only their transform. */
  restore() {
    if (this.#isTransformUnused) {
      this.#paint({ ...placeBox([0, 0, 1, 1], this.#state.matrix), isPicture: true });
    }
    this.#state = this.#saved.pop() ?? this.#state;
  }

  transform(...matrix: number[]) {
    this.#state.matrix = multiply(this.#state.matrix, matrix);
    this.#isTransformUnused = true;
  }

  setGState(entries: [string, unknown][]) {
    for (const [key, value] of entries) {
      if (key === "Font") this.setFont(...(value as [string, number]));
      else Object.assign(this.#state, { [key === "LW" ? "lineWidth" : key]: value });
    }
  }

  beginMarkedContentProps(tag: string, layer: unknown) {
    this.#layersShown.push(tag !== "OC" || Boolean(this.#layers.isVisible(layer)));
  }

  beginGroup({ smask }: { smask?: object }) {
    this.save();
    this.#state.isInBlendedGroup = !this.#isOpaque(this.#state.ca);
    this.#state.groupAlpha *= this.#state.ca;
    this.#state.isOmitted ||= Boolean(smask);
  }

  paintFormXObjectBegin(matrix: Matrix | null, box: number[] | null) {
    this.save();
    this.#state.matrix = multiply(this.#state.matrix, matrix ?? IDENTITY);
    if (box) this.#state.clip = this.#clipped(placeBox(box, this.#state.matrix));
  }

  beginAnnotation(id: string, box: number[], placement: Matrix, matrix: Matrix) {
    this.restore();
    this.#state = { ...this.#pageState, isOmitted: this.#omitted.has(id) };
    this.#state.clip = this.#clipped(placeBox(box, this.#state.matrix));
    this.#state.matrix = multiply(multiply(this.#state.matrix, placement), matrix);
  }

  moveText(x: number, y: number) {
    this.setTextMatrix(multiply(this.#lineMatrix, [1, 0, 0, 1, x, y]));
  }

  setLeadingMoveText(x: number, y: number) {
    this.setLeading(-y);
    this.moveText(x, y);
  }

  constructPath(code: number, [steps]: [Float32Array | null]) {
    const { matrix, fill, stroke, ca, CA, lineWidth } = this.#state;
    const outlines = traceOutlines(steps ?? [], matrix);
    const box = boxAround(outlines.flat());
    const paint = OPERATOR_NAMES[code] ?? "";
    if (/fill/i.test(paint) && ca > FAINTEST_ALPHA) {
      const colour = this.#isOpaque(ca) ? fill : undefined;
      this.#paint({ ...box, outlines, colour, isEvenOdd: /eo/i.test(paint) });
    }
    if (/stroke/i.test(paint) && CA > FAINTEST_ALPHA) {
      const colour = this.#isOpaque(CA) ? stroke : undefined;
      const width = lineWidth * Math.hypot(matrix[0], matrix[1]);
      for (const line of straightLines(outlines, width)) this.#paint({ ...line, colour });
    }
    if (this.#isClipping) this.#state.clip = this.#clipped(box);
    this.#isClipping = this.#isTransformUnused = false;
  }

  showText(shown: Shown[]) {
    const { fontSize, widthScale, charSpacing, wordSpacing, rise } = this.#state;
    const font = this.#page.commonObjs.get(this.#state.font) as Font;
    const unit = fontSize * (font.fontMatrix?.[0] ?? 0.001);
    const [x, y] = font.vertical ? [0, -1] : [widthScale, 0];
    const matrix = multiply(this.#state.matrix, this.#textMatrix);
    const [dx, dy] = placePoint(x * fontSize, y * fontSize, [...matrix.slice(0, 4), 0, 0]);
    const size = fontHeight(font, fontSize) * Math.hypot(matrix[2], matrix[3]);
    const at = (distance: number) => placePoint(x * distance, y * distance + rise, matrix);
    let advance = 0;
    for (const it of shown) {
      if (typeof it === "number") {
        advance += ((font.vertical ? it : -it) * fontSize) / 1000;
        continue;
      }
      const width = unit * (font.vertical && it.vmetric ? -it.vmetric[0] : it.width);
      this.#write(it.unicode, [at(advance), at(advance + width)], Math.atan2(dy, dx), size);
      advance += width + charSpacing + (it.isSpace ? wordSpacing : 0);
    }
    this.#textMatrix = multiply(this.#textMatrix, [1, 0, 0, 1, x * advance, y * advance]);
    this.#isTransformUnused = false;
  }

  #write(
    unicode: string,
    [[x1, y1], [x2, y2]]: [PagePoint, PagePoint],
    radians: number,
    size: number,
  ) {
    const { fill, stroke, ca, CA, groupAlpha, textMode, clip, isOmitted, BM } = this.#state;
    if (isOmitted) return;
    const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
    const centre: PagePoint = [(x1 + x2) / 2 + 0.3 * size * sin, (y1 + y2) / 2 - 0.3 * size * cos];
    const colours = [];
    if (textMode % 2 === 0 && ca * groupAlpha > FAINTEST_ALPHA) colours.push(fill);
    if (textMode % 3 !== 0 && CA * groupAlpha > FAINTEST_ALPHA) colours.push(stroke);
    this.glyphs.push({
      text: (normalizeUnicode(unicode) as string).replace(RADICAL, (it) => it.normalize("NFKC")),
      angle: Math.round((radians * 180) / Math.PI),
      left: x1 * cos + y1 * sin,
      right: x2 * cos + y2 * sin,
      baseline: y1 * cos - x1 * sin,
      size,
      centre,
      colours: BM === "difference" ? [undefined] : colours,
      isClipped: !isInBox(centre, clip) || this.#layersShown.includes(false),
      shapesBefore: this.shapes.length,
    });
  }

  #paint(shape: Shape) {
    this.#isTransformUnused = false;
    if (this.#state.isOmitted || this.#layersShown.includes(false)) return;
    // Every glyph is compared with every shape, which is far quicker if all have the same fields.
    const { left, top, right, bottom } = this.#clipped(shape);
    const { colour, isPicture, outlines, isEvenOdd } = shape;
    this.shapes.push({ left, top, right, bottom, colour, isPicture, outlines, isEvenOdd });
  }

  #isOpaque(alpha: number): boolean {
    const { BM, SMask, isInBlendedGroup } = this.#state;
    return alpha > 1 - FAINTEST_ALPHA && BM === INITIAL.BM && !SMask && !isInBlendedGroup;
  }

  #clipped(box: Box): Box {
    const { clip } = this.#state;
    return {
      left: Math.max(box.left, clip.left),
      top: Math.max(box.top, clip.top),
      right: Math.min(box.right, clip.right),
      bottom: Math.min(box.bottom, clip.bottom),
    };
  }
}

/** A font of bitmaps can have any scale, so its nominal size says little. */
function fontHeight({ isType3Font, bbox, fontMatrix }: Font, fontSize: number): number {
  const isScaled = isType3Font && fontSize <= 1 && bbox && fontMatrix;
  return Math.abs(fontSize * ((isScaled && (bbox[3] - bbox[1]) * fontMatrix[3]) || 1));
}

/** A curve's control points stand in for the curve. */
function traceOutlines(steps: ArrayLike<number>, matrix: Matrix): PagePoint[][] {
  const outlines: PagePoint[][] = [];
  for (let index = 0; index < steps.length;) {
    const step = steps[index++] ?? 0;
    if (step === 0) outlines.push([]);
    for (let count = POINTS_IN_STEP[step] ?? 0; count > 0; count--) {
      outlines.at(-1)?.push(placePoint(steps[index++] ?? 0, steps[index++] ?? 0, matrix));
    }
  }
  return outlines;
}

/** The level and upright parts of a stroke. */
function straightLines(outlines: PagePoint[][], width: number): Box[] {
  return outlines.flatMap((points) =>
    points.slice(1).flatMap((point, index) => {
      const box = boxAround([points[index] ?? point, point]);
      const { left, top, right, bottom } = box;
      if (bottom - top < 0.5) return { ...box, top: top - width / 2, bottom: bottom + width / 2 };
      if (right - left < 0.5) return { ...box, left: left - width / 2, right: right + width / 2 };
      return [];
    }),
  );
}

/** `omitted` has the ids of the annotations whose appearance is to be passed over. */
export async function drawPage(
  page: Page,
  layers: Layers,
  omitted: Set<string>,
): Promise<{ glyphs: Glyph[]; shapes: Shape[] }> {
  const { fnArray, argsArray } = await page.getOperatorList();
  const painter = new Painter(page, layers, omitted);
  const operators = painter as unknown as Record<string, (...args: unknown[]) => void>;
  for (const [index, code] of fnArray.entries()) {
    const args = (argsArray[index] ?? []) as unknown[];
    if (code === OPS.setFont)
      await new Promise((done) => void page.commonObjs.get(String(args[0]), done));
    operators[OPERATOR_NAMES[code] ?? ""]?.(...args);
  }
  painter.restore();
  return painter;
}
