import type { MessageShortcut, SlashCommand } from "@slack/bolt";
import type { ChatHandler, Command } from "../../src/chat/contract.ts";
import { lateForm } from "../replies.ts";
import { answerInThread } from "./answers.ts";
import { identify, lookUpFor } from "./identify.ts";
import { type FormOrigin, renderSlackForm } from "./modals.ts";
import { fromSlackMessage } from "./resolve.ts";
import { placeIn, type Session } from "./session.ts";
import { inLanguage } from "../../src/words/words.ts";

/** Slack takes no slash command inside a thread. */
export async function handleCommand(
  session: Session,
  handler: ChatHandler,
  command: SlashCommand,
): Promise<void> {
  const place = placeIn(session, command.channel_id, null);
  const origin = { place, shownIn: null, depth: 0, responseUrl: command.response_url };
  const [asker, typed] = await Promise.all([
    identify(session, origin, {
      id: command.user_id,
      name: command.user_name,
      team_id: command.team_id,
    }),
    lookUpFor(session, origin, command.user_id, fromSlackMessage(session, { text: command.text })),
  ]);
  if (!asker || !typed) return;
  const { text } = typed;
  const given = { ...asker, id: command.trigger_id, text, messageId: null };
  await inLanguage(asker.locale, () => answerCommand(session, handler, origin, given));
}

export async function handleShortcut(
  session: Session,
  handler: ChatHandler,
  { channel, message, user, trigger_id: id, response_url: responseUrl }: MessageShortcut,
): Promise<void> {
  const thread = typeof message.thread_ts === "string" ? message.thread_ts : null;
  const place = placeIn(session, channel.id, thread);
  const origin = { place, shownIn: thread, depth: 0, responseUrl };
  const asker = await identify(session, origin, user);
  if (!asker) return;
  if (session.mentionOnly) session.targets.set(`${channel.id}:${message.ts}`, message);
  const given = { ...asker, id, text: "", messageId: message.ts };
  await inLanguage(asker.locale, () => answerCommand(session, handler, origin, given));
}

async function answerCommand(
  session: Session,
  handler: ChatHandler,
  origin: FormOrigin,
  command: Command,
): Promise<void> {
  const answer = await handler.onCommand(command);
  if (answer.kind !== "form") return answerInThread(session, origin, command.person, answer);
  try {
    const view = renderSlackForm(answer.form, { ...origin, depth: 1 });
    await session.client.views.open({ trigger_id: command.id, view });
  } catch (err) {
    session.log.warn({ err }, "Could not open a Slack modal, so offering a button");
    const view = lateForm(answer.form);
    await answerInThread(session, origin, command.person, { kind: "notice", view });
  }
}
