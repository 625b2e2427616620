// An .rtf file. Before it is converted, hidden text is taken out and raised text gets its mark.
import { NotRead } from "../../not-read.ts";
import { type Contents, type LeftOut, noteHidden } from "../contents.ts";
import { LOWERED, RAISED } from "../notation.ts";
import { convert, convertedText } from "./converter.ts";
import type { LeftOutPart } from "../left-out.ts";

const TOKEN = /\\([a-z]+)(-?\d+)? ?|\\'..|\\.|[{}]|[^\\{}\r\n]+/gis;
const PLAIN = { v: 0, deleted: 0, cf: 0, highlight: 0, chcbpat: 0, mark: "" };
/** Groups whose text is data. */
const DATA = /^(stylesheet|listtable|pict|objdata|fldinst|bkmk(start|end))$/;
const DROPPED: [LeftOutPart, RegExp][] = [
  ["headers and footers", /^(head|foot)er[lrf]?$/],
  ["comments", /^annotation$/],
  ["embedded objects", /^(object|mmath)$/],
];

/** What holds within a pair of braces. The short names are RTF's own. */
type Group = typeof PLAIN & {
  cbpat: number;
  intbl: number;
  isData?: boolean;
  isHiddenNote?: boolean;
  dropped?: LeftOutPart;
};

export function readRtf(bytes: Uint8Array): Contents {
  const leftOut: LeftOut = new Map();
  const shown = shownRtf(Buffer.from(bytes).toString("latin1"), leftOut);
  return convertedText(convert(Buffer.from(shown, "latin1"), "rtf"), leftOut);
}

function shownRtf(rtf: string, leftOut: LeftOut): string {
  const colours = /\\colortbl([^}]*)/.exec(rtf)?.[1]?.split(";") ?? [];
  const isWhite = (colour: number): boolean => /255\D+255\D+255\s*$/.test(colours[colour] ?? "");
  const isDark = (colour: number): boolean => colour > 0 && !isWhite(colour);
  const outer: Group[] = [];
  let group: Group = { ...PLAIN, cbpat: 0, intbl: 0 };
  let [isRowShaded, lastMark, binaryEnd] = [false, "", 0];
  const isHidden = ({ v, cf, highlight, chcbpat, cbpat, intbl, isHiddenNote }: Group): boolean => {
    const isShaded = [highlight, chcbpat, cbpat].some(isDark) || (intbl && isRowShaded);
    return Boolean(v || isHiddenNote || (isWhite(cf) && !isShaded));
  };
  const shownText = (text: string): string => {
    if (group.dropped && text.trim()) leftOut.set(group.dropped, "unsupported");
    if (group.isData) return text;
    if (group.deleted) return "";
    if (isHidden(group)) {
      if (text.trim()) noteHidden(leftOut);
      return "";
    }
    const mark = group.mark === lastMark ? "" : group.mark;
    lastMark = group.mark;
    return mark + text;
  };

  const shown = rtf.replace(TOKEN, (token, word: string = "", digits = "1", at: number) => {
    const value = Number(digits);
    if (at < binaryEnd) return token;
    if (token === "{") outer.push({ ...group });
    else if (token === "}") group = outer.pop() ?? group;
    else if (word === "u" || (!word && token !== "\\*")) return shownText(token);
    else if (word === "bin") binaryEnd = at + token.length + value;
    else if (word === "trowd") isRowShaded = false;
    else if (word === "clcbpat") isRowShaded ||= isDark(value);
    else if (word === "footnote") group.isHiddenNote = isHidden(group) || group.deleted > 0;
    else applyWord(group, word, value);
    // Without its space, a word could run into what follows the text that was taken out.
    return word ? `${token.trimEnd()} ` : token;
  });
  // The converter would give the start of a file that was cut short as if it were all.
  if (outer.length > 0) throw new NotRead("broken");
  return shown;
}

function applyWord(group: Group, word: string, value: number): void {
  if (word === "plain") Object.assign(group, PLAIN);
  else if (word === "pard") Object.assign(group, { cbpat: 0, intbl: 0 });
  else if (word === "super" || word === "up") group.mark = value ? RAISED : "";
  else if (word === "sub" || word === "dn") group.mark = value ? LOWERED : "";
  else if (word === "nosupersub") group.mark = "";
  else if (/^(v|deleted|cf|highlight|(ch)?cbpat|intbl)$/.test(word)) {
    Object.assign(group, { [word]: value });
  }
  group.isData ||= DATA.test(word);
  group.dropped ??= DROPPED.find(([, pattern]) => pattern.test(word))?.[0];
}
