import type { CouncilRecord } from "../engine/record/record.ts";
import { noteQuotingPost } from "../service/actions/forget.ts";
import { notice } from "../view/sections.ts";
import type { View } from "../view/view.ts";
import type { ChatContext } from "./context.ts";
import type { Answer, Incoming } from "./contract.ts";
import { exportFile } from "../service/actions/export.ts";

export const DONE: Answer = { kind: "done" };

export function tell(text: string): Answer {
  return { kind: "notice", view: notice(text) };
}

/** Answers a message with words from councils. If the reply lasts, forgetting one of them removes it. */
export async function replyQuoting(
  context: ChatContext,
  { place, author, id }: Incoming,
  quoted: CouncilRecord[],
  view: View,
): Promise<null> {
  if (context.showPrivately) {
    context.showPrivately(view);
    return null;
  }
  return noteQuoted(context, quoted, await context.chat.replyPrivately(place, author, view, id));
}

export async function noteQuoted(
  { service, actor }: ChatContext,
  quoted: CouncilRecord[],
  ref: string | null,
): Promise<null> {
  if (ref) for (const { charter } of quoted) await noteQuotingPost(service, actor, charter.id, ref);
  return null;
}

/** The file that an export button asks for. */
export function exportedFile(record: CouncilRecord, detail: string): ReturnType<typeof exportFile> {
  if (detail === "html-no-context") return exportFile(record, "html", "none");
  if (detail === "html-whole") return exportFile(record, "html", "whole");
  if (detail === "adr-whole") return exportFile(record, "adr", "whole");
  return exportFile(record, detail === "html" || detail === "adr" ? detail : "folder");
}
