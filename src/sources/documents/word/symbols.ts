// Symbols, raised text and equations in Word, as plain text.
import { codePoint } from "dingbat-to-unicode";
import { type Element, isTag } from "domhandler";
import { childAt, childrenNamed, isOn, localName, valueAt } from "../office/xml.ts";

/** A symbol font draws its own signs for letters, or for the private codes from F000. */
export function inFont(text: string, font = ""): string {
  const signs = /^(symbol|w(ing|eb)dings)/i.test(font)
    ? text.replace(/[!-\xff\uf020-\uf0ff]/g, (it) => {
        const sign = codePoint(font, it.charCodeAt(0) % 0x100)?.string ?? it;
        return sign.replace(/[□◻❏❐❑❒⬜🞎🞏🞐🗆]/u, "☐").replace("⌧", "☒");
      })
    : text;
  return signs.replace(/[☑⮽🗵🗷🗹]/gu, "☒");
}

/** In brackets unless it is one number or one word. */
export function grouped(text: string): string {
  return /^([-−]?[\d.,]+|\p{L}+|.?)$/u.test(text) ? text : `(${text})`;
}

export function equationText(element: Element, runText: (run: Element) => string): string {
  const read = (it: Element): string => equationText(it, runText);
  const all = (tag: string): string[] => childrenNamed(element, tag).map(read);
  const part = (tag: string): string => grouped(all(tag).join(""));
  const script = (sign: string, tag: string): string => part(tag) && sign + part(tag);
  const tag = localName(element);
  const setting = (name: string): string | undefined => valueAt(element, `${tag}Pr`, name);
  switch (tag) {
    case "r":
      return runText(element);
    case "del":
    case "moveFrom":
      return "";
    case "f":
      return `(${part("num")}${setting("type") === "noBar" ? " choose " : "/"}${part("den")})`;
    case "sSub":
    case "sSup":
    case "sSubSup":
      return `${part("e")}${script("_", "sub")}${script("^", "sup")} `;
    case "sPre":
      return ` ${script("_", "sub")}${script("^", "sup")} ${part("e")}`;
    case "limLow":
    case "limUpp":
      return `${part("e")}${script(tag === "limLow" ? "_" : "^", "lim")} `;
    case "nary":
      return `${setting("chr") ?? "∫"}${script("_", "sub")}${script("^", "sup")} ${part("e")} `;
    case "rad":
      return part("deg") ? `(${part("e")}^(1/${part("deg")}))` : `√(${all("e").join("")})`;
    case "func":
      return `${all("fName").join("")}(${all("e").join("")})`;
    case "d":
      return [
        setting("begChr") ?? "(",
        all("e").join(setting("sepChr") ?? "|"),
        setting("endChr") ?? ")",
      ].join("");
    case "acc":
    case "bar":
      return part("e") + (setting("chr") ?? (tag === "bar" ? "\u0305" : "\u0302"));
    case "phant": {
      const show = childAt(element, "phantPr", "show");
      return show && !isOn(show) ? "" : part("e");
    }
    case "m":
      return `[${all("mr").join("; ")}]`;
    case "mr":
      return all("e").join(", ");
    case "eqArr":
      return all("e").join("; ");
    case "oMathPara":
      return all("oMath").join("\n");
    default:
      return element.children.filter(isTag).map(read).join("").trim();
  }
}
