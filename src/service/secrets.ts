import { lintSource } from "@secretlint/core";
import { secretLintProfiler } from "@secretlint/profiler";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { printable } from "../text/text.ts";
import { MASK, maskLinkCredentials } from "./link-credentials.ts";

export { MASK };

// The profiler keeps an entry for every rule of every run.
secretLintProfiler.setEnabled(false);

/** Without the rule that lets a comment in the text switch the others off. */
const RULES = rules
  .filter(({ meta }) => !meta.id.endsWith("filter-comments"))
  .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } }));

/** Keys that Council itself is set up with, and that the preset does not know. */
const OWN_KEYS =
  /\b(?:sk-[\w-]{32,}|xai-\w{40,}|AIza[\w-]{35}|[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,40})|\brediss?:\/\/[^\s@/]*:[^\s@/]+@\S+/g;

/** The preset passes over a short key, such as one on P-256, and one whose end was cut off. */
const KEY_BLOCK =
  /-----BEGIN (?:[A-Z\d]+ ){0,3}PRIVATE KEY(?: BLOCK)?-----(?:(?:(?!-----BEGIN)[^]){0,20000}?-----END [A-Z\d ]{0,40}-----|(?:(?:\s|\\n)+-?[A-Za-z\d+/=]{16,})+)/g;
/** What a key block holds besides the key: its first and last lines, headers, a checksum and escaped line ends. */
const KEY_FRAME =
  /-----[A-Z\d ]+-----|Proc-Type: 4,ENCRYPTED|DEK-Info: [\w-]+,\w+|(?<![\w/])=[\w+/]{4}$|\\[rn]/gm;
const BASE64_RUN = /[A-Za-z\d+/=]{16,}/g;
/** Every tool writes a key in lines of 64 characters or more. */
const KEY_LINE_CHARACTERS = 64;
/** A token, perhaps with the name that it is given to. */
const TOKEN = /^(?:["']?\w+["']? *[:=]>? *["']?)?[\w.+/=-]+["']?$/;

/** Fit to store and to send: no control characters, and no secrets. */
export function cleanText(typed: string): Promise<string> {
  return maskSecrets(printable(typed).trim());
}

export async function maskSecrets(typed: string): Promise<string> {
  return maskLinkCredentials(await replaceSecrets(typed, () => MASK));
}

/** A mask may cover more than a key, such as the host and the rest of a connection string. */
export async function masksOnlyKeys(text: string): Promise<boolean> {
  const hidden: string[] = [];
  await replaceSecrets(text, (secret, isInKeyBlock) => {
    if (!(isInKeyBlock ? isKey(secret, KEY_LINE_CHARACTERS) : TOKEN.test(secret)))
      hidden.push(secret);
    return MASK;
  });
  return hidden.length === 0;
}

/** Lines of Base64, however they are quoted, of which only the last may be short. */
function isKey(block: string, leastCharacters: number): boolean {
  const lines = block
    .replace(KEY_FRAME, " ")
    .split(/[\s"',>#-]+/)
    .filter((it) => it && it !== "+");
  return (
    lines.every((it) => /^[A-Za-z\d+/=]+$/.test(it)) &&
    lines.slice(0, Math.max(1, lines.length - 1)).every((it) => it.length >= leastCharacters)
  );
}

async function replaceSecrets(
  typed: string,
  mask: (secret: string, isInKeyBlock?: boolean) => string,
): Promise<string> {
  const text = typed.replace(KEY_BLOCK, (block) => {
    if (isKey(block, 16)) return mask(block, true);
    // Other text stands between the two marks, so only what may be a line of a key is masked.
    if (!/(?![a-f\d]{40})[A-Za-z\d+/]{40}/.test(block)) return block;
    return block.replace(BASE64_RUN, (run) => (/[A-Z]/.test(run) ? mask(run, true) : run));
  });
  // Every rule looks for an address or a long run without spaces, and most messages have neither.
  if (!/\S{16}|:\/\//.test(text)) return text;
  const { messages } = await lintSource({
    source: { content: text, filePath: "message.txt", ext: ".txt", contentType: "text" },
    options: { config: { rules: RULES }, noPhysicFilePath: true },
  });
  let masked = "";
  let position = 0;
  for (const { range, data } of messages.toSorted((a, b) => a.range[0] - b.range[0])) {
    const [start, end] = range;
    const last = Math.max(position, end, endOfSecret(text, start, data));
    const replacement = mask(text.slice(start, last));
    if (start >= position) masked += text.slice(position, start) + replacement;
    position = last;
  }
  return (masked + text.slice(position)).replace(OWN_KEYS, (key) => mask(key));
}

/** Some rules start their range at the secret's name but give it the secret's length. */
function endOfSecret(text: string, start: number, data: object | undefined): number {
  const ends = Object.values(data ?? {}).map((value: unknown) => {
    const at =
      typeof value === "string" ? text.slice(start, start + 200 + value.length).indexOf(value) : -1;
    return at < 0 ? start : start + at + String(value).length;
  });
  return Math.max(start, ...ends);
}
