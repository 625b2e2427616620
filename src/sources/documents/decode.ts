import { isUtf8 } from "node:buffer";

const MARKS: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };
const CHARSET = /(?:;|<meta\b[^<>]*?)\s*charset=["']?([\w-]+)/i;
/** Only colours. Other escape sequences can enclose words, which would go with them. */
// oxlint-disable-next-line no-control-regex
const COLOUR_CODES = /\u001b\[[\d;:]*[mK]/g;

/** Bytes that the encoding lacks become `�`, and the text is then not whole. A guess would change words. */
export function decode(bytes: Uint8Array, mimeType: string): { text: string; isWhole: boolean } {
  const isValid = isUtf8(bytes);
  const text = (isValid ? new TextDecoder() : declaredDecoder(bytes, mimeType)).decode(bytes);
  return { text: text.replace(COLOUR_CODES, ""), isWhole: isValid || !text.includes("\ufffd") };
}

function declaredDecoder(bytes: Uint8Array, mimeType: string): InstanceType<typeof TextDecoder> {
  const start = Buffer.from(bytes.subarray(0, 2048));
  // In any other file, a charset is only something that the text mentions.
  const head = /^\s*</.test(start.toString()) ? start.toString() : "";
  try {
    return new TextDecoder(
      MARKS[start.toString("hex", 0, 2)] ?? CHARSET.exec(mimeType + head)?.[1],
    );
  } catch {
    // No encoding has the declared name.
    return new TextDecoder();
  }
}
