import type { CouncilRecord } from "../engine/record/record.ts";
import { Refusal } from "../lib/errors.ts";
import { councilsInThread } from "../service/actions/read.ts";
import { firstChoice } from "../service/ids.ts";
import { presentCouncil } from "../report/presentation/presentation.ts";
import { notice, section } from "../view/sections.ts";
import type { Button, View } from "../view/view.ts";
import { eventKey } from "../service/inbox.ts";
import type { ChatContext } from "./context.ts";
import type { Incoming } from "./contract.ts";
import { t } from "../words/words.ts";

/** The council whose message was replied to; otherwise the thread's latest, if possible one that suits. */
export async function councilMeant(
  context: ChatContext,
  message: Incoming,
  ...preferences: ((record: CouncilRecord) => boolean)[]
): Promise<CouncilRecord> {
  const records = await councilsInThread(context.service, context.actor);
  const record =
    councilRepliedTo(records, message) ??
    preferences.flatMap((suits) => records.filter(suits))[0] ??
    records[0];
  if (!record)
    throw new Refusal(t("There is no council here. Say that in the council's own thread."));
  const id = await firstChoice(
    context.service,
    context.actor,
    eventKey(message),
    () => record.charter.id,
  );
  return records.find(({ charter }) => charter.id === id) ?? record;
}

export function councilRepliedTo(
  records: CouncilRecord[],
  { replyTo }: Incoming,
): CouncilRecord | undefined {
  return records.find(({ posts }) =>
    Object.values(posts).some((post) => post?.state === "posted" && post.messageId === replyTo),
  );
}

/** An id from the reader, unless the message turns out to be about another council than it saw. */
export function idIn(
  { councilId }: ChatContext,
  { charter }: CouncilRecord,
  id: string | undefined,
): string {
  return (councilId === charter.id && id) || "";
}

/** As `councilMeant`, but a follow-up or an inversion is meant only by a reply to it. */
export function mainCouncilMeant(
  context: ChatContext,
  message: Incoming,
  suits: (record: CouncilRecord) => boolean,
): Promise<CouncilRecord> {
  const isMain = ({ charter: { parent } }: CouncilRecord): boolean =>
    !parent || parent.relation === "redo";
  return councilMeant(context, message, (it) => isMain(it) && suits(it), suits);
}

/** Names the council by its title, since a thread can hold several. */
export function pointTo(record: CouncilRecord, buttons: Button[], notes: string[] = []): View {
  const view = notice(t("For “{title}”:", { title: presentCouncil(record).title }), buttons);
  return { ...view, sections: [...view.sections, ...section(null, notes)] };
}
