import { isMap, isNode, type Node, parseDocument, visit } from "yaml";
import type { WebEntry } from "../../../config/research-file.ts";
import { HOST_ADVICE, hostEntry } from "../../../config/schema-parts.ts";
import type { ReadingSettings } from "../../../sources/files.ts";
import { remark } from "../../output.ts";
import type { Interview } from "./interview.ts";

/** What a council reads besides messages. */
export type SourceSettings = ReadingSettings & {
  links: { hosts: string[] };
  research: { web: WebEntry | null };
};

/** The settings that the answers change. */
export async function askForSourceSettings(
  interview: Interview,
  now: Omit<SourceSettings, "research">,
): Promise<Partial<SourceSettings>> {
  remark("\nWhat a council reads besides messages. All of it goes to the models' providers.");
  const choose = (label: string, current: boolean): Promise<boolean> =>
    interview.offer(label, current, {
      show: (it) => (it ? "yes" : "no"),
      read: yesOrNo,
      advice: "Answer yes or no",
    });
  const documents = await choose("Read PDFs and Office documents?", now.documents);
  const images = await choose("Read images? No secret in one can be masked.", now.images);
  const hosts = await interview.offer(
    "Open links on which hosts? List them, or give * for every public one, or none.",
    now.links.hosts,
    { show: (it) => it.join(", ") || "none", read: hostsIn, advice: HOST_ADVICE },
  );
  return {
    ...(documents !== now.documents && { documents }),
    ...(images !== now.images && { images }),
    ...(hosts.join() !== now.links.hosts.join() && { links: { hosts } }),
  };
}

export function yesOrNo(answer: string): boolean | null {
  if (/^(y|yes|true|on)$/i.test(answer)) return true;
  return /^(n|no|none|false|off)$/i.test(answer) ? false : null;
}

function hostsIn(answer: string): string[] | null {
  if (yesOrNo(answer) === false) return [];
  const entries = (answer.match(/[^\s,"'“”]+/g) ?? []).map(hostEntry);
  // A bare word is more likely a "yes", an "all" or a pasted key than a host.
  const hosts = entries.filter((it): it is string => /[.:*]|^localhost$/.test(it ?? ""));
  return hosts.length === entries.length ? hosts : null;
}

/** The text of council.yaml with these settings, and with its comments and line ends. */
export function withSourceSettings(
  text: string,
  { links, research, ...switches }: Partial<SourceSettings>,
): string {
  const plain = text.replaceAll("\u00A0", " ").replaceAll("\r\n", "\n");
  const document = parseDocument(plain, { stringKeys: true });
  const set = (path: string[], value: unknown): void => {
    const node = document.createNode(value);
    const old = document.getIn(path, true);
    if (isNode(old)) node.commentBefore = commentsIn(old);
    document.setIn(path, node);
  };
  if (!isMap(document.contents)) set([], {});
  for (const [key, value] of Object.entries(switches)) document.set(key, value);
  if (links && isMap(document.get("links"))) set(["links", "hosts"], links.hosts);
  else if (links) set(["links"], links);
  if (research?.web === null) document.deleteIn(["research", "web"]);
  else if (research && isMap(document.get("research"))) set(["research", "web"], research.web);
  else if (research) set(["research"], research);
  const written = document.toString({ lineWidth: 0 });
  return text.includes("\r\n") ? written.replaceAll("\n", "\r\n") : written;
}

/** The comments of a value that is being replaced, such as the reason for each host of a list. */
function commentsIn(value: Node): string | null {
  const comments: (string | null | undefined)[] = [];
  visit(value, { Node: (_key, node) => void comments.push(node.commentBefore, node.comment) });
  return comments.filter(Boolean).join("\n") || null;
}
