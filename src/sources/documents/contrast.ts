// Whether text can be told from what lies behind it.
import { colord, extend } from "colord";
import names from "colord/plugins/names";

// The greatest difference that hides text. Of 255, in each of red, green and blue.
const FAINT_IN_WORD_AND_PDF = 15;
const FAINT_ELSEWHERE = 10;

extend([names]);

/** Takes `RRGGBB`. Any other string is an unknown colour, which hides nothing. */
export function hexBlendsIn(
  text: string,
  background: string,
  faint = FAINT_IN_WORD_AND_PDF,
): boolean {
  const [ink, paper] = [Buffer.from(text, "hex"), Buffer.from(background, "hex")];
  if (ink.length !== 3 || paper.length !== 3) return false;
  return ink.every((value, at) => Math.abs(value - paper.readUInt8(at)) <= faint);
}

/** Takes CSS colours. An unknown colour, such as a photograph's, hides nothing. */
export function blendsIn(text: string | undefined, background: string | undefined): boolean {
  if (!text || !background) return false;
  const [ink, paper] = [colord(text), colord(background)];
  if (!ink.isValid() || !paper.isValid()) return text === background;
  if (ink.alpha() === 0) return true;
  if (paper.alpha() < 1) return false;
  return hexBlendsIn(ink.toHex().slice(1, 7), paper.toHex().slice(1, 7), FAINT_ELSEWHERE);
}
