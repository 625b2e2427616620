const MARKS: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };
const CHARSET = /(?:;|<meta\b[^<>]*?)\s*charset=["']?([\w-]+)/i;

/** UTF-8, or else the encoding that is declared. Null for the rest: a guess would change words. */
export function decode(bytes: Uint8Array, mimeType: string): string | null {
  const start = Buffer.from(bytes.subarray(0, 2048));
  const marked = MARKS[start.toString("hex", 0, 2)];
  const declared = CHARSET.exec(`${mimeType} ${start.toString("latin1")}`)?.[1];
  return decodeAs(marked ?? "utf-8", bytes) ?? (declared ? decodeAs(declared, bytes) : null);
}

function decodeAs(encoding: string, bytes: Uint8Array): string | null {
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    // Binary data, or UTF-16 without its mark.
    return text.includes("\0") ? null : text;
  } catch {
    return null;
  }
}
