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
const PRIVATE_KEY =
  /-----BEGIN (?:[A-Z\d]+ ){0,3}PRIVATE KEY(?: BLOCK)?-----(?:(?:(?!-----)[^]){0,20000}-----END [A-Z\d ]{0,40}-----|(?:(?:\s|\\n)+[A-Za-z\d+/=]{16,})+)/g;

/** Fit to store and to send: no control characters, and no secrets. */
export function cleanText(typed: string): Promise<string> {
  return maskSecrets(printable(typed).trim());
}

export async function maskSecrets(typed: string): Promise<string> {
  return maskLinkCredentials(await maskKeys(typed));
}

async function maskKeys(typed: string): Promise<string> {
  const text = typed.replace(PRIVATE_KEY, MASK);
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
    if (start >= position) masked += text.slice(position, start) + MASK;
    position = Math.max(position, end, endOfSecret(text, start, data));
  }
  return (masked + text.slice(position)).replace(OWN_KEYS, MASK);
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
